; __security_check_cookie(value) changes no register, so a function may call it with its result in
; place. IR cannot promise that, so this is machine code. A wrong value ends the process, and no
; handler runs.

@__security_cookie = external global i32

@"\01@__security_check_cookie@4" = constant <{ [2 x i8], ptr, [3 x i8], [5 x i8], [2 x i8] }> <{
    [2 x i8] c"\3B\0D", ptr @__security_cookie, ; cmp ecx, [the cookie]
    [3 x i8] c"\75\01\C3",                      ; jne over the next; ret
    [5 x i8] c"\B9\02\00\00\00",                ; mov ecx, 2    the reason: a damaged cookie
    [2 x i8] c"\CD\29"                          ; int 0x29
}>, section ".text", align 16
