; passes: spell-out-catches
; A catchpad without arguments takes everything, so the handler after it never runs.
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %try
try:
  %s = catchswitch within none [label %all, label %never] unwind to caller
all:
  %a = catchpad within %s []
  catchret from %a to label %done
never:
  %n = catchpad within %s [ptr @int, i32 0, ptr null]
  catchret from %n to label %done
done:
  ret void
}

declare void @work()
declare i32 @__CxxFrameHandler3(...)
@int = external global i8
