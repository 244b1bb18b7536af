; A catch jumps through an address.
;> -> 0
;> 1 -> 0
;> -> 0
;> 1 -> 0
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  br label %catch
catch:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  %is.odd = trunc i32 %kind to i1
  %to = select i1 %is.odd, ptr blockaddress(@test, %odd), ptr blockaddress(@test, %end)
  indirectbr ptr %to, [label %odd, label %end]
odd:
  call i32 @say(i32 1)
  br label %end
end:
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
