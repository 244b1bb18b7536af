; A throw, a cleanup and a catch, written by hand. In C++ it would be:
;
;     void risky() { Guard guard; throw 42; }          // ~Guard prints "cleanup"
;     int main() {
;         try { risky(); } catch (int value) { printf("caught %d\n", value); }
;         puts("done");
;     }
target triple = "x86_64-pc-windows-msvc"

@cleanup.text = private constant [8 x i8] c"cleanup\00"
@caught.text = private constant [11 x i8] c"caught %d\0A\00"
@done.text = private constant [5 x i8] c"done\00"

; The runtime matches a throw with a catch by the name in a type descriptor; ".H" is `int`.
@"??_7type_info@@6B@" = external constant ptr
@int.type = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }

; A throw lists the types that can catch it. On x64 these records hold offsets from the image base.
@__ImageBase = external constant i8

; A scalar, its descriptor, three words that locate a base class, its size, no copy constructor.
@int.catchable = internal constant [7 x i32] [
  i32 1,
  i32 trunc (i64 sub (i64 ptrtoint (ptr @int.type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32),
  i32 0, i32 -1, i32 0,
  i32 4,
  i32 0
]

; A count, then the types.
@int.catchables = internal constant [2 x i32] [
  i32 1,
  i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)
]

; No qualifiers, no destructor, an unused word, the list.
@int.throw_info = internal constant [4 x i32] [
  i32 0, i32 0, i32 0,
  i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)
]

declare void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define internal void @risky() personality ptr @__CxxFrameHandler3 {
entry:
  %thrown = alloca i32
  store i32 42, ptr %thrown
  invoke void @_CxxThrowException(ptr %thrown, ptr @int.throw_info)
      to label %never unwind label %cleanup

never:
  unreachable

cleanup:                                ; becomes a funclet, which the runtime calls while unwinding
  %pad = cleanuppad within none []
  call i32 @puts(ptr @cleanup.text) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  invoke void @risky() to label %done unwind label %dispatch

dispatch:                               ; becomes a row of the try table, and no code
  %try = catchswitch within none [label %catch] unwind to caller

catch:                                  ; the runtime copies the exception to %slot, then calls this
  %pad = catchpad within %try [ptr @int.type, i32 0, ptr %slot]
  %value = load i32, ptr %slot
  call i32 (ptr, ...) @printf(ptr @caught.text, i32 %value) [ "funclet"(token %pad) ]
  catchret from %pad to label %done

done:
  call i32 @puts(ptr @done.text)
  ret i32 0
}
