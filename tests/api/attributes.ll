; Attributes, module flags, a data layout and known assembly, for rebuilding through ehc.h.
target datalayout = "e-m:x-p:32:32-i64:64-f64:32-n8:16:32-S32"
target triple = "i686-pc-windows-msvc"

@laid.out = global { i8, i128, i32, double } { i8 1, i128 2, i32 3, double 4.0 }

define void @protected(ptr %function) sspstrong "stack-protector-buffer-size"="4" "frame-pointer"="all" {
  call void %function() "guard_nocf"
  call void %function()
  ret void
}

define void @unusual(ptr %cell) sspreq alignstack(32) "no-stack-arg-probe" "target-cpu"="i686" {
  %old = atomicrmw add ptr %cell, i64 1 seq_cst, align 2
  %pair = cmpxchg ptr %cell, i32 1, i32 2 seq_cst seq_cst, align 1
  call void asm sideeffect "int $$0x29", "{cx}"(i32 7)
  unreachable
}

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 2, !"cfguard", i32 2}
!1 = !{i32 2, !"ehcontguard", i32 1}
!2 = !{i32 1, !"ms-kernel", i32 1}
