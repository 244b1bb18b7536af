; End-pad form, x64: phis on every pad of a chain, whose second catchpad is also unwound to directly.
target triple = "x86_64-pc-windows-msvc"

@"??_7type_info@@6B@" = external constant ptr
@__ImageBase = external constant i8
@int.type = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@int.catchable = private constant [7 x i32] [i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0, i32 -1, i32 0, i32 4, i32 0]
@int.catchables = private constant [2 x i32] [i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@int.throwinfo = private constant [4 x i32] [i32 0, i32 0, i32 0, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@step.text = private constant [9 x i8] c"step %d\0A\00"

declare i32 @printf(ptr, ...)
declare void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)

define internal void @step(i32 %number, i32 %fail.mask) {
entry:
  %object = alloca i32
  call i32 (ptr, ...) @printf(ptr @step.text, i32 %number)
  %bit = shl i32 1, %number
  %hit = and i32 %bit, %fail.mask
  %fails = icmp ne i32 %hit, 0
  br i1 %fails, label %throw, label %done
throw:
  store i32 %number, ptr %object
  call void @_CxxThrowException(ptr %object, ptr @int.throwinfo)
  unreachable
done:
  ret void
}

define void @subject(i32 %mask) personality ptr @__CxxFrameHandler3 {
entry:
  %caught = alloca i32
  invoke void @step(i32 1, i32 %mask) to label %second unwind label %one
second:
  invoke void @step(i32 2, i32 %mask) to label %exit unwind label %two
one:
  %x = phi i32 [ 10, %entry ]
  %a = catchpad [ptr @int.type, i32 0, ptr %caught] to label %one.body unwind label %two
one.body:
  %thrown = load i32, ptr %caught
  %sum = add i32 %x, %thrown
  invoke void @step(i32 %sum, i32 %mask) to label %one.done unwind label %end
one.done:
  catchret %a to label %exit
two:
  %y = phi i32 [ %x, %one ], [ 22, %second ]
  %b = catchpad [ptr null, i32 64, ptr null] to label %two.body unwind label %end
two.body:
  invoke void @step(i32 %y, i32 %mask) to label %two.done unwind label %end
two.done:
  catchret %b to label %exit
end:
  %z = phi i32 [ %y, %two ], [ 41, %one.body ], [ 32, %two.body ]
  catchendpad unwind label %outer
outer:
  %o = cleanuppad []
  call void @step(i32 %z, i32 0)
  cleanupret %o unwind to caller
exit:
  call void @step(i32 0, i32 0)
  ret void
}

define internal void @attempt(i32 %mask) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @subject(i32 %mask) to label %exit unwind label %any
any:
  %catch = catchpad [ptr null, i32 64, ptr null] to label %body unwind label %any.end
body:
  invoke void @step(i32 30, i32 0) to label %leave unwind label %any.end
leave:
  catchret %catch to label %exit
any.end:
  catchendpad unwind to caller
exit:
  ret void
}

define i32 @main() {
entry:
  call void @attempt(i32 0)
  call void @attempt(i32 2)
  call void @attempt(i32 4)
  call void @attempt(i32 2050)
  call void @attempt(i32 4194308)
  ret i32 0
}
