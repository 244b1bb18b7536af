# A function that owns XMM6 to XMM15, which every x64 function must keep, with all 128 bits.
    .intel_syntax noprefix

.macro each_register operation
    .irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    \operation \n
    .endr
.endm
.macro save n
    movaps [rsp + 16 * \n - 64], xmm\n
    .seh_savexmm xmm\n, 16 * \n - 64
.endm
.macro restore n
    movaps xmm\n, [rsp + 16 * \n - 64]
.endm
.macro fill n
    movups xmm\n, [rbx + 16 * \n - 96]
.endm
.macro report n
    movups [rbx + 16 * \n - 96], xmm\n
.endm

# void call_with_registers(void (*function)(), int registers[10][4]) loads the registers, calls the
# function, and stores what they then hold. An exception may pass through it.
    .globl call_with_registers
    .seh_proc call_with_registers
call_with_registers:
    push rbx
    .seh_pushreg rbx
    sub rsp, 192
    .seh_stackalloc 192
    each_register save
    .seh_endprologue
    mov rbx, rdx
    each_register fill
    call rcx
    each_register report
    each_register restore
    add rsp, 192
    pop rbx
    ret
    .seh_endproc
