; Dense, sparse, narrow and wide switches, with values on both sides of each case.
define i32 @dense(i32 %n) {
entry:
  switch i32 %n, label %done [ i32 -1, label %a  i32 0, label %b  i32 1, label %a  i32 3, label %c  i32 4, label %done ]
a:
  br label %b
b:
  %shared = phi i32 [ 10, %a ], [ 20, %entry ]
  br label %done
c:
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ 0, %entry ], [ %shared, %b ], [ 30, %c ]
  ret i32 %result
}

define i32 @narrow(i8 %n) {
entry:
  switch i8 %n, label %other [ i8 -128, label %a  i8 -2, label %b  i8 -1, label %a  i8 0, label %b  i8 127, label %a ]
a:
  ret i32 1
b:
  ret i32 2
other:
  ret i32 3
}

define i32 @wide(i64 %n) {
entry:
  switch i64 %n, label %other [ i64 0, label %a  i64 1, label %b  i64 2, label %a  i64 -8589934594, label %b ]
a:
  ret i32 4
b:
  ret i32 5
other:
  ret i32 6
}

define i32 @main() {
entry:
  br label %loop
loop:
  %n = phi i32 [ -3, %entry ], [ %next, %loop ]
  %first = call i32 @dense(i32 %n)
  call void @say(i32 %first)
  %byte = trunc i32 %n to i8
  %second = call i32 @narrow(i8 %byte)
  call void @say(i32 %second)
  %flipped = xor i8 %byte, -128
  %third = call i32 @narrow(i8 %flipped)
  call void @say(i32 %third)
  %long = sext i32 %n to i64
  %fourth = call i32 @wide(i64 %long)
  call void @say(i32 %fourth)
  %both_halves = mul i64 %long, 4294967297
  %fifth = call i32 @wide(i64 %both_halves)
  call void @say(i32 %fifth)
  %next = add i32 %n, 1
  %goes_on = icmp slt i32 %next, 7
  br i1 %goes_on, label %loop, label %done
done:
  ret i32 0
}
