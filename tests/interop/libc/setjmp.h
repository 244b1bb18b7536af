#pragma once

typedef struct {
    _Alignas(16) char bytes[256];
} jmp_buf[1];

/* clang knows this name, and adds the arguments that each target needs. */
int _setjmp(jmp_buf buffer);
#define setjmp _setjmp
_Noreturn void longjmp(jmp_buf buffer, int result);
