; passes: add-longjmp-unwinder
target triple = "i686-pc-windows-msvc"
declare i32 @__CxxFrameHandler3(...)
declare i32 @_setjmp3(ptr, i32, ...) returns_twice

define i32 @f(ptr %buffer) personality ptr @__CxxFrameHandler3 {
entry:
  %again = call i32 (ptr, i32, ...) @_setjmp3(ptr %buffer, i32 0)
  ret i32 %again
}
