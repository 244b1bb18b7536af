; Tests use eq and ne, with the selector on either side.
;> -> 0
;> -> 1
;> -> 2
;> -> 3
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned catch ptr @long
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %not.int = icmp ne i32 %p.selector, %int
  br i1 %not.int, label %second, label %on.int
second:
  %unsigned = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.unsigned = icmp eq i32 %unsigned, %p.selector
  br i1 %is.unsigned, label %on.unsigned, label %third
third:
  %long = call i32 @llvm.eh.typeid.for.p0(ptr @long)
  %not.long = icmp ne i32 %long, %p.selector
  br i1 %not.long, label %pass, label %on.long
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
on.long:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %p
done:
  %result = phi i32 [ 0, %entry ], [ 1, %on.int ], [ 2, %on.unsigned ], [ 3, %on.long ]
  ret i32 %result
}
