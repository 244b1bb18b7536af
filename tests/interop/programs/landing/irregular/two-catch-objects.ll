; One catch names two slots.
;> 0 -> 100
;> 100 -> 0
;> 0 -> 100
;> 100 -> 0
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %one = alloca i32
  %other = alloca i32
  %is.odd = trunc i32 %kind to i1
  store i32 0, ptr %one
  store i32 0, ptr %other
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %choose, label %pass
choose:
  br i1 %is.odd, label %first, label %second
first:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr %one)
  call void @llvm.eh.endcatch()
  br label %done
second:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr %other)
  call void @llvm.eh.endcatch()
  br label %done
pass:
  resume { ptr, i32 } %p
done:
  %a = load i32, ptr %one
  %b = load i32, ptr %other
  call i32 @say(i32 %a)
  ret i32 %b
}
