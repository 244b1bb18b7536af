target triple = "x86_64-pc-windows-msvc"

define i32 @integers(i32 %a, i32 %b) {
entry:
  %add = add i32 %a, %b
  %sub = sub i32 %a, 1
  %mul = mul i32 -2, %b
  %udiv = udiv i32 %a, %b
  %sdiv = sdiv i32 %a, %b
  %urem = urem i32 %a, %b
  %srem = srem i32 %a, %b
  %and = and i32 %a, %b
  %or = or i32 %a, %b
  %xor = xor i32 %a, %b
  %shl = shl i32 %a, %b
  %lshr = lshr i32 %a, %b
  %ashr = ashr i32 %a, %b
  %below = icmp ult i32 %a, %b
  %least = select i1 %below, i32 %a, i32 undef
  %frozen = freeze i32 %least
  ret i32 %frozen
}

define i1 @floats(double %a, double %b) {
entry:
  %add = fadd double %a, %b
  %sub = fsub double %a, %b
  %mul = fmul double %a, %b
  %div = fdiv double %a, %b
  %rem = frem double %a, %b
  %neg = fneg double %a
  %below = fcmp ult double %a, %b
  ret i1 %below
}

define void @casts(i32 %i, double %d, ptr %p) {
entry:
  %trunc = trunc i32 %i to i7
  %zext = zext i32 %i to i128
  %sext = sext i32 %i to i33
  %narrow = fptrunc double %d to float
  %wide = fpext float %narrow to double
  %unsigned = fptoui double %d to i8
  %signed = fptosi double %d to i64
  %from_unsigned = uitofp i32 %i to float
  %from_signed = sitofp i32 %i to double
  %number = ptrtoint ptr %p to i64
  %pointer = inttoptr i32 %i to ptr
  %bits = bitcast double %d to i64
  ret void
}

define { i32, ptr } @memory(ptr %p, i64 %n) {
entry:
  %fixed = alloca [3 x i16], align 64
  %dynamic = alloca i32, i64 %n, align 4
  %moved = getelementptr i8, ptr %p, i64 %n
  %plain = load i32, ptr %moved, align 1
  %watched = load volatile ptr, ptr %p, align 8
  %ordered = load atomic volatile i32, ptr %p acquire, align 4
  store i32 %plain, ptr %fixed, align 2
  store atomic ptr null, ptr %p seq_cst, align 8
  %pair = insertvalue { i32, ptr } { i32 1, ptr @casts }, i32 %ordered, 0
  %second = extractvalue { i32, ptr } %pair, 1
  ret { i32, ptr } zeroinitializer
}

define i32 @control(i32 %n, i1 %c) {
entry:
  br i1 %c, label %loop, label %jump
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ], [ %next, %loop ]
  %next = add i32 %i, 1
  switch i32 %next, label %loop [
    i32 -1, label %loop
    i32 7, label %jump
  ]
jump:
  indirectbr ptr blockaddress(@control, %"the end"), [label %"the end", label %never]
never:
  unreachable
"the end":
  ret i32 %n
}
