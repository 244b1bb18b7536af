# _seh_longjmp_unwind4(jmp_buf) runs the __finally blocks that longjmp leaves in the frame of its
# setjmp. Wine 8 has one, but it unseals the scope table with the wrong word of the buffer.
    .set @feat.00, 1 # there is no handler here, so /safeseh may accept this object

    .text
    .def __seh_longjmp_unwind4@4; .scl 2; .type 32; .endef # a function, which /guard:cf may list
    .p2align 4
    .globl __seh_longjmp_unwind4@4
__seh_longjmp_unwind4@4:
    pushl %ebp
    pushl %ebx
    pushl %esi
    pushl %edi
    movl 20(%esp), %eax
    movl (%eax), %ebp # the blocks inherit the frame pointer
    pushl 28(%eax)    # the state to stop at
    pushl 24(%eax)    # the registration node
    pushl 40(%eax)    # the cookie's address
    calll __local_unwind4
    addl $12, %esp
    popl %edi
    popl %esi
    popl %ebx
    popl %ebp
    retl $4
