; As rustc keeps it: the two fields in an array of bytes.
;> -> 0
;> 5 escapes
;> 5 escapes
;> 5 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca [16 x i8], align 8
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  store ptr %p.exception, ptr %slot
  %field = getelementptr inbounds i8, ptr %slot, i32 8
  store i32 %p.selector, ptr %field
  br label %drop
drop:
  call i32 @say(i32 5)
  %exception = load ptr, ptr %slot
  %again = getelementptr inbounds i8, ptr %slot, i32 8
  %selector = load i32, ptr %again
  %half = insertvalue { ptr, i32 } poison, ptr %exception, 0
  %whole = insertvalue { ptr, i32 } %half, i32 %selector, 1
  resume { ptr, i32 } %whole
done:
  ret i32 0
}
