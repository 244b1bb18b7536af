; Each paragraph is a module that breaks one rule of globals, on the line that says so.

declare internal void @f() ; error: must be external or extern_weak

define extern_weak void @f() { ; error: cannot be extern_weak
  ret void
}

@g = common global i32 1 ; error: a writable variable of zeros

@g = common constant i32 0 ; error: a writable variable of zeros

@g = appending global i32 0 ; error: must be an array

@g = internal dllexport global i32 0 ; error: is local to its module

@g = dllimport global i32 0 ; error: cannot be dllimport

$g = comdat any
@g = external global i32, comdat ; error: cannot be in a comdat

$g = comdat any
@g = private global i32 0, comdat ; error: cannot be private

@g = external global token ; error: has a type with no size

%T = type opaque
declare void @f(%T) ; error: a parameter whose type has no size

%T = type opaque
declare void @f(ptr byval(%T)) ; error: has no size

declare void @llvm.trap()
@g = global ptr @llvm.trap ; error: has no address

@g = external global i32
@a = alias i32, ptr @g ; error: that this module defines

@a = alias i32, ptr @a ; error: is an alias of itself

@g = global i32 0
@a = weak alias i32, ptr @g
@b = alias i32, ptr @a ; error: the linker may replace

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
entry: store ptr blockaddress(@f, %entry), ptr %p ; error: the entry block of @f has no blockaddress
  ret void
}
