; Three cleanups that run as an int is thrown. One holds a try with an over-aligned catch object, and
; reads a local of its parent. One holds a try, and returns to a stack level that its parent saved.
; One calls setjmp and longjmp.
target triple = "i686-pc-windows-msvc"

@"??_7type_info@@6B@" = external constant ptr
@int = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@int.catchable = private constant { i32, ptr, i32, i32, i32, i32, ptr } { i32 1, ptr @int, i32 0, i32 -1, i32 0, i32 4, ptr null }
@int.list = private constant { i32, ptr } { i32 1, ptr @int.catchable }
@int.info = private constant { i32, ptr, ptr, ptr } { i32 0, ptr null, ptr null, ptr @int.list }
@text = private constant [4 x i8] c"%d\0A\00"
@size = global i32 64
@buffer = global [256 x i8] zeroinitializer, align 16

declare i32 @printf(ptr, ...) nounwind
declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)
declare i32 @_setjmp3(ptr, i32, ...) returns_twice
declare void @longjmp(ptr, i32)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)

define void @fail(i32 %value) {
  %object = alloca i32
  store i32 %value, ptr %object
  call x86_stdcallcc void @_CxxThrowException(ptr %object, ptr @int.info)
  unreachable
}

define void @show(ptr %place) {
  %value = load volatile i32, ptr %place
  call i32 (ptr, ...) @printf(ptr @text, i32 %value)
  ret void
}

define void @aligned_object() personality ptr @__CxxFrameHandler3 {
entry:
  %local = alloca i32
  %object = alloca i32, align 8
  store volatile i32 42, ptr %local
  invoke void @fail(i32 1) to label %never unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  invoke void @fail(i32 2) [ "funclet"(token %cleanup) ] to label %end unwind label %try
try:
  %switch = catchswitch within %cleanup [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr @int, i32 0, ptr %object]
  call void @show(ptr %object) [ "funclet"(token %caught) ]
  call void @show(ptr %local) [ "funclet"(token %caught) ]
  catchret from %caught to label %end
end:
  cleanupret from %cleanup unwind to caller
never:
  unreachable
}

define void @parents_level() personality ptr @__CxxFrameHandler3 {
entry:
  %size = load volatile i32, ptr @size
  %level = call ptr @llvm.stacksave.p0()
  %outer = alloca i8, i32 %size
  store volatile i8 1, ptr %outer
  invoke void @fail(i32 1) to label %never unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  %inner = alloca i8, i32 %size
  store volatile i8 1, ptr %inner
  invoke void @fail(i32 2) [ "funclet"(token %cleanup) ] to label %end unwind label %try
try:
  %switch = catchswitch within %cleanup [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %end
end:
  call void @llvm.stackrestore.p0(ptr %level)
  call void @show(ptr @size) [ "funclet"(token %cleanup) ]
  cleanupret from %cleanup unwind to caller
never:
  unreachable
}

define void @jumps_within() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @fail(i32 1) to label %never unwind label %drop
drop:
  %cleanup = cleanuppad within none []
  %returned = call i32 (ptr, i32, ...) @_setjmp3(ptr @buffer, i32 0) [ "funclet"(token %cleanup) ]
  call i32 (ptr, ...) @printf(ptr @text, i32 %returned) [ "funclet"(token %cleanup) ]
  %is_first = icmp eq i32 %returned, 0
  br i1 %is_first, label %jump, label %end
jump:
  call void @longjmp(ptr @buffer, i32 5) [ "funclet"(token %cleanup) ]
  unreachable
end:
  cleanupret from %cleanup unwind to caller
never:
  unreachable
}

define void @attempt(ptr %subject) personality ptr @__CxxFrameHandler3 {
  invoke void %subject() to label %done unwind label %try
try:
  %switch = catchswitch within none [label %catch] unwind to caller
catch:
  %caught = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %caught to label %done
done:
  ret void
}

define i32 @main() {
  call void @attempt(ptr @aligned_object)
  call void @attempt(ptr @parents_level)
  call void @attempt(ptr @jumps_within)
  ret i32 0
}
