target triple = "x86_64-pc-windows-msvc"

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
declare ptr @llvm.ptrmask.p0.i64(ptr, i64)
declare void @llvm.memset.inline.p0.i32(ptr, i8, i32, i1)

define i32 @f(float %x, ptr %p) {
entry:
  %0 = alloca i32, align 4
  %1 = call float @floorf(float %x) nounwind
  %2 = fpext float %1 to double
  %3 = fpext float %x to double
  %4 = call double @fmod(double %2, double %3) nounwind
  %5 = fptrunc double %4 to float
  %6 = call float @fmaf(float %1, float %5, float %x) nounwind
  %7 = fmul float %1, %5
  %8 = fadd float %7, %6
  %9 = fpext float %8 to double
  %10 = call double @frexp(double %9, ptr %0) nounwind
  %11 = fptrunc double %10 to float
  %12 = load i32, ptr %0, align 4
  %13 = insertvalue { float, i32 } undef, float %11, 0
  %14 = insertvalue { float, i32 } %13, i32 %12, 1
  %15 = sitofp i32 %12 to double
  %16 = fpext float %11 to double
  %17 = call double @pow(double %16, double %15) nounwind
  %18 = fptrunc double %17 to float
  %19 = fpext float %18 to double
  %20 = call double @ldexp(double %19, i32 %12) nounwind
  %21 = fptrunc double %20 to float
  %22 = fpext float %21 to double
  %23 = call i64 @llround(double %22) nounwind
  %24 = trunc i64 %23 to i32
  %25 = ptrtoint ptr %p to i64
  %26 = and i64 %25, -16
  %27 = inttoptr i64 %26 to ptr
  call void @llvm.memset.inline.p0.i32(ptr %27, i8 0, i32 16, i1 true)
  %result = select i1 false, i32 -1, i32 %24
  ret i32 %result
}

declare float @floorf(float)
declare double @fmod(double, double)
declare float @fmaf(float, float, float)
declare double @frexp(double, ptr)
declare double @pow(double, double)
declare double @ldexp(double, i32)
declare i64 @llround(double)
