; A shared `finally` of several blocks, whose flag lies in an alloca.
;> 10 12 -> 0
;> 11 12 escapes
;> 10 12 escapes
;> 11 12 escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %flag = alloca i32
  %slot = alloca { ptr, i32 }
  invoke void @throw(i32 %kind) to label %quiet unwind label %pad
quiet:
  store i32 0, ptr %flag
  br label %finally
pad:
  %p = landingpad { ptr, i32 } cleanup
  store { ptr, i32 } %p, ptr %slot
  store i32 1, ptr %flag
  br label %finally
finally:
  %is.odd = trunc i32 %kind to i1
  br i1 %is.odd, label %odd, label %even
odd:
  call i32 @say(i32 11)
  br label %end
even:
  call i32 @say(i32 10)
  br label %end
end:
  call i32 @say(i32 12)
  %how = load i32, ptr %flag
  switch i32 %how, label %done [ i32 1, label %pass ]
pass:
  %q = load { ptr, i32 }, ptr %slot
  resume { ptr, i32 } %q
done:
  ret i32 0
}
