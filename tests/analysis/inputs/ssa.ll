; Each paragraph is a module that breaks one rule of SSA form, on the line that says so.

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br label %entry ; error: nothing may branch to the entry block
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = add i32 %y, 1 ; error: %y, from block
  %y = add i32 %i, 1
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = add i32 %x, 1 ; error: does not dominate
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br i1 %c, label %a, label %b
a: %x = add i32 %i, 1
  br label %b
b: %y = add i32 %x, 1 ; error: %x, from block %a, does not dominate this use (in block %b of @f)
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br label %b
dead: %x = add i32 %i, 1
  br label %b
b: %y = add i32 %x, 1 ; error: does not dominate
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br i1 %c, label %a, label %b
a: %x = add i32 %i, 1
  br label %b
b: %y = phi i32 [%x, %entry], [%x, %a] ; error: does not dominate
  ret void
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: %x = invoke ptr %g() to label %a unwind label %pad
a: ret void
pad: %t = cleanuppad within none []
  store i8 0, ptr %x ; error: does not dominate
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: %x = invoke ptr %g() to label %a unwind label %pad
a: ret void
pad: %y = phi ptr [%x, %entry] ; error: does not dominate
  %t = cleanuppad within none []
  unreachable
}

declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: %x = invoke ptr %g() to label %a unwind label %pad
a: store i8 0, ptr %x ; error: does not dominate
  ret void
pad: %t = cleanuppad within none []
  br label %a
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br label %a
a: %x = add i32 %i, 1
  %y = phi i32 [0, %entry] ; error: phis must come first
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: %y = phi i32 [0, %entry] ; error: the entry block cannot have a phi
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br i1 %c, label %a, label %a
a: %y = phi i32 [0, %entry] ; error: lacks an entry for an edge from %entry
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br label %a
a: %y = phi i32 [0, %entry], [0, %a] ; error: an entry for %a without an edge
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br i1 %c, label %a, label %a
a: %y = phi i32 [0, %entry], [1, %entry] ; error: different values for the edges from %entry
  ret void
}
