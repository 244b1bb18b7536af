; What every program here may use. `main` calls its @test with 0, 1, 2 and 3, and prints a line for
; each: what it said, then "-> RESULT" or "escapes".
@"??_7type_info@@6B@" = external constant ptr
@int = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".H\00" }
@unsigned = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".I\00" }
@long = internal global { ptr, ptr, [3 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [3 x i8] c".J\00" }
@throw.infos = private constant [4 x ptr] [ptr null, ptr @int.info, ptr @unsigned.info, ptr @long.info]
@number.text = private constant [4 x i8] c"%d \00"
@result.text = private constant [7 x i8] c"-> %d\0A\00"
@escapes.text = private constant [9 x i8] c"escapes\0A\00"

declare i32 @printf(ptr, ...)
declare void @exit(i32)
declare x86_stdcallcc void @_CxxThrowException(ptr, ptr)
declare dllimport x86_stdcallcc void @RaiseException(i32, i32, i32, ptr)
declare i32 @__CxxFrameHandler3(...)
declare i32 @SEH(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()
declare void @llvm.localescape(...)
declare ptr @llvm.localrecover(ptr, ptr, i32)
declare ptr @llvm.localaddress()
declare ptr @llvm.frameaddress.p0(i32)

define i32 @say(i32 %number) nounwind {
  call i32 (ptr, ...) @printf(ptr @number.text, i32 %number)
  ret i32 %number
}

; 0 throws nothing, 1 the int 100, 2 the unsigned 200, and 3 the long 300.
define void @throw(i32 %kind) {
  %object = alloca i32
  %is.quiet = icmp eq i32 %kind, 0
  br i1 %is.quiet, label %done, label %throw
throw:
  %value = mul i32 %kind, 100
  store i32 %value, ptr %object
  %place = getelementptr ptr, ptr @throw.infos, i32 %kind
  %info = load ptr, ptr %place
  call x86_stdcallcc void @_CxxThrowException(ptr %object, ptr %info)
  unreachable
done:
  ret void
}

; Raises a structured exception, unless the code is 0.
define void @raise(i32 %code) {
  %is.quiet = icmp eq i32 %code, 0
  br i1 %is.quiet, label %done, label %raise
raise:
  call x86_stdcallcc void @RaiseException(i32 %code, i32 0, i32 0, ptr null)
  br label %done
done:
  ret void
}

define i32 @has.code(ptr %pointers, i32 %wanted) {
  %record = load ptr, ptr %pointers
  %code = load i32, ptr %record
  %matches = icmp eq i32 %code, %wanted
  %verdict = zext i1 %matches to i32
  ret i32 %verdict
}

define void @try.cxx(i32 %kind) personality ptr @__CxxFrameHandler3 {
  %result = invoke i32 @test(i32 %kind) to label %returned unwind label %dispatch
returned:
  call i32 (ptr, ...) @printf(ptr @result.text, i32 %result)
  ret void
dispatch:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %pad to label %escaped
escaped:
  call i32 (ptr, ...) @printf(ptr @escapes.text)
  ret void
}

define void @try(i32 %kind) personality ptr @SEH {
  invoke void @try.cxx(i32 %kind) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %pad = catchpad within %switch [ptr null]
  catchret from %pad to label %escaped
escaped:
  call i32 (ptr, ...) @printf(ptr @escapes.text)
  br label %done
done:
  ret void
}

define i32 @main() {
  call void @try(i32 0)
  call void @try(i32 1)
  call void @try(i32 2)
  call void @try(i32 3)
  ret i32 0
}
