; Each paragraph is a module that breaks one rule of pads, on the line that says so.

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  ret void
pad: %t = cleanuppad within none [] ; error: needs a function with a personality
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
pad: %t = cleanuppad within none [] ; error: cannot be in the entry block
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: call void %g()
  %t = cleanuppad within none [] ; error: only phis may come before cleanuppad
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad ; error: cannot unwind to %pad
done: ret void
pad: ret void
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: br label %pad ; error: %pad is a pad, which only unwinding may enter
pad: %t = cleanuppad within none []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %pad unwind label %pad ; error: only unwinding may enter
pad: %t = cleanuppad within none []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %t to label %other ; error: only unwinding may enter
other: %u = cleanuppad within none []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: ret void
done: invoke void %g() to label %done unwind label %catch ; error: cannot unwind to %catch
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [ptr null, i32 64, ptr null]
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %s = catchswitch within none [label %done] unwind label %other ; error: must start with a catchpad
other: %u = cleanuppad within none []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: ret void
pad: %s = catchswitch within none [label %catch] unwind to caller
second: %r = catchswitch within none [label %catch] unwind to caller ; error: within this catchswitch
catch: %t = catchpad within %s [ptr null, i32 64, ptr null]
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: ret void
catch: %t = catchpad within none [ptr null, i32 64, ptr null] ; error: must be within a catchswitch
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [ptr null, i32 64, ptr null]
  unreachable
other: %u = cleanuppad within %s [] ; error: must be within none, a catchpad or a cleanuppad
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [ptr null, i32 64, ptr null]
  call void %g() ["funclet"(token %s)] ; error: must name a catchpad or a cleanuppad
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none []
  musttail call void %g(ptr %g) ["funclet"(token %t)] ; error: cannot be in a funclet
  ret void
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [ptr null, i32 64, ptr null]
  cleanupret from %t unwind to caller ; error: cleanupret must name a cleanuppad
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none []
  catchret from %t to label %done ; error: catchret must name a catchpad
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: ret void
pad: %t = cleanuppad within %u [] ; error: nested within itself
  unreachable
other: %u = cleanuppad within %t []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none []
  cleanupret from %t unwind label %pad ; error: cannot handle its own exceptions
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none [] ; error: leads back to it
  cleanupret from %t unwind label %other
other: %u = cleanuppad within none []
  cleanupret from %u unwind label %pad
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none []
  cleanupret from %t unwind label %child ; error: must leave its cleanup
child: %u = cleanuppad within %t []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none []
  invoke void %g() to label %done unwind label %child ; error: from outside the pad
child: %u = cleanuppad within %t []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none []
  invoke void %g() ["funclet"(token %t)] to label %end unwind label %other
end: cleanupret from %t unwind to caller ; error: not to both %other and the caller
other: %u = cleanuppad within none []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %t = cleanuppad within none []
  invoke void %g() ["funclet"(token %t)] to label %end unwind label %child
end: cleanupret from %t unwind to caller
child: %v = cleanuppad within %t []
  cleanupret from %v unwind label %other ; error: all exits of the pad in %pad
other: %u = cleanuppad within none []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [ptr null, i32 64, ptr null]
  invoke void %g() ["funclet"(token %t)] to label %done unwind label %other ; error: all exits of the pad in %catch
other: %u = cleanuppad within none []
  unreachable
}

declare i32 @foreign(...)
define void @f(ptr %g) personality ptr @foreign {
entry: invoke void %g() to label %done unwind label %pad
done: ret void
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [token none] ; error: a type with a size
  unreachable
}
