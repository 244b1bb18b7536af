; A cleanup asks for the exception code.
;> -> 0
;> 1 escapes
;> 2 escapes
;> 3 escapes
define i32 @test(i32 %kind) personality ptr @SEH {
entry:
  invoke void @raise(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } cleanup
  %code = call i32 @llvm.eh.exceptioncode()
  call i32 @say(i32 %code)
  resume { ptr, i32 } %p
done:
  ret i32 0
}
declare i32 @llvm.eh.exceptioncode()
