; passes: expand-intrinsics
; Calls to the C library, and answers that promise nothing.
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
  %a = call float @llvm.floor.f32(float %x)
  %b = frem float %a, %x
  %c = call float @llvm.fma.f32(float %a, float %b, float %x)
  %d = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float %d)
  %e = extractvalue { float, i32 } %parts, 0
  %n = extractvalue { float, i32 } %parts, 1
  %g = call float @llvm.powi.f32.i32(float %e, i32 %n)
  %h = call float @llvm.ldexp.f32.i32(float %g, i32 %n)
  %i = call i32 @llvm.lround.i32.f32(float %h)
  %j = call i32 @llvm.expect.i32(i32 %i, i32 1)
  %aligned = call ptr @llvm.ptrmask.p0.i32(ptr %p, i32 -16)
  call void @llvm.memset.inline.p0.i32(ptr %aligned, i8 0, i32 16, i1 true)
  %size = call i32 @llvm.objectsize.i32.p0(ptr %p, i1 false, i1 true, i1 false)
  %known = call i1 @llvm.is.constant.i32(i32 %n)
  %result = select i1 %known, i32 %size, i32 %j
  ret i32 %result
}
