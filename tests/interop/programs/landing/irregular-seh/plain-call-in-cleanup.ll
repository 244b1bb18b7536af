; What a plain call raises in a cleanup goes to the caller, past the next cleanup and the filter.
;> -> 0
;> 5 6 -> 1
;> 5 escapes
;> 5 6 escapes
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
other.pad:
  %q = landingpad { ptr, i32 } cleanup catch ptr @filter.1
  br label %second
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @filter.1
  call i32 @say(i32 5)
  %is.two = icmp eq i32 %kind, 2
  %code = zext i1 %is.two to i32
  call void @raise(i32 %code)
  br label %second
second:
  %r = phi { ptr, i32 } [ %p, %pad ], [ %q, %other.pad ]
  call i32 @say(i32 6)
  %selector = extractvalue { ptr, i32 } %r, 1
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @filter.1)
  %is.one = icmp eq i32 %selector, %id
  br i1 %is.one, label %except, label %pass
except:
  ret i32 1
pass:
  resume { ptr, i32 } %r
done:
  invoke void @raise(i32 0) to label %last unwind label %other.pad
last:
  ret i32 0
}
