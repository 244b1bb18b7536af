; A filter that reads a variable of its parent. In C it would be:
;
;     int wanted = 42;
;     __try { RaiseException(42, 0, 0, 0); }
;     __except (GetExceptionCode() == wanted) { printf("handled %d\n", GetExceptionCode()); }
;
; The personality, and the way a filter gets its arguments, are those of x64.
target triple = "x86_64-pc-windows-msvc"

@handled.text = private constant [12 x i8] c"handled %d\0A\00"

declare dllimport void @RaiseException(i32, i32, i32, ptr)
declare i32 @__C_specific_handler(...)
declare i32 @printf(ptr, ...)
declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
declare ptr @llvm.eh.recoverfp(ptr, ptr)
declare i32 @llvm.eh.exceptioncode(token)

define i32 @main() personality ptr @__C_specific_handler {
entry:
  %wanted = alloca i32
  call void (...) @llvm.localescape(ptr %wanted)  ; publishes its place in the frame as number 0
  store i32 42, ptr %wanted
  invoke void @RaiseException(i32 42, i32 0, i32 0, ptr null) to label %done unwind label %dispatch

dispatch:
  %try = catchswitch within none [label %except] unwind to caller

except:                                 ; an __except block is no funclet, so the pad is left at once
  %pad = catchpad within %try [ptr @filter]
  catchret from %pad to label %handler

handler:
  %code = call i32 @llvm.eh.exceptioncode(token %pad)
  call i32 (ptr, ...) @printf(ptr @handled.text, i32 %code)
  br label %done

done:
  ret i32 0
}

; The runtime calls this during its search, before anything is unwound.
define internal i32 @filter(ptr %exception.pointers, ptr %establisher) {
entry:
  %frame = call ptr @llvm.eh.recoverfp(ptr @main, ptr %establisher)
  %wanted.slot = call ptr @llvm.localrecover(ptr @main, ptr %frame, i32 0)
  %wanted = load i32, ptr %wanted.slot
  %record = load ptr, ptr %exception.pointers
  %code = load i32, ptr %record         ; the first field of an EXCEPTION_RECORD
  %matches = icmp eq i32 %code, %wanted
  %verdict = zext i1 %matches to i32
  ret i32 %verdict
}
