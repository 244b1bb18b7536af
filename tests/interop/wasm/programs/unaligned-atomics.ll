; Atomic operations on an object that is not aligned, which call the runtime.
@bytes = internal global [16 x i8] zeroinitializer

define i32 @main() {
  %object = getelementptr i8, ptr @bytes, i32 1
  store atomic i64 5000000000, ptr %object seq_cst, align 1
  %before = atomicrmw add ptr %object, i64 7 seq_cst, align 1
  call void @say_long(i64 %before)
  %outcome = cmpxchg ptr %object, i64 705032711, i64 1 seq_cst seq_cst, align 1
  %found = extractvalue { i64, i1 } %outcome, 0
  call void @say_long(i64 %found)
  %after = load atomic i64, ptr %object seq_cst, align 1
  call void @say_long(i64 %after)
  ret i32 0
}
