; Throw information, and filters that take one exception code each, for x86.
target triple = "i686-pc-windows-msvc"

@int.catchable = private constant { i32, ptr, [5 x i32] } { i32 1, ptr @int, [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0] }
@int.catchables = private constant { i32, ptr } { i32 1, ptr @int.catchable }
@int.info = private constant { [3 x i32], ptr } { [3 x i32] zeroinitializer, ptr @int.catchables }
@unsigned.catchable = private constant { i32, ptr, [5 x i32] } { i32 1, ptr @unsigned, [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0] }
@unsigned.catchables = private constant { i32, ptr } { i32 1, ptr @unsigned.catchable }
@unsigned.info = private constant { [3 x i32], ptr } { [3 x i32] zeroinitializer, ptr @unsigned.catchables }
@long.catchable = private constant { i32, ptr, [5 x i32] } { i32 1, ptr @long, [5 x i32] [i32 0, i32 -1, i32 0, i32 4, i32 0] }
@long.catchables = private constant { i32, ptr } { i32 1, ptr @long.catchable }
@long.info = private constant { [3 x i32], ptr } { [3 x i32] zeroinitializer, ptr @long.catchables }

define i32 @filter.1() {
  %frame = call ptr @llvm.frameaddress.p0(i32 1)
  %place = getelementptr i8, ptr %frame, i32 -20
  %pointers = load ptr, ptr %place
  %verdict = call i32 @has.code(ptr %pointers, i32 1)
  ret i32 %verdict
}

define i32 @filter.2() {
  %frame = call ptr @llvm.frameaddress.p0(i32 1)
  %place = getelementptr i8, ptr %frame, i32 -20
  %pointers = load ptr, ptr %place
  %verdict = call i32 @has.code(ptr %pointers, i32 2)
  ret i32 %verdict
}
