; What `operator new` does, and the std::bad_alloc that it throws. The operators' names and the
; tables that describe a class differ between the targets, so those are in each target's new.ll.
;
; A size_t is written as `ptr`, which has its width on both targets.

declare ptr @malloc(ptr)
declare dllimport x86_stdcallcc void @_CxxThrowException(ptr, ptr) noreturn

; A catch compares types by name, so the classes need only be laid out as in Microsoft's headers:
; the virtual table's address, a message, and whether to free that.
%exception = type { ptr, ptr, i8 }

@"??_7type_info@@6B@" = external constant ptr
@ehc.exception.locator = external constant i32
@ehc.bad_alloc.locator = external constant i32
@ehc.bad_alloc.throw_info = external constant i32

; Writable, since typeid(...).name() keeps its result in the descriptor.
%descriptor = type { ptr, ptr, [20 x i8] }
@ehc.exception.type = global %descriptor { ptr @"??_7type_info@@6B@", ptr null, [20 x i8] c".?AVexception@std@@\00" }
@ehc.bad_alloc.type = global %descriptor { ptr @"??_7type_info@@6B@", ptr null, [20 x i8] c".?AVbad_alloc@std@@\00" }

; An object points at the second word. typeid and dynamic_cast read the first.
@exception.vtable = internal constant [3 x ptr] [ptr @ehc.exception.locator, ptr @destroy, ptr @what]
@bad_alloc.vtable = internal constant [3 x ptr] [ptr @ehc.bad_alloc.locator, ptr @destroy, ptr @what]

@message = internal constant [15 x i8] c"bad allocation\00"

define ptr @ehc.allocate(ptr %size) {
  %error = alloca %exception
  %is_empty = icmp eq ptr %size, null
  %at_least_one = select i1 %is_empty, ptr inttoptr (i32 1 to ptr), ptr %size
  %memory = call ptr @malloc(ptr %at_least_one)
  %has_failed = icmp eq ptr %memory, null
  br i1 %has_failed, label %throw, label %done
throw:
  store %exception { ptr getelementptr (ptr, ptr @bad_alloc.vtable, i32 1), ptr @message, i8 0 }, ptr %error
  call x86_stdcallcc void @_CxxThrowException(ptr %error, ptr @ehc.bad_alloc.throw_info)
  unreachable
done:
  ret ptr %memory
}

define x86_thiscallcc ptr @ehc.exception.copy(ptr %this, ptr %original) {
  %fields = load %exception, ptr %original
  store %exception %fields, ptr %this
  store ptr getelementptr (ptr, ptr @exception.vtable, i32 1), ptr %this
  ret ptr %this
}

define internal x86_thiscallcc ptr @destroy(ptr %this, i32 %flags) {
  ret ptr %this
}

define internal x86_thiscallcc ptr @what(ptr %this) {
  %field = getelementptr %exception, ptr %this, i32 0, i32 1
  %message = load ptr, ptr %field
  ret ptr %message
}
