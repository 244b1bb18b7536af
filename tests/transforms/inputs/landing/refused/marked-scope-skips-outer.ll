; Where faults are caught, a plain call in a catch passes over the marked scope around its try.
define void @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @llvm.seh.try.begin() to label %outer unwind label %outer.pad
outer:
  invoke void @llvm.seh.try.begin() to label %inner unwind label %pad
inner:
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int catch ptr null
  %selector = extractvalue { ptr, i32 } %p, 1
  %id = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.int = icmp eq i32 %selector, %id
  br i1 %is.int, label %on.int, label %on.any
on.int:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @throw(i32 %kind)
  call void @llvm.eh.endcatch()
  br label %done
outer.pad:
  landingpad { ptr, i32 } catch ptr null
  br label %on.any
on.any:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret void
}
declare void @llvm.seh.try.begin()
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"eh-asynch", i32 1}
