; A __finally lies inside a __try that takes everything, with no test.
;> 5 -> 0
;> 5 6 -> 1
;> 5 6 -> 1
;> 5 6 -> 1
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  call i32 @say(i32 5)
  br label %except
except:
  call i32 @say(i32 6)
  ret i32 1
done:
  call i32 @say(i32 5)
  ret i32 0
}
