; Each paragraph is a module that looks odd, but obeys the rules.

; Code that cannot run may use anything.
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: ret void
dead: %x = add i32 %y, %x
  %y = add i32 %x, 1
  br label %dead
}

; Repeated edges have equal values, though the constants are not one.
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: br i1 %c, label %a, label %a
a: %y = phi i32 [7, %entry], [7, %entry]
  ret void
}

; The value of an invoke reaches a loop that starts at its normal target.
declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
entry: %x = invoke ptr %g() to label %a unwind label %pad
a: %y = phi ptr [%x, %entry], [%x, %a]
  store ptr %x, ptr %y
  br label %a
pad: %t = cleanuppad within none []
  unreachable
}

; A call need not have the signature of its callee.
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void @f(double 1.0)
  ret void
}

; Wide cases differ in their high words alone.
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  switch i128 0, label %a [i128 0, label %a i128 18446744073709551616, label %a]
a: ret void
}

; The exception code is read after the catchret.
declare i32 @llvm.eh.exceptioncode(token)
declare i32 @__C_specific_handler(...)
define void @f(ptr %g) personality ptr @__C_specific_handler {
entry: invoke void %g() to label %done unwind label %pad
pad: %s = catchswitch within none [label %catch] unwind to caller
catch: %t = catchpad within %s [ptr null]
  catchret from %t to label %except
except: %code = call i32 @llvm.eh.exceptioncode(token %t)
  br label %done
done: ret void
}
