; Each paragraph is a module that breaks one rule of calls, on the line that says so.

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void %p(token none) ; error: a parameter whose type has no size
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = call token %p() ; error: a result whose type has no size
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void %p(ptr zeroext %p) ; error: zeroext or signext
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void %p(i32 byval(i32) 0) ; error: needs a pointer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void %p(ptr inreg byval(i32) %p) ; error: inreg together with byval
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void %p(ptr inalloca(i32) %p, i32 0) ; error: other than the last
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void %p(ptr sret(i32) %p, ptr sret(i32) %p) ; error: sret only once
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void %p(i32 0, i32 0, ptr sret(i32) %p) ; error: its first or second parameter
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = call i32 %p(ptr sret(i32) %p) ; error: must return void
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call fastcc void (...) %p() ; error: both variadic and fastcc
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = alloca i32
  call void %p(ptr inalloca(i32) %x) ; error: must come from `alloca inalloca`
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  musttail call void %p(i32 0, i1 0, ptr null, double 0.0) ; error: followed by a ret
  unreachable
}

define i32 @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = musttail call i32 %p(i32 0, i1 0, ptr null, double 0.0) ; error: a ret of its result
  ret i32 0
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  musttail call void %p(i32 0) ; error: the signature of its caller
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  musttail call void %p(i32 0, i1 0, ptr byval(i8) %p, double 0.0) ; error: the signature of its caller
  ret void
}

declare i32 @llvm.smin.i32(i32, i64) ; error: does not have the signature of that intrinsic

declare void @llvm.assume() ; error: does not have the signature

declare void @llvm.trap(i32) ; error: does not have the signature

declare { i32, i8 } @llvm.umul.with.overflow.i32(i32, i32) ; error: does not have the signature

declare i8 @llvm.bswap.i8(i8) ; error: an even number of bytes

define void @llvm.trap() { ; error: cannot be defined
  ret void
}

declare void @llvm.trap()
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void @llvm.trap(i32 0) ; error: the signature that it is declared with
  ret void
}

declare void @llvm.trap()
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  store ptr @llvm.trap, ptr %p ; error: has no address
  ret void
}

declare void @llvm.trap()
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  store { ptr } { ptr @llvm.trap }, ptr %p ; error: has no address
  ret void
}

declare void @llvm.trap()
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
  musttail call void @llvm.trap() ; error: musttail
  ret void
}

declare void @llvm.trap()
declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
  invoke void @llvm.trap() to label %a unwind label %b ; error: cannot be invoked
a: ret void
b: %t = cleanuppad within none []
  unreachable
}

declare i32 @llvm.abs.i32(i32, i1)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = call i32 @llvm.abs.i32(i32 0, i1 %c) ; error: an integer constant
  ret void
}

declare ptr @llvm.frameaddress.p0(i32)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = call ptr @llvm.frameaddress.p0(i32 %i) ; error: an integer constant
  ret void
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 1, i1 %c) ; error: an integer constant
  ret void
}

declare void @llvm.lifetime.end.p0(i32)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void @llvm.lifetime.end.p0(i32 0) ; error: needs a pointer
  ret void
}

declare void @llvm.va_start.p0(ptr)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void @llvm.va_start.p0(ptr %p) ; error: needs a variadic function
  ret void
}

declare void @llvm.localescape(...)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void (...) @llvm.localescape(ptr %p) ; error: only static allocas
  ret void
}

declare void @llvm.localescape(...)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  call void (...) @llvm.localescape()
  call void (...) @llvm.localescape() ; error: only once
  ret void
}

declare void @llvm.localescape(...)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  br label %a
a: call void (...) @llvm.localescape() ; error: in the entry block
  ret void
}

declare ptr @llvm.localrecover(ptr, ptr, i32)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = call ptr @llvm.localrecover(ptr %p, ptr %p, i32 0) ; error: a function that this module defines
  ret void
}

declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %a = alloca i8
  call void (...) @llvm.localescape(ptr %a)
  %x = call ptr @llvm.localrecover(ptr @f, ptr %p, i32 1) ; error: the constant index of an alloca
  ret void
}

declare i32 @llvm.eh.exceptioncode(token)
define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = call i32 @llvm.eh.exceptioncode(token none) ; error: the token of a catchpad
  ret void
}

declare i32 @llvm.eh.exceptioncode(token)
declare i32 @__CxxFrameHandler3(...)
define void @f(ptr %g) personality ptr @__CxxFrameHandler3 {
  invoke void %g() to label %a unwind label %try
a: ret void
try: %s = catchswitch within none [label %h] unwind to caller
h: %t = catchpad within %s [ptr null, i32 64, ptr null]
  %x = call i32 @llvm.eh.exceptioncode(token %t) ; error: needs an SEH personality
  unreachable
}
