; The global allocation functions. They are weak, since a program may replace any of them.

declare ptr @ehc.allocate(i32)
declare void @free(ptr)

define weak ptr @"??2@YAPAXI@Z"(i32 %size) { ; new
  %memory = call ptr @ehc.allocate(i32 %size)
  ret ptr %memory
}

define weak ptr @"??_U@YAPAXI@Z"(i32 %size) { ; new[]
  %memory = call ptr @"??2@YAPAXI@Z"(i32 %size)
  ret ptr %memory
}

define weak void @"??3@YAXPAX@Z"(ptr %memory) { ; delete
  call void @free(ptr %memory)
  ret void
}

define weak void @"??_V@YAXPAX@Z"(ptr %memory) { ; delete[]
  call void @"??3@YAXPAX@Z"(ptr %memory)
  ret void
}

define weak void @"??3@YAXPAXI@Z"(ptr %memory, i32 %size) { ; delete
  call void @"??3@YAXPAX@Z"(ptr %memory)
  ret void
}

define weak void @"??_V@YAXPAXI@Z"(ptr %memory, i32 %size) { ; delete[]
  call void @"??_V@YAXPAX@Z"(ptr %memory)
  ret void
}

; The tables that describe std::bad_alloc and its base, which allocate.ll defines.
@ehc.exception.type = external global i8
@ehc.bad_alloc.type = external global i8
declare x86_thiscallcc ptr @ehc.exception.copy(ptr, ptr)

; For a throw. A catchable type has flags, a type, three offsets, a size and a copy constructor.
%catchable = type { i32, ptr, i32, i32, i32, i32, ptr }
@ehc.bad_alloc.throw_info = constant { i32, ptr, ptr, ptr } { i32 0, ptr null, ptr null,
    ptr @catchables }
@catchables = internal constant { i32, ptr, ptr } { i32 2,
    ptr @as.bad_alloc,
    ptr @as.exception }
@as.bad_alloc = internal constant %catchable { i32 0,
    ptr @ehc.bad_alloc.type,
    i32 0, i32 -1, i32 0, i32 12, ptr null }
@as.exception = internal constant %catchable { i32 0,
    ptr @ehc.exception.type,
    i32 0, i32 -1, i32 0, i32 12,
    ptr @ehc.exception.copy }

; For typeid and dynamic_cast. A locator leads to the hierarchy, which lists the class and its bases.
%locator = type { i32, i32, i32, ptr, ptr, ptr }
%hierarchy = type { i32, i32, i32, ptr }
%base = type { ptr, i32, i32, i32, i32, i32, ptr }
@bases = internal constant [3 x ptr] [
    ptr @bad_alloc.base,
    ptr @exception.base, ptr null ]

@ehc.bad_alloc.locator = constant %locator { i32 0, i32 0, i32 0,
    ptr @ehc.bad_alloc.type,
    ptr @bad_alloc.hierarchy,
    ptr @ehc.bad_alloc.locator }
@bad_alloc.hierarchy = internal constant %hierarchy { i32 0, i32 0, i32 2,
    ptr @bases }
@bad_alloc.base = internal constant %base {
    ptr @ehc.bad_alloc.type,
    i32 1, i32 0, i32 -1, i32 0, i32 64,
    ptr @bad_alloc.hierarchy }

@ehc.exception.locator = constant %locator { i32 0, i32 0, i32 0,
    ptr @ehc.exception.type,
    ptr @exception.hierarchy,
    ptr @ehc.exception.locator }
@exception.hierarchy = internal constant %hierarchy { i32 0, i32 0, i32 1,
    ptr @exception.bases }
@exception.base = internal constant %base {
    ptr @ehc.exception.type,
    i32 0, i32 0, i32 -1, i32 0, i32 64,
    ptr @exception.hierarchy }
@exception.bases = internal constant [2 x ptr] [
    ptr @exception.base, ptr null ]
