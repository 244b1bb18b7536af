; Every integer operation at every width, on operands whose upper bits would show if they were left dirty.

define void @show1(i1 %n) {
  %signed = sext i1 %n to i64
  call void @say_long(i64 %signed)
  %unsigned = zext i1 %n to i64
  call void @say_long(i64 %unsigned)
  ret void
}

define void @width1(i64 %x, i64 %y) {
  %a = trunc i64 %x to i1
  %b = trunc i64 %y to i1
  %add = add i1 %a, %b
  call void @show1(i1 %add)
  %sub = sub i1 %a, %b
  call void @show1(i1 %sub)
  %mul = mul i1 %a, %b
  call void @show1(i1 %mul)
  %and = and i1 %a, %b
  call void @show1(i1 %and)
  %or = or i1 %a, %b
  call void @show1(i1 %or)
  %xor = xor i1 %a, %b
  call void @show1(i1 %xor)
  %eq = icmp eq i1 %mul, %b
  call void @show1(i1 %eq)
  %slt = icmp slt i1 %mul, %b
  call void @show1(i1 %slt)
  %ult = icmp ult i1 %mul, %b
  call void @show1(i1 %ult)
  %sge = icmp sge i1 %mul, %b
  call void @show1(i1 %sge)
  %ugt = icmp ugt i1 %mul, %b
  call void @show1(i1 %ugt)
  ret void
}

define void @show8(i8 %n) {
  %signed = sext i8 %n to i64
  call void @say_long(i64 %signed)
  %unsigned = zext i8 %n to i64
  call void @say_long(i64 %unsigned)
  ret void
}

define void @width8(i64 %x, i64 %y) {
  %a = trunc i64 %x to i8
  %b = trunc i64 %y to i8
  %add = add i8 %a, %b
  call void @show8(i8 %add)
  %sub = sub i8 %a, %b
  call void @show8(i8 %sub)
  %mul = mul i8 %a, %b
  call void @show8(i8 %mul)
  %and = and i8 %a, %b
  call void @show8(i8 %and)
  %or = or i8 %a, %b
  call void @show8(i8 %or)
  %xor = xor i8 %a, %b
  call void @show8(i8 %xor)
  %sdiv = sdiv i8 %a, %b
  call void @show8(i8 %sdiv)
  %udiv = udiv i8 %a, %b
  call void @show8(i8 %udiv)
  %srem = srem i8 %a, %b
  call void @show8(i8 %srem)
  %urem = urem i8 %a, %b
  call void @show8(i8 %urem)
  %shl = shl i8 %add, 3
  call void @show8(i8 %shl)
  %lshr = lshr i8 %add, 3
  call void @show8(i8 %lshr)
  %ashr = ashr i8 %add, 3
  call void @show8(i8 %ashr)
  %eq = icmp eq i8 %mul, %b
  call void @show1(i1 %eq)
  %slt = icmp slt i8 %mul, %b
  call void @show1(i1 %slt)
  %ult = icmp ult i8 %mul, %b
  call void @show1(i1 %ult)
  %sge = icmp sge i8 %mul, %b
  call void @show1(i1 %sge)
  %ugt = icmp ugt i8 %mul, %b
  call void @show1(i1 %ugt)
  ret void
}

define void @show16(i16 %n) {
  %signed = sext i16 %n to i64
  call void @say_long(i64 %signed)
  %unsigned = zext i16 %n to i64
  call void @say_long(i64 %unsigned)
  ret void
}

define void @width16(i64 %x, i64 %y) {
  %a = trunc i64 %x to i16
  %b = trunc i64 %y to i16
  %add = add i16 %a, %b
  call void @show16(i16 %add)
  %sub = sub i16 %a, %b
  call void @show16(i16 %sub)
  %mul = mul i16 %a, %b
  call void @show16(i16 %mul)
  %and = and i16 %a, %b
  call void @show16(i16 %and)
  %or = or i16 %a, %b
  call void @show16(i16 %or)
  %xor = xor i16 %a, %b
  call void @show16(i16 %xor)
  %sdiv = sdiv i16 %a, %b
  call void @show16(i16 %sdiv)
  %udiv = udiv i16 %a, %b
  call void @show16(i16 %udiv)
  %srem = srem i16 %a, %b
  call void @show16(i16 %srem)
  %urem = urem i16 %a, %b
  call void @show16(i16 %urem)
  %shl = shl i16 %add, 3
  call void @show16(i16 %shl)
  %lshr = lshr i16 %add, 3
  call void @show16(i16 %lshr)
  %ashr = ashr i16 %add, 3
  call void @show16(i16 %ashr)
  %eq = icmp eq i16 %mul, %b
  call void @show1(i1 %eq)
  %slt = icmp slt i16 %mul, %b
  call void @show1(i1 %slt)
  %ult = icmp ult i16 %mul, %b
  call void @show1(i1 %ult)
  %sge = icmp sge i16 %mul, %b
  call void @show1(i1 %sge)
  %ugt = icmp ugt i16 %mul, %b
  call void @show1(i1 %ugt)
  ret void
}

define void @show32(i32 %n) {
  %signed = sext i32 %n to i64
  call void @say_long(i64 %signed)
  %unsigned = zext i32 %n to i64
  call void @say_long(i64 %unsigned)
  ret void
}

define void @width32(i64 %x, i64 %y) {
  %a = trunc i64 %x to i32
  %b = trunc i64 %y to i32
  %add = add i32 %a, %b
  call void @show32(i32 %add)
  %sub = sub i32 %a, %b
  call void @show32(i32 %sub)
  %mul = mul i32 %a, %b
  call void @show32(i32 %mul)
  %and = and i32 %a, %b
  call void @show32(i32 %and)
  %or = or i32 %a, %b
  call void @show32(i32 %or)
  %xor = xor i32 %a, %b
  call void @show32(i32 %xor)
  %sdiv = sdiv i32 %a, %b
  call void @show32(i32 %sdiv)
  %udiv = udiv i32 %a, %b
  call void @show32(i32 %udiv)
  %srem = srem i32 %a, %b
  call void @show32(i32 %srem)
  %urem = urem i32 %a, %b
  call void @show32(i32 %urem)
  %shl = shl i32 %add, 3
  call void @show32(i32 %shl)
  %lshr = lshr i32 %add, 3
  call void @show32(i32 %lshr)
  %ashr = ashr i32 %add, 3
  call void @show32(i32 %ashr)
  %eq = icmp eq i32 %mul, %b
  call void @show1(i1 %eq)
  %slt = icmp slt i32 %mul, %b
  call void @show1(i1 %slt)
  %ult = icmp ult i32 %mul, %b
  call void @show1(i1 %ult)
  %sge = icmp sge i32 %mul, %b
  call void @show1(i1 %sge)
  %ugt = icmp ugt i32 %mul, %b
  call void @show1(i1 %ugt)
  ret void
}

define void @show64(i64 %n) {
  call void @say_long(i64 %n)
  ret void
}

define void @width64(i64 %x, i64 %y) {
  %add = add i64 %x, %y
  call void @show64(i64 %add)
  %sub = sub i64 %x, %y
  call void @show64(i64 %sub)
  %mul = mul i64 %x, %y
  call void @show64(i64 %mul)
  %and = and i64 %x, %y
  call void @show64(i64 %and)
  %or = or i64 %x, %y
  call void @show64(i64 %or)
  %xor = xor i64 %x, %y
  call void @show64(i64 %xor)
  %sdiv = sdiv i64 %x, %y
  call void @show64(i64 %sdiv)
  %udiv = udiv i64 %x, %y
  call void @show64(i64 %udiv)
  %srem = srem i64 %x, %y
  call void @show64(i64 %srem)
  %urem = urem i64 %x, %y
  call void @show64(i64 %urem)
  %shl = shl i64 %add, 3
  call void @show64(i64 %shl)
  %lshr = lshr i64 %add, 3
  call void @show64(i64 %lshr)
  %ashr = ashr i64 %add, 3
  call void @show64(i64 %ashr)
  %eq = icmp eq i64 %mul, %y
  call void @show1(i1 %eq)
  %slt = icmp slt i64 %mul, %y
  call void @show1(i1 %slt)
  %ult = icmp ult i64 %mul, %y
  call void @show1(i1 %ult)
  %sge = icmp sge i64 %mul, %y
  call void @show1(i1 %sge)
  %ugt = icmp ugt i64 %mul, %y
  call void @show1(i1 %ugt)
  ret void
}

define void @widths(i64 %x, i64 %y) {
  call void @width1(i64 %x, i64 %y)
  call void @width8(i64 %x, i64 %y)
  call void @width16(i64 %x, i64 %y)
  call void @width32(i64 %x, i64 %y)
  call void @width64(i64 %x, i64 %y)
  ret void
}

define i32 @main() {
  call void @widths(i64 -81985529216486895, i64 1311768467463790323)
  call void @widths(i64 9223372036854775807, i64 -3)
  call void @widths(i64 2147516544, i64 127)
  call void @widths(i64 1, i64 -1)
  ret i32 0
}
