; The pad of a try inside a cleanup ends the catch that the cleanup lies in.
define void @test() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 2) to label %end unwind label %cleanup
cleanup:
  landingpad { ptr, i32 } cleanup
  invoke void @throw(i32 3) to label %pass unwind label %inner
inner:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.endcatch()
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  resume { ptr, i32 } undef
pass:
  resume { ptr, i32 } undef
end:
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret void
}
