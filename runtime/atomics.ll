; What an atomic operation calls if its object is not aligned, so that no instruction can do it.
; One lock serves all objects. The functions are weak, since a program may bring its own.
;
; A size_t is written as `ptr`, which has its width on both targets.

declare void @llvm.x86.sse2.pause()
declare dllimport ptr @memcpy(ptr, ptr, ptr)
declare dllimport i32 @memcmp(ptr, ptr, ptr)

@is_locked = internal global i8 0

define weak void @__atomic_load(ptr %size, ptr %object, ptr %value, i32 %order) {
  call void @lock()
  call void @copy_and_unlock(ptr %value, ptr %object, ptr %size)
  ret void
}

define weak void @__atomic_store(ptr %size, ptr %object, ptr %value, i32 %order) {
  call void @lock()
  call void @copy_and_unlock(ptr %object, ptr %value, ptr %size)
  ret void
}

define weak zeroext i1 @__atomic_compare_exchange(ptr %size, ptr %object, ptr %expected,
                                                  ptr %desired, i32 %order, i32 %failure_order) {
  call void @lock()
  %difference = call i32 @memcmp(ptr %object, ptr %expected, ptr %size)
  %is_equal = icmp eq i32 %difference, 0
  %to = select i1 %is_equal, ptr %object, ptr %expected
  %from = select i1 %is_equal, ptr %desired, ptr %object
  call void @copy_and_unlock(ptr %to, ptr %from, ptr %size)
  ret i1 %is_equal
}

define internal void @lock() {
  br label %claim
claim:
  %before = atomicrmw xchg ptr @is_locked, i8 1 seq_cst
  %is_busy = icmp ne i8 %before, 0
  br i1 %is_busy, label %wait, label %done
wait:
  call void @llvm.x86.sse2.pause()
  br label %claim
done:
  ret void
}

define internal void @copy_and_unlock(ptr %to, ptr %from, ptr %size) {
  call ptr @memcpy(ptr %to, ptr %from, ptr %size)
  store atomic i8 0, ptr @is_locked seq_cst, align 1
  ret void
}
