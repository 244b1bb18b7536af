// longjmp goes back into a __try that had been left, which then takes an exception.
// flags: -fasync-exceptions
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
#define NOINLINE __attribute__((noinline))
typedef struct {
    _Alignas(16) char bytes[256];
} jmp_buf[1];
int _setjmp(jmp_buf);
__attribute__((noreturn)) void longjmp(jmp_buf, int);
jmp_buf buffer;

NOINLINE void fail(void)
{
    RaiseException(1, 0, 0, 0);
}

NOINLINE void jump(void)
{
    longjmp(buffer, 1);
}

int main(void)
{
    __try {
        if (_setjmp(buffer))
            fail();
    } __except (1) {
        printf("first\n");
        return 0;
    }
    __try {
        jump();
    } __except (1) {
        printf("second\n");
    }
    return 0;
}
