# Under /guard:cf, x64 code makes an indirect call through this pointer, with the target in RAX.
# A loader that has Control Flow Guard points it at code that checks the target first.
    .text
dispatch_call:
    jmpq *%rax

    .section .00cfg, "dr"
    .p2align 3
    .globl __guard_dispatch_icall_fptr
__guard_dispatch_icall_fptr:
    .quad dispatch_call
