; Each paragraph is a module that breaks one rule of types, on the line that says so.

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = add double %d, %d ; error: must be an integer, not double
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = fadd i32 %i, %i ; error: must be a float, not i32
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = fneg i32 %i ; error: must be a float
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = icmp eq double %d, %d ; error: an operand of icmp must be an integer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = fcmp oeq ptr %p, %p ; error: an operand of fcmp must be a float
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = trunc i32 %i to i64 ; error: narrower than its operand
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = zext i32 %i to i32 ; error: wider than its operand
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = sext ptr %p to i128 ; error: the operand of sext must be an integer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = fpext double %d to float ; error: wider than its operand
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = fptrunc double %d to double ; error: narrower than its operand
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = fptosi double %d to float ; error: the result of fptosi must be an integer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = sitofp double %d to float ; error: the operand of sitofp must be an integer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = ptrtoint i32 %i to i64 ; error: must be a pointer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = inttoptr i32 %i to i64 ; error: must be a pointer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = bitcast i32 %i to double ; error: as wide as its operand
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = select i32 %i, i32 1, i32 2 ; error: the condition of select must be i1, not i32
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = select i1 %c, i32 1, i64 2 ; error: an operand of select must be i32, not i64
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = select i1 %c, token none, token none ; error: must be a type with a size, not token
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = insertvalue { i32 } undef, i8 1, 0 ; error: the field of insertvalue must be i32
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = alloca token ; error: has no size
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = alloca i8, double %d ; error: the count of alloca must be an integer
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = load i32, i32 %i ; error: the address of load must be ptr
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = load token, ptr %p ; error: must be a type with a size
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  store i32 0, i32 %i ; error: the address of store must be ptr
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = load atomic i32, ptr %p release, align 4 ; error: a load cannot be release
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  store atomic i32 0, ptr %p acquire, align 4 ; error: a store cannot be acquire
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  store atomic i32 0, ptr %p acq_rel, align 4 ; error: a store cannot be acq_rel
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  %x = load atomic i24, ptr %p seq_cst, align 4 ; error: the atomic value
  ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  ret i32 0 ; error: the value of ret must be void, not i32
}

define i32 @f(i32 %i, i1 %c, ptr %p, double %d) {
  ret void ; error: the value of ret must be i32, not void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  br i32 %i, label %a, label %a ; error: the condition of br must be i1
a: ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  indirectbr i32 %i, [label %a] ; error: must be ptr
a: ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  switch ptr %p, label %a [] ; error: must be an integer
a: ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  switch i32 %i, label %a [i8 1, label %a] ; error: a case of switch must be i32
a: ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  switch i32 %i, label %a [i32 %i, label %a] ; error: must be integer constants
a: ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  switch i8 0, label %a [i8 -1, label %a i8 2, label %a i8 255, label %a] ; error: same value
a: ret void
}

define void @f(i32 %i, i1 %c, ptr %p, double %d) {
  switch i128 0, label %a [i128 18446744073709551616, label %a i128 18446744073709551616, label %a] ; error: same value
a: ret void
}
