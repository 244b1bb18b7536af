; An invoke in a catch unwinds to the pad of its own try.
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
  invoke void @throw(i32 %kind) to label %end unwind label %pad
end:
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
