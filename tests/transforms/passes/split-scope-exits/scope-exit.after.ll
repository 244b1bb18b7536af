target triple = "x86_64-pc-windows-msvc"

declare i32 @__C_specific_handler(...)
declare void @work()
declare void @llvm.seh.try.begin()

define void @f(ptr %p) personality ptr @__C_specific_handler {
entry:
  invoke void @llvm.seh.try.begin() to label %body unwind label %try
body:
  store volatile i32 1, ptr %p, align 4
  br label %0
try:
  %s = catchswitch within none [label %except] unwind to caller
except:
  %t = catchpad within %s [ptr null]
  catchret from %t to label %done
done:
  ret void
0:
  store i32 2, ptr %p, align 4
  call void @work()
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"eh-asynch", i32 1}
