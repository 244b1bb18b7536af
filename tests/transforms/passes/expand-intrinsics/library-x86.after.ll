target triple = "i686-pc-windows-msvc"

declare float @llvm.floor.f32(float)
declare float @llvm.fma.f32(float, float, float)
declare float @llvm.fmuladd.f32(float, float, float)
declare float @llvm.powi.f32.i32(float, i32)
declare float @llvm.ldexp.f32.i32(float, i32)
declare { float, i32 } @llvm.frexp.f32.i32(float)
declare i32 @llvm.lround.i32.f32(float)
declare i32 @llvm.expect.i32(i32, i32)
declare i32 @llvm.objectsize.i32.p0(ptr, i1, i1, i1)
declare i1 @llvm.is.constant.i32(i32)
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
declare void @llvm.memset.inline.p0.i32(ptr, i8, i32, i1)

define i32 @f(float %x, ptr %p) {
entry:
  %0 = alloca i32, align 4
  %1 = fpext float %x to double
  %2 = call double @floor(double %1) nounwind
  %3 = fptrunc double %2 to float
  %4 = fpext float %3 to double
  %5 = fpext float %x to double
  %6 = call double @fmod(double %4, double %5) nounwind
  %7 = fptrunc double %6 to float
  %8 = call float @fmaf(float %3, float %7, float %x) nounwind
  %9 = fmul float %3, %7
  %10 = fadd float %9, %8
  %11 = fpext float %10 to double
  %12 = call double @frexp(double %11, ptr %0) nounwind
  %13 = fptrunc double %12 to float
  %14 = load i32, ptr %0, align 4
  %15 = insertvalue { float, i32 } undef, float %13, 0
  %16 = insertvalue { float, i32 } %15, i32 %14, 1
  %17 = sitofp i32 %14 to double
  %18 = fpext float %13 to double
  %19 = call double @pow(double %18, double %17) nounwind
  %20 = fptrunc double %19 to float
  %21 = fpext float %20 to double
  %22 = call double @ldexp(double %21, i32 %14) nounwind
  %23 = fptrunc double %22 to float
  %24 = fpext float %23 to double
  %25 = call i64 @llround(double %24) nounwind
  %26 = trunc i64 %25 to i32
  %27 = ptrtoint ptr %p to i32
  %28 = and i32 %27, -16
  %29 = inttoptr i32 %28 to ptr
  call void @llvm.memset.inline.p0.i32(ptr %29, i8 0, i32 16, i1 true)
  %result = select i1 false, i32 -1, i32 %26
  ret i32 %result
}

declare double @floor(double)
declare double @fmod(double, double)
declare float @fmaf(float, float, float)
declare double @frexp(double, ptr)
declare double @pow(double, double)
declare double @ldexp(double, i32)
declare i64 @llround(double)
