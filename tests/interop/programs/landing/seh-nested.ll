; A __try inside an __except block, inside a __finally's scope, with the code in a slot.
;> -> 0
;> 2 -> 1
;> 5 escapes
;> 5 escapes
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  %slot = alloca i32
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @filter.1
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %code = ptrtoint ptr %p.exception to i32
  store i32 %code, ptr %slot
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @filter.1)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %except, label %drop
except:
  invoke void @raise(i32 2) to label %done unwind label %inner
inner:
  %q = landingpad { ptr, i32 } catch ptr null
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  %second = ptrtoint ptr %q.exception to i32
  call i32 @say(i32 %second)
  %first = load i32, ptr %slot
  ret i32 %first
drop:
  call i32 @say(i32 5)
  resume { ptr, i32 } %p
done:
  ret i32 0
}
