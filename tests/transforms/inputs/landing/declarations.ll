; What the functions in this folder may use. It is put after each of them.
@int = external global i8
@unsigned = external global i8
@long = external global i8
declare i32 @say(i32)
declare void @throw(i32)
declare void @raise(i32)
declare void @keep(ptr)
declare i32 @filter(ptr, ptr)
declare void @finally(i8, ptr)
declare i32 @__CxxFrameHandler3(...)
declare i32 @__C_specific_handler(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
declare ptr @llvm.localaddress()
declare void @_CxxThrowException(ptr, ptr)
