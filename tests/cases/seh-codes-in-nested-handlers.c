// Each __except block keeps its own exception code, with or without a filter, while others run.
int printf(const char *, ...);
unsigned long _exception_code(void);
int _abnormal_termination(void);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
#define NOINLINE __attribute__((noinline))
NOINLINE void fail(unsigned long code)
{
    if (code)
        RaiseException(code, 0, 0, 0);
}
NOINLINE void run(unsigned long code)
{
    int asked = 0;
    __try {
        __try {
            fail(code);
        } __except (asked++, _exception_code() < 20) {
            printf("inner %lu\n", _exception_code());
            __try {
                fail(code + 1);
            } __except (asked++, 1) {
                printf("nested %lu\n", _exception_code());
            }
            printf("inner still %lu\n", _exception_code());
            fail(code + 2);
        }
    } __except (1) {
        printf("outer %lu after %d filters\n", _exception_code(), asked);
    }
}
int main()
{
    run(11);
    run(20);
    return 0;
}
