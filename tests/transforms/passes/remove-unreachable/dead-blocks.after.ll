define i32 @f() {
entry:
  br label %join
join:
  %x = phi i32 [ 1, %entry ]
  ret i32 %x
}
