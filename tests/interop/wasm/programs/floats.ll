; Arithmetic, conversions, and every comparison, also with a NaN.
define void @compare(double %a, double %b) {
  %oeq = fcmp oeq double %a, %b
  %oeq.n = zext i1 %oeq to i32
  call void @say(i32 %oeq.n)
  %one = fcmp one double %a, %b
  %one.n = zext i1 %one to i32
  call void @say(i32 %one.n)
  %olt = fcmp olt double %a, %b
  %olt.n = zext i1 %olt to i32
  call void @say(i32 %olt.n)
  %ole = fcmp ole double %a, %b
  %ole.n = zext i1 %ole to i32
  call void @say(i32 %ole.n)
  %ogt = fcmp ogt double %a, %b
  %ogt.n = zext i1 %ogt to i32
  call void @say(i32 %ogt.n)
  %oge = fcmp oge double %a, %b
  %oge.n = zext i1 %oge to i32
  call void @say(i32 %oge.n)
  %ord = fcmp ord double %a, %b
  %ord.n = zext i1 %ord to i32
  call void @say(i32 %ord.n)
  %uno = fcmp uno double %a, %b
  %uno.n = zext i1 %uno to i32
  call void @say(i32 %uno.n)
  %ueq = fcmp ueq double %a, %b
  %ueq.n = zext i1 %ueq to i32
  call void @say(i32 %ueq.n)
  %une = fcmp une double %a, %b
  %une.n = zext i1 %une to i32
  call void @say(i32 %une.n)
  %ult = fcmp ult double %a, %b
  %ult.n = zext i1 %ult to i32
  call void @say(i32 %ult.n)
  %ule = fcmp ule double %a, %b
  %ule.n = zext i1 %ule to i32
  call void @say(i32 %ule.n)
  %ugt = fcmp ugt double %a, %b
  %ugt.n = zext i1 %ugt to i32
  call void @say(i32 %ugt.n)
  %uge = fcmp uge double %a, %b
  %uge.n = zext i1 %uge to i32
  call void @say(i32 %uge.n)
  ret void
}

define void @calculate(double %a, double %b) {
  %x = fptrunc double %a to float
  %y = fptrunc double %b to float
  %fadd = fadd double %a, %b
  call void @say_double(double %fadd)
  %fadd.single = fadd float %x, %y
  %fadd.wide = fpext float %fadd.single to double
  call void @say_double(double %fadd.wide)
  %fsub = fsub double %a, %b
  call void @say_double(double %fsub)
  %fsub.single = fsub float %x, %y
  %fsub.wide = fpext float %fsub.single to double
  call void @say_double(double %fsub.wide)
  %fmul = fmul double %a, %b
  call void @say_double(double %fmul)
  %fmul.single = fmul float %x, %y
  %fmul.wide = fpext float %fmul.single to double
  call void @say_double(double %fmul.wide)
  %fdiv = fdiv double %a, %b
  call void @say_double(double %fdiv)
  %fdiv.single = fdiv float %x, %y
  %fdiv.wide = fpext float %fdiv.single to double
  call void @say_double(double %fdiv.wide)
  %frem = frem double %a, %b
  call void @say_double(double %frem)
  %frem.single = frem float %x, %y
  %frem.wide = fpext float %frem.single to double
  call void @say_double(double %frem.wide)
  %negated = fneg double %a
  %bits = bitcast double %negated to i64
  call void @say_long(i64 %bits)
  %whole = fptosi double %a to i32
  call void @say(i32 %whole)
  %square = fmul double %a, %a
  %large = fptoui double %square to i64
  call void @say_long(i64 %large)
  %byte = trunc i32 %whole to i8
  %signed = sitofp i8 %byte to double
  call void @say_double(double %signed)
  %unsigned = uitofp i8 %byte to double
  call void @say_double(double %unsigned)
  %huge = uitofp i64 %bits to double
  call void @say_double(double %huge)
  ret void
}

define i32 @main() {
  call void @calculate(double -1234.75, double 0.1)
  call void @calculate(double 2000000200.5, double -7.0)
  call void @compare(double 1.0, double 2.0)
  call void @compare(double 2.0, double 1.0)
  call void @compare(double 0.0, double -0.0)
  call void @compare(double 1.0, double 0x7FF8000000000000)
  ret i32 0
}
