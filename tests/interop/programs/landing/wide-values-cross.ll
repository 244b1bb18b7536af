; Arguments, doubles, 64-bit integers and an aggregate cross both ways.
;> -> 0
;> -> 17
;> escapes
;> escapes
define i32 @test(i32 %kind) personality ptr @__CxxFrameHandler3 {
entry:
  %real = sitofp i32 %kind to double
  %wide = zext i32 %kind to i64
  %high = shl i64 %wide, 35
  %both = insertvalue { i64, double } undef, i64 %high, 0
  invoke void @throw(i32 %kind) to label %done unwind label %pad
pad:
  %p = landingpad { ptr, i32 } catch ptr @int
  %p.exception = extractvalue { ptr, i32 } %p, 0
  %p.selector = extractvalue { ptr, i32 } %p, 1
  %id.1 = call i32 @llvm.eh.typeid.for.p0(ptr @int)
  %is.1 = icmp eq i32 %p.selector, %id.1
  br i1 %is.1, label %on.int, label %pass
on.int:
  call void @llvm.eh.begincatch(ptr %p.exception, ptr null)
  %scaled = fmul double %real, 9.0
  %full = insertvalue { i64, double } %both, double %scaled, 1
  call void @llvm.eh.endcatch()
  br label %after
after:
  %a = extractvalue { i64, double } %full, 0
  %b = extractvalue { i64, double } %full, 1
  %low = lshr i64 %a, 32
  %c = trunc i64 %low to i32
  %d = fptosi double %b to i32
  %sum = add i32 %c, %d
  ret i32 %sum
pass:
  resume { ptr, i32 } %p
done:
  ret i32 0
}
