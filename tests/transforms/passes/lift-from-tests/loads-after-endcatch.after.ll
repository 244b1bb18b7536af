target triple = "x86_64-pc-windows-msvc"

@int = external global i8

define void @test() personality ptr @__CxxFrameHandler3 {
entry:
  %private = alloca i32, align 4
  %exposed = alloca i32, align 4
  store i32 1, ptr %private, align 4
  invoke void @keep(ptr %exposed) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr null
  br label %catch.begin
again:
  invoke void @throw(i32 2) to label %end unwind label %second
end:
  call void @llvm.eh.endcatch()
  br label %catch.end
first:
  %q = landingpad { ptr, i32 } cleanup
  %moves = load i32, ptr %private, align 4
  call void @llvm.eh.endcatch()
  br label %first.next
first.next:
  br label %first.more
first.more:
  %stays = load i32, ptr %exposed, align 4
  br label %first.pass
first.pass:
  resume { ptr, i32 } %q
second:
  %r = landingpad { ptr, i32 } cleanup
  call void @llvm.eh.endcatch()
  br label %second.more
second.more:
  %stays.too = load i8, ptr @int, align 1
  br label %second.pass
second.pass:
  resume { ptr, i32 } %r
done:
  ret void
catch.begin:
  call void @llvm.eh.begincatch(ptr null, ptr null)
  invoke void @throw(i32 1) to label %again unwind label %first
catch.end:
  br label %done
}

declare void @throw(i32)
declare void @keep(ptr)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
