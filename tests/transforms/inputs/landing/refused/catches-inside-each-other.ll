; Each of two catches unwinds to the other's pad.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %is.odd = trunc i32 %kind to i1
  br i1 %is.odd, label %one, label %other
one:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
other:
  invoke void @throw(i32 %kind) to label %done unwind label %second
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  br label %catch
catch:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %second
second:
  %q = landingpad { ptr, i32 } catch ptr null
  %q.exception = extractvalue { ptr, i32 } %q, 0
  %q.selector = extractvalue { ptr, i32 } %q, 1
  call void @llvm.eh.begincatch(ptr %q.exception, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %pad
end:
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
