; Under /guard:cf, x64 code makes an indirect call through this pointer, with the target in RAX.
; A loader that has Control Flow Guard points it at code that checks the target first.

@__guard_dispatch_icall_fptr = constant ptr @dispatch_call, section ".00cfg"

@dispatch_call = internal constant [2 x i8] c"\FF\E0", section ".text", align 16 ; jmp rax
