; Rust divides a u128 by 10^16 with the high part of a product of 256 bits.
@dividend = global i128 -113427455640312821154458202477256058141
@format = private constant [14 x i8] c"%llx %016llx\0A\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
  %dividend = load volatile i128, ptr @dividend
  %wide = zext i128 %dividend to i256
  %product = mul i256 %wide, 76624777043294442917917351357515459181
  %quotient = lshr i256 %product, 179
  %low = trunc i256 %quotient to i64
  %rest = lshr i256 %quotient, 64
  %high = trunc i256 %rest to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low)
  ret i32 0
}
