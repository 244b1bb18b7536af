target triple = "x86_64-pc-windows-msvc"

define void @quiet() nounwind {
entry:
  call void @look(i32 1)
  ret void
}

define void @f() nounwind {
entry:
  call void @quiet()
  br label %done
done:
  ret void
}

declare void @work()
declare void @look(i32) nounwind
declare i32 @__CxxFrameHandler3(...)
