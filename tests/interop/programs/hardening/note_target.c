/* Stands where Windows puts its check of an indirect call, and notes the target. On x64 the check
 * makes the call too. It changes no register, as compiled code may count on that. */
__attribute__((naked)) void note_target(void)
{
#ifdef _WIN64
    __asm__("movq %rax, target(%rip); jmpq *%rax");
#else
    __asm__("movl %ecx, _target; retl");
#endif
}
