# __security_check_cookie(value) changes no register, so a function may call it with its result in
# place. A wrong value ends the process, and no handler runs.
    .set @feat.00, 1 # there is no handler here, so /safeseh may accept this object

    .text
    .def @__security_check_cookie@4; .scl 2; .type 32; .endef # a function, which /guard:cf may list
    .globl @__security_check_cookie@4
    .p2align 4
@__security_check_cookie@4:
    cmpl ___security_cookie, %ecx
    jne 1f
    retl
1:  movl $2, %ecx # the reason: a damaged cookie
    int $0x29
