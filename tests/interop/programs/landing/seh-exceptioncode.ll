; An __except block asks for the code, and a loop tries again with the next.
;> -> 0
;> 1 2 escapes
;> 2 escapes
;> escapes
declare i32 @llvm.eh.exceptioncode(...)
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  br label %loop
loop:
  %i = phi i32 [ %kind, %entry ], [ %next, %except ]
  invoke void @raise(i32 %i) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @filter.1 catch ptr @filter.2
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @filter.1)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %except, label %more
more:
  %id.2 = call i32 @llvm.eh.typeid.for.p0(ptr @filter.2)
  %is.2 = icmp eq i32 %p.selector, %id.2
  br i1 %is.2, label %except, label %pass
except:
  %code = call i32 (...) @llvm.eh.exceptioncode()
  call i32 @say(i32 %code)
  %next = add i32 %code, 1
  br label %loop
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
