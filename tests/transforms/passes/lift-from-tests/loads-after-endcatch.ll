; passes: lift-from-tests
; An endcatch destroys the exception, which may change a global or a local whose address is out.
define void @test() personality ptr @__CxxFrameHandler3 {
entry:
  %private = alloca i32
  %exposed = alloca i32
  store i32 1, ptr %private
  invoke void @keep(ptr %exposed) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 1) to label %again unwind label %first
again:
  invoke void @throw(i32 2) to label %end unwind label %second
end:
  call void @llvm.eh.endcatch()
  br label %done
first:
  %q = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  br label %first.next
first.next:
  %moves = load i32, ptr %private
  br label %first.more
first.more:
  %stays = load i32, ptr %exposed
  br label %first.pass
first.pass:
  resume { ptr, i32 } %q
second:
  %r = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  br label %second.more
second.more:
  %stays.too = load i8, ptr @int
  br label %second.pass
second.pass:
  resume { ptr, i32 } %r
done:
  ret void
}

@int = external global i8
declare void @throw(i32)
declare void @keep(ptr)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
