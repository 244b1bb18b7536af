; Under /guard:cf, code asks through this pointer whether it may call an address. A loader that has
; Control Flow Guard points it at its own check, which ends the process if not.

@__guard_check_icall_fptr = constant ptr @allow_call, section ".00cfg"

define internal void @allow_call() {
  ret void
}
