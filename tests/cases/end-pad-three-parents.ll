; End-pad form, x64: the function and two catches share a try, whose catch holds two cleanups.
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
  invoke void @step(i32 1, i32 %mask) to label %second unwind label %left
second:
  invoke void @step(i32 2, i32 %mask) to label %third unwind label %right
third:
  invoke void @step(i32 3, i32 %mask) to label %exit unwind label %inner
left:
  %l = catchpad [ptr null, i32 64, ptr null] to label %left.body unwind label %left.end
left.body:
  invoke void @step(i32 3, i32 %mask) to label %left.done unwind label %inner
left.done:
  catchret %l to label %exit
left.end:
  catchendpad unwind to caller
right:
  %r = catchpad [ptr null, i32 64, ptr null] to label %right.body unwind label %right.end
right.body:
  invoke void @step(i32 3, i32 %mask) to label %right.done unwind label %inner
right.done:
  catchret %r to label %exit
right.end:
  catchendpad unwind to caller
inner:
  %who = phi i32 [ 10, %third ], [ 11, %left.body ], [ 12, %right.body ]
  %i = catchpad [ptr @int.type, i32 0, ptr null] to label %inner.body unwind label %inner.end
inner.body:
  invoke void @step(i32 4, i32 %mask) to label %inner.done unwind label %first
inner.done:
  call void @step(i32 5, i32 0)
  catchret %i to label %resumed
first:
  %f = cleanuppad []
  invoke void @step(i32 6, i32 0) to label %first.done unwind label %first.end
first.done:
  cleanupret %f unwind label %sibling
first.end:
  cleanupendpad %f unwind label %sibling
sibling:
  %seven = phi i32 [ 7, %first.done ], [ 99, %first.end ]
  %s = cleanuppad []
  call void @step(i32 %seven, i32 0)
  cleanupret %s unwind label %inner.end
inner.end:
  catchendpad unwind label %after
after:
  %a = cleanuppad []
  call void @step(i32 %who, i32 0)
  cleanupret %a unwind to caller
resumed:
  call void @step(i32 %who, i32 0)
  %is.outside = icmp eq i32 %who, 10
  br i1 %is.outside, label %exit, label %in.catch
in.catch:
  %last = add i32 %who, 10
  call void @step(i32 %last, i32 0)
  call void @step(i32 0, i32 1)
  unreachable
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
  call void @attempt(i32 8)
  call void @attempt(i32 24)
  call void @attempt(i32 26)
  call void @attempt(i32 28)
  call void @attempt(i32 12)
  ret i32 0
}
