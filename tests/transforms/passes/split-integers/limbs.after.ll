define void @f(ptr %p, ptr %q) {
entry:
  %0 = load i64, ptr %p, align 16
  %1 = getelementptr i8, ptr %p, i64 8
  %2 = load i64, ptr %1, align 8
  %3 = getelementptr i8, ptr %p, i64 16
  %4 = load i64, ptr %3, align 16
  %5 = load i64, ptr %q, align 16
  %6 = getelementptr i8, ptr %q, i64 8
  %7 = load i64, ptr %6, align 8
  %8 = getelementptr i8, ptr %q, i64 16
  %9 = load i64, ptr %8, align 16
  %10 = zext i64 %5 to i128
  %11 = zext i64 %0 to i128
  %12 = add i128 %10, %11
  %13 = trunc i128 %12 to i64
  %14 = lshr i128 %12, 64
  %15 = zext i64 %7 to i128
  %16 = zext i64 %2 to i128
  %17 = add i128 %15, %16
  %18 = add i128 %17, %14
  %19 = trunc i128 %18 to i64
  %20 = lshr i128 %18, 64
  %21 = zext i64 %9 to i128
  %22 = zext i64 %4 to i128
  %23 = add i128 %21, %22
  %24 = add i128 %23, %20
  %25 = trunc i128 %24 to i64
  %26 = lshr i128 %24, 64
  store i64 %13, ptr %p, align 16
  %27 = getelementptr i8, ptr %p, i64 8
  store i64 %19, ptr %27, align 8
  %28 = getelementptr i8, ptr %p, i64 16
  store i64 %25, ptr %28, align 16
  ret void
}
