; An optimiser has merged the tails of two catches, endcatch and all.
;> -> 0
;> 1 10 -> 10
;> 2 20 -> 20
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr @unsigned
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %more
more:
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @unsigned)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br i1 %is.2, label %on.unsigned, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 1)
  br label %end
on.unsigned:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  call i32 @say(i32 2)
  br label %end
end:
  %value = phi i32 [ 10, %on.int ], [ 20, %on.unsigned ]
  call i32 @say(i32 %value)
  call void @llvm.eh.endcatch()
  ret i32 %value
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
