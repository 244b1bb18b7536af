; check_test.c writes the target and the first line of @f, which is
;   A a; try { g(); } catch (S s) { try { g(); } catch (...) {} } catch (...) {}
entry:
  %s = alloca i32
  invoke void @g() to label %body unwind label %cleanup
body:
  invoke void @g() to label %done unwind label %outer
outer:
  %o = catchswitch within none [label %typed, label %any] unwind label %cleanup
typed:
  %t = catchpad within %o [ptr @type, i32 0, ptr %s]
  invoke void @g() ["funclet"(token %t)] to label %leave unwind label %inner
inner:
  %i = catchswitch within %t [label %nested] unwind label %cleanup
nested:
  %n = catchpad within %i [ptr null, i32 64, ptr null]
  catchret from %n to label %leave
leave:
  catchret from %t to label %done
any:
  %a = catchpad within %o [ptr null, i32 64, ptr null]
  catchret from %a to label %done
cleanup:
  %c = cleanuppad within none []
  call void @g() ["funclet"(token %c)]
  cleanupret from %c unwind to caller
done:
  ret void
}

$f = comdat any
declare void @g()
@spare = global i32 1

; What `throw S()` needs, as x86 has it.
@type = global { ptr, ptr, [8 x i8] } { ptr null, ptr null, [8 x i8] c".?AUS@@\00" }
@catchable = constant { i32, ptr, i32, i32, i32, i32, ptr } { i32 0, ptr @type, i32 0, i32 -1, i32 0, i32 4, ptr @g }, section ".xdata"
@catchables = constant { i32, ptr } { i32 1, ptr @catchable }, section ".xdata"
@_TI1S = constant { i32, ptr, ptr, ptr } { i32 0, ptr null, ptr null, ptr @catchables }, section ".xdata"
