# __security_check_cookie(value) changes no register, so a function may call it with its result in
# place. A wrong value ends the process, and no handler runs.
    .text
    .globl __security_check_cookie
__security_check_cookie:
    cmpq __security_cookie(%rip), %rcx
    jne 1f
    retq
1:  movl $2, %ecx # the reason: a damaged cookie
    int $0x29
