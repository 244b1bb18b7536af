; A thrown type whose copy constructor and destructor both have the wrong result for the runtime.
@"??_7type_info@@6B@" = external constant ptr
@descriptor = global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@catchable = constant { i32, ptr, i32, i32, i32, i32, ptr } { i32 0, ptr @descriptor, i32 0, i32 -1, i32 0, i32 4, ptr @copy }
@catchables = constant { i32, ptr } { i32 1, ptr @catchable }
@info = constant { i32, ptr, ptr, ptr } { i32 0, ptr @destroy, ptr null, ptr @catchables }

declare void @copy(ptr, ptr)
declare i32 @destroy(ptr)
