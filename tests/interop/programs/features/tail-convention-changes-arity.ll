; Under tailcc, calls with few and with many arguments replace one another. The stack stays level,
; and an exception finds its way out of either, through a frame whose return address has moved.
@format = private constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)
declare dllimport x86_stdcallcc void @RaiseException(i32, i32, i32, ptr)
declare i32 @__CxxFrameHandler3(...)

define void @finish(i32 %sum, i32 %raises) noinline {
entry:
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %raises)
  %is.quiet = icmp eq i32 %raises, 0
  br i1 %is.quiet, label %done, label %raise
raise:
  call x86_stdcallcc void @RaiseException(i32 1, i32 0, i32 0, ptr null)
  br label %done
done:
  ret void
}

define tailcc i32 @few(i32 %left, i32 %sum, i32 %raises) noinline {
entry:
  %is.last = icmp eq i32 %left, 0
  br i1 %is.last, label %done, label %more
more:
  %fewer = sub i32 %left, 1
  %result = musttail call tailcc i32 @many(i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 %fewer, i32 %sum, i32 %raises)
  ret i32 %result
done:
  call void @finish(i32 %sum, i32 %raises)
  ret i32 %sum
}

define tailcc i32 @many(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, i32 %left, i32 %sum, i32 %raises) noinline {
entry:
  %is.last = icmp eq i32 %left, 0
  %step = add i32 %a, %f
  %next = add i32 %sum, %step
  br i1 %is.last, label %done, label %more
more:
  %fewer = sub i32 %left, 1
  %result = musttail call tailcc i32 @few(i32 %fewer, i32 %next, i32 %raises)
  ret i32 %result
done:
  call void @finish(i32 %next, i32 %raises)
  ret i32 %next
}

define void @try(i32 %count, i32 %raises) noinline personality ptr @__CxxFrameHandler3 {
entry:
  %sum = invoke tailcc i32 @few(i32 %count, i32 0, i32 %raises) to label %done unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %p = catchpad within %s [ptr null, i32 0, ptr null]
  catchret from %p to label %done
done:
  %result = phi i32 [%sum, %entry], [-1, %catch]
  call i32 (ptr, ...) @printf(ptr @format, i32 %count, i32 %result)
  ret void
}

define i32 @main() {
  call void @try(i32 1000000, i32 0)
  call void @try(i32 1000001, i32 0)
  call void @try(i32 4, i32 1)
  call void @try(i32 5, i32 1)
  ret i32 0
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"eh-asynch", i32 1}
