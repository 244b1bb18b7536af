; Two blocks each enter one loop at several places, while more values are live than fit registers.
; The stores to @s only put the second of them across a boundary in the sets of live positions.
target triple = "x86_64-pc-windows-msvc"
@k = global [16 x i32] [i32 100, i32 101, i32 102, i32 103, i32 104, i32 105, i32 106, i32 107, i32 108, i32 109, i32 110, i32 111, i32 112, i32 113, i32 114, i32 115]
@v = global [16 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16]
@n = global i32 5
@s = global i32 0
define void @ext() noinline {
  store volatile i32 0, ptr @s
  ret void
}
define i32 @f(i32 %sel, i1 %q) noinline {
entry:
  %k0 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 0)
  %k1 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 1)
  %k2 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 2)
  %k3 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 3)
  %k4 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 4)
  %k5 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 5)
  %k6 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 6)
  %k7 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 7)
  %k8 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 8)
  %k9 = load volatile i32, ptr getelementptr (i32, ptr @k, i32 9)
  call void @ext()
  br i1 %q, label %Q, label %P
Q:
  %w = load volatile i1, ptr @q
  br i1 %w, label %B, label %A
P:
  %v0 = load volatile i32, ptr getelementptr (i32, ptr @v, i32 0)
  %v1 = load volatile i32, ptr getelementptr (i32, ptr @v, i32 1)
  %v2 = load volatile i32, ptr getelementptr (i32, ptr @v, i32 2)
  %v3 = load volatile i32, ptr getelementptr (i32, ptr @v, i32 3)
  %v4 = load volatile i32, ptr getelementptr (i32, ptr @v, i32 4)
  %v5 = load volatile i32, ptr getelementptr (i32, ptr @v, i32 5)
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  switch i32 %sel, label %X [ i32 0, label %A i32 1, label %B i32 2, label %C i32 3, label %Y i32 4, label %A i32 5, label %B i32 6, label %C i32 7, label %Y i32 8, label %A i32 9, label %B i32 10, label %C i32 11, label %Y ]
A:
  store volatile i32 %k0, ptr @s
  store volatile i32 %k1, ptr @s
  store volatile i32 %k2, ptr @s
  store volatile i32 %k3, ptr @s
  store volatile i32 %k4, ptr @s
  store volatile i32 %k5, ptr @s
  store volatile i32 %k6, ptr @s
  store volatile i32 %k7, ptr @s
  store volatile i32 %k8, ptr @s
  store volatile i32 %k9, ptr @s
  br label %B
B:
  store volatile i32 %k0, ptr @s
  store volatile i32 %k1, ptr @s
  store volatile i32 %k2, ptr @s
  store volatile i32 %k3, ptr @s
  store volatile i32 %k4, ptr @s
  store volatile i32 %k5, ptr @s
  store volatile i32 %k6, ptr @s
  store volatile i32 %k7, ptr @s
  store volatile i32 %k8, ptr @s
  store volatile i32 %k9, ptr @s
  br label %C
C:
  store volatile i32 %k0, ptr @s
  store volatile i32 %k1, ptr @s
  store volatile i32 %k2, ptr @s
  store volatile i32 %k3, ptr @s
  store volatile i32 %k4, ptr @s
  store volatile i32 %k5, ptr @s
  store volatile i32 %k6, ptr @s
  store volatile i32 %k7, ptr @s
  store volatile i32 %k8, ptr @s
  store volatile i32 %k9, ptr @s
  %c = load volatile i32, ptr @n
  %d = sub i32 %c, 1
  store volatile i32 %d, ptr @n
  %z = icmp sgt i32 %d, 0
  br i1 %z, label %A, label %E
E:
  ret i32 0
X:
  ret i32 -1
Y:
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  store volatile i32 2, ptr @s
  %t0 = add i32 0, %v0
  %t1 = add i32 %t0, %v1
  %t2 = add i32 %t1, %v2
  %t3 = add i32 %t2, %v3
  %t4 = add i32 %t3, %v4
  %t5 = add i32 %t4, %v5
  ret i32 %t5
}
@q = global i1 false
@format = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...) nounwind
define i32 @main() {
  %selector = load volatile i32, ptr getelementptr (i32, ptr @v, i32 2)
  %other.way = load volatile i1, ptr @q
  %sum = call i32 @f(i32 %selector, i1 %other.way)
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum)
  ret i32 0
}
