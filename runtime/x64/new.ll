; The global allocation functions. They are weak, since a program may replace any of them.

declare ptr @ehc.allocate(i64)
declare void @free(ptr)

define weak ptr @"??2@YAPEAX_K@Z"(i64 %size) { ; new
  %memory = call ptr @ehc.allocate(i64 %size)
  ret ptr %memory
}

define weak ptr @"??_U@YAPEAX_K@Z"(i64 %size) { ; new[]
  %memory = call ptr @"??2@YAPEAX_K@Z"(i64 %size)
  ret ptr %memory
}

define weak void @"??3@YAXPEAX@Z"(ptr %memory) { ; delete
  call void @free(ptr %memory)
  ret void
}

define weak void @"??_V@YAXPEAX@Z"(ptr %memory) { ; delete[]
  call void @"??3@YAXPEAX@Z"(ptr %memory)
  ret void
}

define weak void @"??3@YAXPEAX_K@Z"(ptr %memory, i64 %size) { ; delete
  call void @"??3@YAXPEAX@Z"(ptr %memory)
  ret void
}

define weak void @"??_V@YAXPEAX_K@Z"(ptr %memory, i64 %size) { ; delete[]
  call void @"??_V@YAXPEAX@Z"(ptr %memory)
  ret void
}

; The tables that describe std::bad_alloc and its base, which allocate.ll defines.
; On x64 they hold each address as its distance from the start of the image.
@__ImageBase = external constant i8
@ehc.exception.type = external global i8
@ehc.bad_alloc.type = external global i8
declare x86_thiscallcc ptr @ehc.exception.copy(ptr, ptr)

; For a throw. A catchable type has flags, a type, three offsets, a size and a copy constructor.
%catchable = type { i32, i32, i32, i32, i32, i32, i32 }
@ehc.bad_alloc.throw_info = constant { i32, i32, i32, i32 } { i32 0, i32 0, i32 0,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@catchables = internal constant { i32, i32, i32 } { i32 2,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @as.bad_alloc to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 trunc (i64 sub (i64 ptrtoint (ptr @as.exception to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@as.bad_alloc = internal constant %catchable { i32 0,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.bad_alloc.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 0, i32 -1, i32 0, i32 24, i32 0 }
@as.exception = internal constant %catchable { i32 0,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.exception.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 0, i32 -1, i32 0, i32 24,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.exception.copy to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }

; For typeid and dynamic_cast. A locator leads to the hierarchy, which lists the class and its bases.
%locator = type { i32, i32, i32, i32, i32, i32 }
%hierarchy = type { i32, i32, i32, i32 }
%base = type { i32, i32, i32, i32, i32, i32, i32 }
@bases = internal constant [3 x i32] [
    i32 trunc (i64 sub (i64 ptrtoint (ptr @bad_alloc.base to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 trunc (i64 sub (i64 ptrtoint (ptr @exception.base to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0 ]

@ehc.bad_alloc.locator = constant %locator { i32 1, i32 0, i32 0,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.bad_alloc.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 trunc (i64 sub (i64 ptrtoint (ptr @bad_alloc.hierarchy to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.bad_alloc.locator to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@bad_alloc.hierarchy = internal constant %hierarchy { i32 0, i32 0, i32 2,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @bases to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@bad_alloc.base = internal constant %base {
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.bad_alloc.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 1, i32 0, i32 -1, i32 0, i32 64,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @bad_alloc.hierarchy to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }

@ehc.exception.locator = constant %locator { i32 1, i32 0, i32 0,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.exception.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 trunc (i64 sub (i64 ptrtoint (ptr @exception.hierarchy to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.exception.locator to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@exception.hierarchy = internal constant %hierarchy { i32 0, i32 0, i32 1,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @exception.bases to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@exception.base = internal constant %base {
    i32 trunc (i64 sub (i64 ptrtoint (ptr @ehc.exception.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
    i32 0, i32 0, i32 -1, i32 0, i32 64,
    i32 trunc (i64 sub (i64 ptrtoint (ptr @exception.hierarchy to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@exception.bases = internal constant [2 x i32] [
    i32 trunc (i64 sub (i64 ptrtoint (ptr @exception.base to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0 ]
