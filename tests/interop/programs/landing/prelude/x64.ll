; Throw information, and filters that take one exception code each, for x64.
target triple = "x86_64-pc-windows-msvc"

@__ImageBase = external constant i8
@int.catchable = private constant { i32, i32, [5 x i32] } { i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0] }
@int.catchables = private constant { i32, i32 } { i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@int.info = private constant { [3 x i32], i32 } { [3 x i32] zeroinitializer, i32 trunc (i64 sub (i64 ptrtoint (ptr @int.catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@unsigned.catchable = private constant { i32, i32, [5 x i32] } { i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @unsigned to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0] }
@unsigned.catchables = private constant { i32, i32 } { i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @unsigned.catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@unsigned.info = private constant { [3 x i32], i32 } { [3 x i32] zeroinitializer, i32 trunc (i64 sub (i64 ptrtoint (ptr @unsigned.catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@long.catchable = private constant { i32, i32, [5 x i32] } { i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @long to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32), [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0] }
@long.catchables = private constant { i32, i32 } { i32 1, i32 trunc (i64 sub (i64 ptrtoint (ptr @long.catchable to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }
@long.info = private constant { [3 x i32], i32 } { [3 x i32] zeroinitializer, i32 trunc (i64 sub (i64 ptrtoint (ptr @long.catchables to i64), i64 ptrtoint (ptr @__ImageBase to i64)) to i32) }

define i32 @filter.1(ptr %pointers, ptr %frame) {
  %verdict = call i32 @has.code(ptr %pointers, i32 1)
  ret i32 %verdict
}

define i32 @filter.2(ptr %pointers, ptr %frame) {
  %verdict = call i32 @has.code(ptr %pointers, i32 2)
  ret i32 %verdict
}
