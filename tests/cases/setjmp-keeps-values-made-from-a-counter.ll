; A sum, a shift, an address, a comparison and a truncation are made from the counter before setjmp.
; The loop then goes on, with so many values alive that the counter is spilled.
target triple = "x86_64-pc-windows-msvc"

@text = private constant [16 x i8] c"%d %d %d %d %d\0A\00"
@buffer = global [256 x i8] zeroinitializer, align 16
@table = global [8 x i32] [i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17]
@is_first = global i32 1
@many = global [16 x i64] zeroinitializer

declare i32 @printf(ptr, ...) nounwind
declare i32 @_setjmp(ptr, ptr) returns_twice
declare void @longjmp(ptr, i32)
declare ptr @llvm.frameaddress.p0(i32)

define i32 @main() {
entry:
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %rest]
  %at = phi ptr [@table, %entry], [%further, %rest]
  %flag = load volatile i32, ptr @is_first
  %marks = icmp eq i32 %flag, 1
  br i1 %marks, label %mark, label %rest
mark:
  %sum = add i64 %i, 2
  %shifted = shl i64 %i, 1
  %beside = getelementptr i8, ptr %at, i64 4
  %is_zero = icmp eq i64 %i, 0
  %short = trunc i64 %i to i32
  store volatile i32 0, ptr @is_first
  %again = call i32 @_setjmp(ptr @buffer, ptr %frame)
  %is_direct = icmp eq i32 %again, 0
  br i1 %is_direct, label %rest, label %back
rest:
  %all = load volatile [16 x i64], ptr @many
  store volatile [16 x i64] %all, ptr @many
  %next = add i64 %i, 1
  %further = getelementptr i8, ptr %at, i64 4
  %is_done = icmp eq i64 %next, 4
  br i1 %is_done, label %jump, label %loop
jump:
  call void @longjmp(ptr @buffer, i32 1)
  unreachable
back:
  %by_sum = getelementptr i32, ptr @table, i64 %sum
  %a = load i32, ptr %by_sum
  %by_shift = getelementptr i32, ptr @table, i64 %shifted
  %b = load i32, ptr %by_shift
  %c = load i32, ptr %beside
  %d = select i1 %is_zero, i32 1, i32 2
  call i32 (ptr, ...) @printf(ptr @text, i32 %a, i32 %b, i32 %c, i32 %d, i32 %short)
  ret i32 0
}
