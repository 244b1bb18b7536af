target triple = "i686-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare i32 @_setjmp3(ptr, i32, ...) returns_twice

define i32 @f(ptr %buffer) personality ptr @__CxxFrameHandler3 {
entry:
  %again = call i32 (ptr, i32, ...) @_setjmp3(ptr %buffer, i32 0)
  ret i32 %again
}

declare x86_stdcallcc void @__CxxLongjmpUnwind(ptr)

define internal x86_stdcallcc void @longjmp.unwind.catch(ptr %0) {
  %2 = alloca [16 x i32], align 4
  %3 = load [16 x i32], ptr %0, align 4
  store [16 x i32] %3, ptr %2, align 4
  %4 = load ptr, ptr %0, align 4
  %5 = getelementptr i8, ptr %4, i32 -12
  %6 = getelementptr i8, ptr %2, i32 24
  store ptr %5, ptr %6, align 4
  call x86_stdcallcc void @__CxxLongjmpUnwind(ptr %2)
  ret void
}
