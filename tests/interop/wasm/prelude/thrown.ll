; Runs @subject again and again. The first time its first step throws, then its second, and so on until
; no step is left. The test replaces @THROWN with @int.info, or with @stranger.info, which no subject catches.
@stranger = internal global %Descriptor { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".I\00" }
@stranger.catchable = internal constant %Catchable { i32 1, ptr @stranger, i32 0, i32 -1, i32 0, i32 4, ptr null }
@stranger.list = internal constant { i32, ptr } { i32 1, ptr @stranger.catchable }
@stranger.info = internal constant %ThrowInfo { i32 0, ptr null, ptr null, ptr @stranger.list }

@countdown = internal global i32 0
@escaped = private constant [8 x i8] c"escaped\00"
@returned = private constant [9 x i8] c"returned\00"

define void @step(i32 %n) {
entry:
  call void @say(i32 %n)
  %before = load i32, ptr @countdown
  %after = sub i32 %before, 1
  store i32 %after, ptr @countdown
  %is_due = icmp eq i32 %after, 0
  br i1 %is_due, label %throw, label %done
throw:
  call void @throw(i32 %n, ptr @THROWN)
  unreachable
done:
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  br label %run
run:
  %chosen = phi i32 [ 1, %entry ], [ %following, %next ]
  store i32 %chosen, ptr @countdown
  invoke void @subject() to label %back unwind label %dispatch
back:
  call i32 @puts(ptr @returned)
  br label %next
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr null, i32 64, ptr null]
  call i32 @puts(ptr @escaped) [ "funclet"(token %pad) ]
  catchret from %pad to label %next
next:
  %following = add i32 %chosen, 1
  %left = load i32, ptr @countdown
  %has_thrown = icmp sle i32 %left, 0
  br i1 %has_thrown, label %run, label %done
done:
  ret i32 0
}
