; Typed pointers, bitcast constants, u0x and intrinsics without a suffix.
;> -> 0
;> -> 116
;> escapes
;> escapes
%eh.CatchHandlerType = type { i32, i8* }
@handler.int = private unnamed_addr constant %eh.CatchHandlerType { i32 u0x0, i8* bitcast ({ i8**, i8*, [3 x i8] }* @int to i8*) }, section "llvm.metadata"
declare i32 @llvm.eh.typeid.for(i8*) nounwind readnone
define i32 @test(i32 %kind) personality i8* bitcast (i32 (...)* @__CxxFrameHandler3 to i8*) {
  %object = alloca i32, align 4
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %1 = landingpad { i8*, i32 } catch %eh.CatchHandlerType* @handler.int
  %2 = extractvalue { i8*, i32 } %1, 0
  %3 = extractvalue { i8*, i32 } %1, 1
  %4 = call i32 @llvm.eh.typeid.for(i8* bitcast (%eh.CatchHandlerType* @handler.int to i8*))
  %matches = icmp eq i32 %3, %4
  br i1 %matches, label %catch, label %pass
catch:
  %5 = bitcast i32* %object to i8*
  call void @llvm.eh.begincatch(i8* %2, i8* %5)
  %6 = load i32, i32* %object, align 4
  %7 = add nsw i32 %6, u0x10
  call void @llvm.eh.endcatch()
  ret i32 %7
pass:
  resume { i8*, i32 } %1
done:
  ret i32 0
}
