; The exception code is merged with a value from the normal path.
;> -> 77
;> -> 1
;> -> 2
;> -> 3
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %code = ptrtoint ptr %p.exception to i32
  br label %done
done:
  %result = phi i32 [ 77, %entry ], [ %code, %pad ]
  ret i32 %result
}
