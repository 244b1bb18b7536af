; A cleanup holds a try, whose catch has a cleanup with another try. Values come in from the parent,
; one catch object is the cleanup's alone, and the other is read by the parent afterwards.
target triple = "x86_64-pc-windows-msvc"

@"??_7type_info@@6B@" = external constant ptr
@__ImageBase = external constant i8
@int.type = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@int.catchable = private constant [7 x i32] [i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0, i32 -1, i32 0, i32 4, i32 0]
@int.catchables = private constant [2 x i32] [i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@int.throwinfo = private constant [4 x i32] [i32 0, i32 0, i32 0, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@text = private constant [7 x i8] c"%d %d\0A\00"

declare i32 @printf(ptr, ...) nounwind
declare void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)

define internal void @fail(i32 %value) {
  %object = alloca i32
  store i32 %value, ptr %object
  call void @_CxxThrowException(ptr %object, ptr @int.throwinfo)
  unreachable
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %private = alloca i32
  %shared = alloca i32
  %outer = alloca i32
  %base = call i32 (ptr, ...) @printf(ptr @text, i32 0, i32 0)
  invoke void @fail(i32 1) to label %never unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  %second = add i32 %base, 16
  invoke void @fail(i32 %second) [ "funclet"(token %cleanup) ] to label %never unwind label %try
try:
  %switch = catchswitch within %cleanup [label %catch] unwind label %last.try
catch:
  %caught = catchpad within %switch [ptr @int.type, i32 0, ptr %private]
  %seen = load i32, ptr %private
  call i32 (ptr, ...) @printf(ptr @text, i32 %seen, i32 %base)
  invoke void @fail(i32 30) [ "funclet"(token %caught) ] to label %never unwind label %inner.drop
inner.drop:
  %inner = cleanuppad within %caught []
  invoke void @fail(i32 40) [ "funclet"(token %inner) ] to label %never unwind label %inner.try
inner.try:
  %inner.switch = catchswitch within %inner [label %inner.catch] unwind label %again.try
inner.catch:
  %inner.caught = catchpad within %inner.switch [ptr @int.type, i32 0, ptr %shared]
  catchret from %inner.caught to label %inner.done
inner.done:
  call i32 (ptr, ...) @printf(ptr @text, i32 %seen, i32 %second)
  cleanupret from %inner unwind label %again.try
again.try:
  %again.switch = catchswitch within %caught [label %again.catch] unwind label %last.try
again.catch:
  %again = catchpad within %again.switch [ptr null, i32 64, ptr null]
  catchret from %again to label %leave
leave:
  catchret from %caught to label %dropped
dropped:
  cleanupret from %cleanup unwind label %last.try
last.try:
  %last.switch = catchswitch within none [label %last.catch] unwind to caller
last.catch:
  %last = catchpad within %last.switch [ptr @int.type, i32 0, ptr %outer]
  catchret from %last to label %done
done:
  %first = load i32, ptr %outer
  %innermost = load i32, ptr %shared
  call i32 (ptr, ...) @printf(ptr @text, i32 %first, i32 %innermost)
  ret i32 0
never:
  unreachable
}
