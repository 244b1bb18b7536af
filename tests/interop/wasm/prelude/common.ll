; What the hand-written programs share: printing, and throwing an int.
target triple = "i686-pc-windows-msvc"

@"??_7type_info@@6B@" = external constant ptr
%Descriptor = type { ptr, ptr, [3 x i8] }
%Catchable = type { i32, ptr, i32, i32, i32, i32, ptr }
%ThrowInfo = type { i32, ptr, ptr, ptr }

@int = internal global %Descriptor { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@int.catchable = internal constant %Catchable { i32 1, ptr @int, i32 0, i32 -1, i32 0, i32 4, ptr null }
@int.list = internal constant { i32, ptr } { i32 1, ptr @int.catchable }
@int.info = internal constant %ThrowInfo { i32 0, ptr null, ptr null, ptr @int.list }

@as_int = private constant [4 x i8] c"%d\0A\00"
@as_long = private constant [6 x i8] c"%lld\0A\00"
@as_double = private constant [7 x i8] c"%.17g\0A\00"

declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)
declare i32 @printf(ptr, ...) nounwind
declare i32 @puts(ptr) nounwind

define void @say(i32 %n) nounwind {
  call i32 (ptr, ...) @printf(ptr @as_int, i32 %n)
  ret void
}

define void @say_long(i64 %n) nounwind {
  call i32 (ptr, ...) @printf(ptr @as_long, i64 %n)
  ret void
}

define void @say_double(double %n) nounwind {
  call i32 (ptr, ...) @printf(ptr @as_double, double %n)
  ret void
}

define void @throw(i32 %n, ptr %info) {
  %object = alloca i32
  store i32 %n, ptr %object
  call x86_stdcallcc void @_CxxThrowException(ptr %object, ptr %info)
  unreachable
}
