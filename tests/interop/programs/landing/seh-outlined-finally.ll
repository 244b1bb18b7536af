; A __finally that the front end has outlined is called on both paths.
;> 0 40 -> 0
;> 1 41 -> 1
;> 1 42 escapes
;> 1 43 escapes
define internal void @finally(i8 %is.abnormal, ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @test, ptr %frame, i32 0)
  %value = load i32, ptr %slot
  %flag = zext i8 %is.abnormal to i32
  call i32 @say(i32 %flag)
  call i32 @say(i32 %value)
  ret void
}
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  %shared = alloca i32
  call void (...) @llvm.localescape(ptr %shared)
  %value = add i32 %kind, 40
  store i32 %value, ptr %shared
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @filter.1
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %parent = call ptr @llvm.localaddress()
  call void @finally(i8 1, ptr %parent)
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @filter.1)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %except, label %pass
except:
  ret i32 1
pass:
  resume { ptr, i32 } %p
done:
  %frame = call ptr @llvm.localaddress()
  call void @finally(i8 0, ptr %frame)
  ret i32 0
}
