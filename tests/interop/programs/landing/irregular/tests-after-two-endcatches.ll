; A cleanup in a catch chooses between two endcatches, and only then is the selector tested.
;> -> 0
;> 5 -> 1
;> -> 2
;> 5 -> 2
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %is.odd = trunc i32 %kind to i1
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %inner
inner:
  %q = landingpad { ptr, i32 } catch ptr @int catch ptr null
  br i1 %is.odd, label %odd, label %even
odd:
  call i32 @say(i32 5)
  call void @llvm.eh.endcatch()
  br label %ask
even:
  call void @llvm.eh.endcatch()
  br label %ask
ask:
  %selector = extractvalue { ptr, i32 } %q, 1
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %selector, %id
  br i1 %is.int, label %on.int, label %on.any
on.int:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 1
on.any:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  ret i32 2
end:
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
