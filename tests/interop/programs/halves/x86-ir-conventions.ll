; x86: the arguments of coldcc, a double under fastcc and inreg, and an i128 are where llc has them.
target triple = "i686-pc-windows-msvc"
@f = private constant [13 x i8] c"%d %d %d %d\0A\00"
declare i32 @printf(ptr, ...)
declare coldcc i32 @cold(i32, i32)
declare fastcc i32 @fast(double, i32)
declare i32 @reg(double inreg, i32)
declare i32 @wide(i32, i128)
define i32 @main() "target-features"="+sse2" {
  %a = call coldcc i32 @cold(i32 44, i32 2)
  %b = call fastcc i32 @fast(double 40.0, i32 2)
  %c = call i32 @reg(double inreg 40.0, i32 2)
  %d = call i32 @wide(i32 2, i128 737869762948382064640)
  call i32 (ptr, ...) @printf(ptr @f, i32 %a, i32 %b, i32 %c, i32 %d)
  ret i32 0
}
