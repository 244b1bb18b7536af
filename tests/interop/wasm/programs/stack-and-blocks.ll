; A cleanup returns to a stack level that its parent saved, which must not free the exception in flight.
; Filling or copying no bytes needs no valid pointer, and a fence is nothing.
@size = internal global i32 16
@nothing = internal global i32 0

declare ptr @llvm.stacksave()
declare void @llvm.stackrestore(ptr)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

define void @scribble() {
  %room = alloca [4096 x i8]
  call void @llvm.memset.p0.i32(ptr %room, i8 0, i32 4096, i1 true)
  %none = load volatile i32, ptr @nothing
  call void @llvm.memset.p0.i32(ptr inttoptr (i32 -16 to ptr), i8 0, i32 %none, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr %room, ptr inttoptr (i32 -16 to ptr), i32 %none, i1 false)
  fence seq_cst
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %reference = alloca ptr
  %level = call ptr @llvm.stacksave()
  %size = load volatile i32, ptr @size
  %array = alloca i8, i32 %size
  store volatile i8 1, ptr %array
  invoke void @throw(i32 42, ptr @int.info) to label %done unwind label %cleanup
cleanup:
  %cleanup.pad = cleanuppad within none []
  call void @llvm.stackrestore(ptr %level) [ "funclet"(token %cleanup.pad) ]
  call void @scribble() [ "funclet"(token %cleanup.pad) ]
  cleanupret from %cleanup.pad unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 8, ptr %reference]
  call void @llvm.stackrestore(ptr %level) [ "funclet"(token %pad) ]
  call void @scribble() [ "funclet"(token %pad) ]
  %object = load ptr, ptr %reference
  %value = load i32, ptr %object
  call void @say(i32 %value) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret i32 0
}
