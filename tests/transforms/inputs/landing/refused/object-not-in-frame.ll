; The object of a catch is wherever an argument points.
define i32 @test(ptr %object) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @int
  br label %catch
catch:
  call void @llvm.eh.begincatch(ptr null, ptr %object)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
