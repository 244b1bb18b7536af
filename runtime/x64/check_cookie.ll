; __security_check_cookie(value) changes no register, so a function may call it with its result in
; place. IR cannot promise that, so this is machine code. A wrong value ends the process, and no
; handler runs.

@__security_cookie = external global i64

@__security_check_cookie = constant <{ [3 x i8], i32, [3 x i8], [5 x i8], [2 x i8] }> <{
    [3 x i8] c"\48\3B\0D",       ; cmp rcx, [the cookie], counted from the end of these 7 bytes
    i32 trunc (i64 sub (i64 ptrtoint (ptr @__security_cookie to i64),
        i64 ptrtoint (ptr getelementptr (i8, ptr @__security_check_cookie, i32 7) to i64)) to i32),
    [3 x i8] c"\75\01\C3",       ; jne over the next; ret
    [5 x i8] c"\B9\02\00\00\00", ; mov ecx, 2    the reason: a damaged cookie
    [2 x i8] c"\CD\29"           ; int 0x29
}>, section ".text", align 16
