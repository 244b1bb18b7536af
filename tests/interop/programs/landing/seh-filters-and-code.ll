; Two filters, a cleanup and a catch-all, with the code taken from the pad.
;> -> 0
;> -> 11
;> 5 -> 22
;> 5 -> 33
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr @filter.1 catch ptr @filter.2 catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %code = ptrtoint ptr %p.exception to i32
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @filter.1)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %first, label %drop
drop:
  call i32 @say(i32 5)
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @filter.2)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br i1 %is.2, label %second, label %any
first:
  %a = add i32 %code, 10
  br label %done
second:
  %b = add i32 %code, 20
  br label %done
any:
  %c = add i32 %code, 30
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %a, %first ], [ %b, %second ], [ %c, %any ]
  ret i32 %result
}
