// Guarded blocks nested inside a termination handler work and share the enclosing function's
// locals, on normal exit and during unwinding.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
NOINLINE void fail(unsigned long code)
{
    if (code)
        RaiseException(code, 0, 0, 0);
}
NOINLINE void absorb(int code)
{
    __try {
        fail(code);
    } __except (1) {
        printf("absorbed %d\n", code);
    }
}
NOINLINE int run(int first, int second)
{
    int total = 1;
    __try {
        fail(first);
        total = 2;
    } __finally {
        __try {
            __try {
                absorb(70);
                fail(second);
                total += 5;
            } __finally {
                printf("deep finally %d %d\n", _abnormal_termination() != 0, total);
                total += 100;
            }
        } __finally {
            total += first + 20;
            printf("middle finally %d\n", total);
        }
        printf("finally ends %d %d\n", _abnormal_termination() != 0, total);
    }
    return total;
}
int main()
{
    printf("result %d\n", run(0, 0));
    __try {
        run(5, 0);
    } __except (1) {
        printf("caught first\n");
    }
    __try {
        run(0, 6);
    } __except (1) {
        printf("caught second\n");
    }
    return 0;
}
