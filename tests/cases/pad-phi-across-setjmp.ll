; An invoke after setjmp runs a second time, when a later one has given the pad's phi another value.
target triple = "x86_64-pc-windows-msvc"

@text = private constant [4 x i8] c"%d\0A\00"
@buffer = global [256 x i8] zeroinitializer, align 16

declare i32 @printf(ptr, ...) nounwind
declare void @RaiseException(i32, i32, i32, ptr)
declare i32 @__C_specific_handler(...)
declare i32 @_setjmp(ptr, ptr) returns_twice
declare void @longjmp(ptr, i32)
declare ptr @llvm.frameaddress.p0(i32)

define void @fail_if(i32 %code) {
  %is_set = icmp ne i32 %code, 0
  br i1 %is_set, label %raise, label %done
raise:
  call void @RaiseException(i32 %code, i32 0, i32 0, ptr null)
  br label %done
done:
  ret void
}

define i32 @main() personality ptr @__C_specific_handler {
entry:
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  invoke void @fail_if(i32 0) to label %again unwind label %try
again:
  %returned = call i32 @_setjmp(ptr @buffer, ptr %frame)
  invoke void @fail_if(i32 %returned) to label %jump unwind label %try
jump:
  invoke void @longjmp(ptr @buffer, i32 1) to label %done unwind label %try
try:
  %step = phi i32 [ 1, %entry ], [ 1, %again ], [ 2, %jump ]
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %caught = catchpad within %switch [ptr null]
  catchret from %caught to label %report
report:
  call i32 (ptr, ...) @printf(ptr @text, i32 %step)
  br label %done
done:
  ret i32 0
}
