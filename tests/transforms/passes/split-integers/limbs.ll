; passes: split-integers
; A sum of 192 bits is made of limbs, with a carry from each to the next.
define void @f(ptr %p, ptr %q) {
entry:
  %a = load i192, ptr %p
  %b = load i192, ptr %q
  %sum = add i192 %a, %b
  store i192 %sum, ptr %p
  ret void
}
