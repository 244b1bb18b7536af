; Two cleanups in a chain, and a value that reaches them through a phi. In C++ under /EHa:
;
;     try {
;         Outer outer; step(1);                // ~Outer prints how far the program got
;         Inner inner; step(2);                // step(2) raises a structured exception
;     } catch (...) { puts("caught"); }
;
; A structured exception needs no type records, so this file serves both targets.

@inner.text = private constant [14 x i8] c"inner cleanup\00"
@outer.text = private constant [26 x i8] c"outer cleanup at step %d\0A\00"
@caught.text = private constant [7 x i8] c"caught\00"

declare dllimport x86_stdcallcc void @RaiseException(i32, i32, i32, ptr)
declare i32 @__CxxFrameHandler3(...)
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)

define internal void @step(i32 %number) {
entry:
  %fails = icmp eq i32 %number, 2
  br i1 %fails, label %raise, label %done

raise:
  call x86_stdcallcc void @RaiseException(i32 1, i32 0, i32 0, ptr null)
  br label %done

done:
  ret void
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
first:                                  ; each invoke names the innermost thing to undo
  invoke void @step(i32 1) to label %second unwind label %outer

second:
  invoke void @step(i32 2) to label %done unwind label %inner

inner:                                  ; and each cleanup names the next
  %inner.pad = cleanuppad within none []
  call i32 @puts(ptr @inner.text) [ "funclet"(token %inner.pad) ]
  cleanupret from %inner.pad unwind label %outer

outer:                                  ; no register survives unwinding: this phi becomes a stack slot
  %reached = phi i32 [ 1, %first ], [ 2, %inner ]
  %outer.pad = cleanuppad within none []
  call i32 (ptr, ...) @printf(ptr @outer.text, i32 %reached) [ "funclet"(token %outer.pad) ]
  cleanupret from %outer.pad unwind label %dispatch

dispatch:
  %try = catchswitch within none [label %catch] unwind to caller

catch:                                  ; any type, no adjectives, no catch object
  %catch.pad = catchpad within %try [ptr null, i32 0, ptr null]
  call i32 @puts(ptr @caught.text) [ "funclet"(token %catch.pad) ]
  catchret from %catch.pad to label %done

done:
  ret i32 0
}

; Lets structured exceptions run cleanups and enter catch (...), as /EHa does.
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"eh-asynch", i32 1}
