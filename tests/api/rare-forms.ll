; What the other inputs seldom or never spell, for rebuilding through ehc.h.
target triple = "i686-pc-windows-msvc"

%Unknown = type opaque
%Packed = type <{ i8, i32 }>

$shared = comdat largest

@__ImageBase = external constant i8
@unknown = external global %Unknown
@shared = weak_odr global [4 x i32] [i32 1, i32 2, i32 3, i32 4], comdat, align 64
@follower = internal global i8 1, section ".mine", comdat($shared)
@own = thread_local global i32 5
@references = constant { ptr, i32, i32, i32, ptr } {
  ptr getelementptr (i8, ptr @shared, i32 8),
  i32 ptrtoint (ptr @shared to i32),
  i32 sub (i32 ptrtoint (ptr getelementptr (i8, ptr @shared, i32 4) to i32), i32 ptrtoint (ptr @__ImageBase to i32)),
  i32 sub (i32 ptrtoint (ptr @follower to i32), i32 ptrtoint (ptr @references to i32)),
  ptr blockaddress(@control, %far) }
@second = weak_odr alias [4 x i32], ptr @first
@first = dllexport alias [4 x i32], getelementptr (i8, ptr @shared, i32 4)

declare fastcc inreg signext i8 @private(i32 inreg, ptr byval(%Packed) align 16)
declare x86_fastcallcc void @fast(i32, i32 inreg)
declare void @variadic(i32, ...)
declare void @stop(i32, ptr) noreturn
declare i32 @__CxxFrameHandler3(...)
declare i32 @foreign(...)
declare !callback !{!{i64 1, i64 -1, i64 0, i1 true}} void @broker(i32, ptr, ...)

define void @calls(ptr %p) {
  call fastcc inreg signext i8 @private(i32 inreg 1, ptr byval(%Packed) align 16 %p) nounwind
  call x86_fastcallcc void @fast(i32 1, i32 inreg 2) returns_twice
  call void (i32, ...) @variadic(i32 1, i8 zeroext 2, ptr byval(%Packed) %p, double 1.0)
  call void %p() noreturn
  ret void
}

define void @constants(ptr %p, float %f) {
  store { i8, [2 x ptr] } { i8 1, [2 x ptr] [ptr @shared, ptr undef] }, ptr %p
  store float 0x7FF4000000000000, ptr %p
  store ptr inttoptr (i32 4096 to ptr), ptr %p
  store i32 ptrtoint (ptr getelementptr (i8, ptr @shared, i32 -4) to i32), ptr %p
  %negated = fneg float %f
  %frozen = freeze float %negated
  %wider = fpext float %frozen to double
  %narrower = fptrunc double %wider to float
  %sum = fadd float %narrower, %f
  %difference = fsub float %sum, %f
  %product = fmul float %difference, %f
  %quotient = fdiv float %product, %f
  %rest = frem float %quotient, %f
  %signed = fptosi float %rest to i32
  %unsigned = fptoui float %rest to i32
  %one = sitofp i32 %signed to float
  %other = uitofp i32 %unsigned to float
  %unordered = fcmp uno float %one, %other
  %bits = bitcast float %one to i32
  atomicrmw nand ptr %p, i32 %bits seq_cst
  cmpxchg ptr %p, i32 1, i32 2 seq_cst seq_cst
  fence acquire
  ret void
}

define void @control(i128 %wide, ptr %address) {
entry:
  switch i128 %wide, label %near [ i128 u0x10000000000000000, label %far ]
near:
  indirectbr ptr %address, [label %far]
far:
  ret void
}

define void @terminates(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void %p() to label %done unwind label %pad
pad:
  terminatepad [ptr @stop, i32 3, ptr %p] unwind to caller
done:
  ret void
}

define void @filters(ptr %p) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void %p() to label %done unwind label %pad
pad:
  %landed = landingpad { ptr, i32 } filter [1 x ptr] [ptr @shared] catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %landed
done:
  ret void
}

define void @foreign_pads(ptr %p) personality ptr @foreign {
entry:
  invoke void %p() to label %done unwind label %cleanup
cleanup:
  %c = cleanuppad within none [i32 7, ptr %p]
  cleanupret from %c unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %catch] unwind to caller
catch:
  %h = catchpad within %s []
  catchret from %h to label %done
done:
  ret void
}

!llvm.linker.options = !{!0}
!0 = !{!"/DEFAULTLIB:user32.lib"}
