; Thread-safe initialisation of a function's static variables. Compiled code does this:
;
;     if (guard > _Init_thread_epoch) {
;         _Init_thread_header(&guard);
;         if (guard == -1) {
;             construct, and call _Init_thread_abort(&guard) if that throws
;             _Init_thread_footer(&guard);
;         }
;     }
;
; A guard is 0 at first, -1 while a thread constructs, and the least i32 when that is done. An x86
; processor that sees the guard's last value also sees the stores before it. So the epoch need not
; count: it stays at "done" in every thread.

declare dllimport x86_stdcallcc void @Sleep(i32)

@_Init_thread_epoch = thread_local global i32 -2147483648

define void @_Init_thread_header(ptr %guard) {
  br label %claim
claim:
  %outcome = cmpxchg ptr %guard, i32 0, i32 -1 seq_cst seq_cst
  %before = extractvalue { i32, i1 } %outcome, 0
  %is_busy = icmp eq i32 %before, -1
  br i1 %is_busy, label %wait, label %done
wait:
  call x86_stdcallcc void @Sleep(i32 1)
  br label %claim
done:
  ret void
}

define void @_Init_thread_footer(ptr %guard) {
  store atomic i32 -2147483648, ptr %guard release, align 4
  ret void
}

define void @_Init_thread_abort(ptr %guard) {
  store atomic i32 0, ptr %guard release, align 4
  ret void
}
