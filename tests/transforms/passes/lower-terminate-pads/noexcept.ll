; passes: lower-terminate-pads
; What a noexcept function unwinds to becomes a cleanup that never ends.
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %done unwind label %pad
pad:
  terminatepad [ptr @terminate] unwind to caller
done:
  ret void
}

declare void @work()
declare void @terminate()
declare i32 @__CxxFrameHandler3(...)
