; check_test.c writes the target and the first line of @f, which is
;   __try { g(); } __except (filter()) {}
entry:
  invoke void @g() to label %done unwind label %dispatch
dispatch:
  %d = catchswitch within none [label %except] unwind to caller
except:
  %e = catchpad within %d [ptr @filter]
  catchret from %e to label %done
done:
  ret void
}

$f = comdat any
declare void @g()

define i32 @filter() {
  call void @g()
  ret i32 1
}

; Its call is the last thing in the section to have a relocation.
define void @neighbour() {
  call i32 @filter()
  ret void
}
