; A cleanup that never ends still runs, because a catch is found beyond it, though all that says so
; is dead or could be optimised away. Each cleanup calls the next function, and the last exits.
target triple = "x86_64-pc-windows-msvc"

@"??_7type_info@@6B@" = external constant ptr
@__ImageBase = external constant i8
@int.type = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@int.catchable = private constant [7 x i32] [i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0, i32 -1, i32 0, i32 4, i32 0]
@int.catchables = private constant [2 x i32] [i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@int.throwinfo = private constant [4 x i32] [i32 0, i32 0, i32 0, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@text = private constant [12 x i8] c"cleanup %d\0A\00"

declare i32 @printf(ptr, ...) nounwind
declare void @exit(i32) nounwind
declare void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.donothing()
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()

define internal void @fail() {
  %object = alloca i32
  store i32 1, ptr %object
  call void @_CxxThrowException(ptr %object, ptr @int.throwinfo)
  unreachable
}

define internal void @say(i32 %number) {
  call i32 (ptr, ...) @printf(ptr @text, i32 %number)
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  call void @say(i32 1) [ "funclet"(token %cleanup) ]
  call void @constant_branch() [ "funclet"(token %cleanup) ]
  unreachable
dead:
  %late = add i32 1, 2
  cleanupret from %cleanup unwind label %try
try:
  %status = phi i32 [ %late, %dead ]
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
done:
  %result = phi i32 [ 1, %entry ], [ %status, %catch ]
  ret i32 %result
}

define internal void @constant_branch() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  br label %loop
loop:
  call void @say(i32 2) [ "funclet"(token %cleanup) ]
  call void @needless_invoke() [ "funclet"(token %cleanup) ]
  br i1 true, label %loop, label %leave
leave:
  cleanupret from %cleanup unwind label %try
try:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
done:
  ret void
}

define internal void @needless_invoke() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  invoke void @say(i32 3) [ "funclet"(token %cleanup) ] to label %next unwind label %try
next:
  call void @invoked_intrinsic() [ "funclet"(token %cleanup) ]
  unreachable
try:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
done:
  ret void
}

define internal void @invoked_intrinsic() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  invoke void @llvm.donothing() [ "funclet"(token %cleanup) ] to label %next unwind label %try
next:
  call void @say(i32 4) [ "funclet"(token %cleanup) ]
  call void @branch_in_inner_catch() [ "funclet"(token %cleanup) ]
  unreachable
try:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
done:
  ret void
}

define internal void @branch_in_inner_catch() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  invoke void @fail() [ "funclet"(token %cleanup) ] to label %never unwind label %inner.try
inner.try:
  %inner.switch = catchswitch within %cleanup [label %inner.catch] unwind to caller
inner.catch:
  %inner = catchpad within %inner.switch [ptr null, i32 64, ptr null]
  br i1 true, label %next, label %inner.leave
next:
  call void @say(i32 5) [ "funclet"(token %inner) ]
  call void @dead_end_pad() [ "funclet"(token %inner) ]
  br label %never
never:
  unreachable
inner.leave:
  catchret from %inner to label %leave
leave:
  cleanupret from %cleanup unwind label %try
try:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
done:
  ret void
}

define internal void @dead_end_pad() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %cleanup = cleanuppad []
  call void @say(i32 6)
  call void @needless_end_pad()
  unreachable
dead:
  cleanupendpad %cleanup unwind label %try
try:
  %caught = catchpad [ptr null, i32 64, ptr null] to label %catch unwind label %end
catch:
  catchret %caught to label %done
end:
  catchendpad unwind to caller
done:
  ret void
}

define internal void @needless_end_pad() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %cleanup = cleanuppad []
  invoke void @say(i32 7) to label %next unwind label %leave
next:
  call void @landing_pad()
  unreachable
leave:
  cleanupendpad %cleanup unwind label %try
try:
  %caught = catchpad [ptr null, i32 64, ptr null] to label %catch unwind label %end
catch:
  catchret %caught to label %done
end:
  catchendpad unwind to caller
done:
  ret void
}

define internal void @landing_pad() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail() to label %done unwind label %drop
drop:
  %pad = landingpad { ptr, i32 } cleanup catch ptr null
  %exception = extractvalue { ptr, i32 } %pad, 0
  br i1 true, label %next, label %catch
next:
  call void @say(i32 8)
  call void @exit(i32 0)
  unreachable
catch:
  call void @llvm.eh.begincatch(ptr %exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret void
}
