; Arithmetic, a load and all the type ids stand among the tests.
;> -> 0
;> -> 11
;> -> 31
;> escapes
@seven = global i32 7
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %unsigned = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.unsigned = icmp eq i32 %p.selector, %unsigned
  %is.int = icmp eq i32 %p.selector, %int
  %a = add i32 %kind, 10
  br i1 %is.int, label %on.int, label %second
second:
  %b = mul i32 %a, 2
  %c = load i32, ptr @seven
  br i1 %is.unsigned, label %on.unsigned, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  invoke void @throw(i32 0) to label %int.end unwind label %inner
int.end:
  call void @llvm.eh.endcatch()
  br label %done
inner:
  %q = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  resume { ptr, i32 } %q
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  %sum = add i32 %b, %c
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %p
done:
  %result = phi i32 [ 0, %entry ], [ %a, %int.end ], [ %sum, %on.unsigned ]
  ret i32 %result
}
