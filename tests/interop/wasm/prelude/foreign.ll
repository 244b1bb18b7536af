; The counterpart of thrown.ll for foreign-host.mjs, whose steps throw JavaScript errors.
declare void @step(i32)

define i32 @main() {
  call void @subject()
  ret i32 0
}
