; What a function with alignstack(64) calls finds the stack so aligned.
@f = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @llvm.addressofreturnaddress.p0()
define i32 @probe() noinline {
  %p = call ptr @llvm.addressofreturnaddress.p0()
  %q = getelementptr ptr, ptr %p, i32 1
  %i = ptrtoint ptr %q to i32
  %r = and i32 %i, 63
  ret i32 %r
}
define i32 @aligned() noinline alignstack(64) {
  %r = call i32 @probe()
  ret i32 %r
}
define i32 @main() {
  %r = call i32 @aligned()
  call i32 (ptr, ...) @printf(ptr @f, i32 %r)
  ret i32 0
}
