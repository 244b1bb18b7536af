; Landing-pad form, x64: the copy constructor of a catch runs at begincatch, after the pad's cleanup.
; That cleanup holds a try, though the pad is entered only for its clause.
target triple = "x86_64-pc-windows-msvc"

@"??_7type_info@@6B@" = external constant ptr
@__ImageBase = external constant i8
@type = internal global { ptr, ptr, [8 x i8] } { ptr @"??_7type_info@@6B@", ptr null, [8 x i8] c".?AUE@@\00" }
@catchable = private constant [7 x i32] [i32 0, i32 trunc (i64 sub (i64 ptrtoint (ptr @type to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0, i32 -1, i32 0, i32 4, i32 trunc (i64 sub (i64 ptrtoint (ptr @copy to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@catchables = private constant [2 x i32] [i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@info = private constant [4 x i32] [i32 0, i32 trunc (i64 sub (i64 ptrtoint (ptr @destroy to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), i32 0, i32 trunc (i64 sub (i64 ptrtoint (ptr @catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32)]
@copy.text = private constant [9 x i8] c"copy %d\0A\00"
@destroy.text = private constant [12 x i8] c"destroy %d\0A\00"
@cleanup.text = private constant [9 x i8] c"cleanup\0A\00"
@caught.text = private constant [11 x i8] c"caught %d\0A\00"

declare i32 @printf(ptr, ...) nounwind
declare void @_CxxThrowException(ptr, ptr)
declare i32 @__CxxFrameHandler3(...)
declare void @llvm.eh.begincatch(ptr, ptr)
declare void @llvm.eh.endcatch()

define internal void @copy(ptr %to, ptr %from) {
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  call i32 (ptr, ...) @printf(ptr @copy.text, i32 %value)
  ret void
}

define internal void @destroy(ptr %object) {
  %value = load i32, ptr %object
  call i32 (ptr, ...) @printf(ptr @destroy.text, i32 %value)
  ret void
}

define internal void @throw(i32 %value) {
  %object = alloca i32
  store i32 %value, ptr %object
  call void @_CxxThrowException(ptr %object, ptr @info)
  unreachable
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %object = alloca i32
  invoke void @throw(i32 1) to label %done unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr @type
  call i32 (ptr, ...) @printf(ptr @cleanup.text)
  invoke void @throw(i32 2) to label %catch unwind label %inner
inner:
  landingpad { ptr, i32 } catch ptr null
  call void @llvm.eh.begincatch(ptr null, ptr null)
  call void @llvm.eh.endcatch()
  br label %catch
catch:
  call void @llvm.eh.begincatch(ptr null, ptr %object)
  %value = load i32, ptr %object
  call i32 (ptr, ...) @printf(ptr @caught.text, i32 %value)
  call void @llvm.eh.endcatch()
  br label %done
done:
  ret i32 0
}
