; _seh_longjmp_unwind4(jmp_buf) runs the __finally blocks that longjmp leaves in the frame of its
; setjmp. Wine 8 has one, but it unseals the scope table with the wrong word of the buffer.
; The blocks inherit EBP, which IR cannot set, so this is machine code.

@_imp___local_unwind4 = external constant ptr

@"\01__seh_longjmp_unwind4@4" = constant <{ [4 x i8], [6 x i8], [3 x i8], [3 x i8], [3 x i8],
                                            [2 x i8], ptr, [10 x i8] }> <{
    [4 x i8] c"\55\53\56\57",                     ; push ebp, ebx, esi and edi
    [6 x i8] c"\8B\44\24\14\8B\28",               ; mov eax, [esp + 20]; mov ebp, [eax]
    [3 x i8] c"\FF\70\1C",                        ; push [eax + 28]    the state to stop at
    [3 x i8] c"\FF\70\18",                        ; push [eax + 24]    the registration node
    [3 x i8] c"\FF\70\28",                        ; push [eax + 40]    the cookie's address
    [2 x i8] c"\FF\15", ptr @_imp___local_unwind4, ; call
    [10 x i8] c"\83\C4\0C\5F\5E\5B\5D\C2\04\00"   ; add esp, 12; pop the four; ret 4
}>, section ".text", align 16
