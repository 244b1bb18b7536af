; Pointers to functions: in data, as arguments, to an import, to a variadic one, and to one that throws.
@table = internal global [4 x ptr] [ptr @twice, ptr @puts, ptr @printf, ptr @throw]
@text = private constant [6 x i8] c"hello\00"

define internal i64 @twice(i64 %n) {
  %result = add i64 %n, %n
  ret i64 %result
}

define ptr @entry_at(i32 %index) {
  %at = getelementptr ptr, ptr @table, i32 %index
  %function = load ptr, ptr %at
  ret ptr %function
}

define i32 @main() personality ptr @__CxxFrameHandler3 {
entry:
  %slot = alloca i32
  %first = call ptr @entry_at(i32 0)
  %doubled = call i64 %first(i64 3000000000)
  call void @say_long(i64 %doubled)
  %is_same = icmp eq ptr %first, @twice
  %is_set = icmp ne ptr %first, null
  %is_right = and i1 %is_same, %is_set
  %verdict = zext i1 %is_right to i32
  call void @say(i32 %verdict)
  %second = call ptr @entry_at(i32 1)
  call i32 %second(ptr @text)
  %third = call ptr @entry_at(i32 2)
  call i32 (ptr, ...) %third(ptr @as_double, double 2.5)
  %fourth = call ptr @entry_at(i32 3)
  invoke void %fourth(i32 7, ptr @int.info) to label %done unwind label %dispatch
dispatch:
  %try = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %try [ptr @int, i32 0, ptr %slot]
  %caught = load i32, ptr %slot
  %negated = sub i32 0, %caught
  call void @say(i32 %negated) [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret i32 0
}
