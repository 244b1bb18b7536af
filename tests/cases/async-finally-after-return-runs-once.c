// After a return or goto has left a guarded block, a later exception is not seen by that block's
// handlers.
// flags: -fasync-exceptions
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
unsigned long seen;
volatile int on = 1;
NOINLINE void fail(unsigned long code)
{
    if (code)
        RaiseException(code, 0, 0, 0);
}
NOINLINE int by_return(void)
{
    __try {
        fail(on - 1);
        return 1;
    } __finally {
        printf("finally\n");
        fail(50);
    }
}
NOINLINE int by_goto(void)
{
    __try {
        fail(on - 1);
        if (on)
            goto out;
    } __except (1) {
        printf("wrong handler\n");
        return 2;
    }
    printf("skipped\n");
out:
    fail(51);
    return 0;
}
int main()
{
    __try {
        by_return();
    } __except (seen = _exception_code(), 1) {
        printf("caught %lu\n", seen);
    }
    __try {
        by_goto();
    } __except (seen = _exception_code(), 1) {
        printf("caught %lu\n", seen);
    }
    return 0;
}
