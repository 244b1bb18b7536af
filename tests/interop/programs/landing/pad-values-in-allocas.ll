; As clang's Itanium code at -O0: two slots, and a pair rebuilt for resume.
;> -> 100
;> 5 -> 100
;> 5 escapes
;> 5 escapes
@catch.int = private constant { i32, ptr } { i32 8, ptr @int }
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %exception.slot = alloca ptr
  %selector.slot = alloca i32
  %reference = alloca ptr
  %result = alloca i32
  invoke void @throw(i32 %kind) to label %next unwind label %inner
next:
  invoke void @throw(i32 1) to label %done unwind label %outer
inner:
  %p = landingpad { ptr, i32 } cleanup catch ptr @catch.int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  store ptr %p.exception, ptr %exception.slot
  store i32 %p.selector, ptr %selector.slot
  call i32 @say(i32 5)
  br label %dispatch
outer:
  %q = landingpad { ptr, i32 } catch ptr @catch.int
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  store ptr %q.exception, ptr %exception.slot
  store i32 %q.selector, ptr %selector.slot
  br label %dispatch
dispatch:
  %r.selector = load i32, ptr %selector.slot
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @catch.int)
  %is.1 = icmp eq i32 %r.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  %r.exception = load ptr, ptr %exception.slot
  call void @llvm.eh.begincatch(ptr %r.exception, ptr %reference)
  %object = load ptr, ptr %reference
  %value = load i32, ptr %object
  store i32 %value, ptr %result
  call void @llvm.eh.endcatch()
  br label %done
pass:
  %exception = load ptr, ptr %exception.slot
  %selector = load i32, ptr %selector.slot
  %half = insertvalue { ptr, i32 } poison, ptr %exception, 0
  %whole = insertvalue { ptr, i32 } %half, i32 %selector, 1
  resume { ptr, i32 } %whole
done:
  %answer = load i32, ptr %result
  ret i32 %answer
}
