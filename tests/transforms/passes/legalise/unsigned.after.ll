target triple = "x86_64-pc-windows-msvc"

define double @f(i64 %n) {
entry:
  %0 = icmp slt i64 %n, 0
  %1 = and i64 %n, 1
  %2 = lshr i64 %n, 1
  %3 = or i64 %2, %1
  %4 = select i1 %0, i64 %3, i64 %n
  %5 = sitofp i64 %4 to double
  %6 = fadd double %5, %5
  %7 = select i1 %0, double %6, double %5
  ret double %7
}

define i32 @g(double %real) {
entry:
  %0 = fptosi double %real to i64
  %1 = trunc i64 %0 to i32
  ret i32 %1
}
