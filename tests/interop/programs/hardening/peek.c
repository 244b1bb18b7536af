/* Reads the registers that registers.c asks about. */
#ifdef _WIN64
#define ON_EACH(x64, x86) __asm__(x64)
#else
#define ON_EACH(x64, x86) __asm__(x86)
#endif

__attribute__((naked)) char *frame_pointer(void)
{
    ON_EACH("movq %rbp, %rax; retq", "movl %ebp, %eax; retl");
}

/* Calls the function with bits set in the scratch registers, and returns those that it leaves. */
__attribute__((naked)) __UINTPTR_TYPE__ scratch_after(int (*function)(void))
{
    ON_EACH(
        "subq $40, %rsp; movq %rcx, %rdx; movq %rcx, %r8; movq %rcx, %r9; callq *%rcx;"
        "movq %rcx, %rax; orq %rdx, %rax; orq %r8, %rax; orq %r9, %rax; addq $40, %rsp; retq",
        "movl 4(%esp), %ecx; movl %ecx, %edx; calll *%ecx; movl %ecx, %eax; orl %edx, %eax; retl");
}
