; A long from the catch is taken and one from the try is not, in a module that has a filter.
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @int
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 %kind) to label %end unwind label %inner
inner:
  landingpad { ptr, i32 } catch ptr @long
  call void @llvm.eh.endcatch()
  br label %on.long
on.long:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  br label %end
end:
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
define void @watch() personality ptr @__C_specific_handler {
entry:
  invoke i32 @test(i32 3) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @filter
  br label %done
done:
  ret void
}
