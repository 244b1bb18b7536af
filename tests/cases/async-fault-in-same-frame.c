// Reads, writes and divisions that fault directly inside a guarded block reach its handler, with
// the latest values of locals.
// flags: -fasync-exceptions
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
unsigned long seen;
int *volatile nowhere;
volatile int zero, sink;
NOINLINE int wide(int a, int b, int c, int d, int e, int f)
{
    return a + b + c + d + e + f;
}
NOINLINE int run(int how)
{
    volatile int stage = 0;
    __try {
        stage = 1;
        if (how == 0)
            *nowhere = 1;
        stage = 2;
        __try {
            if (how == 1)
                sink = *nowhere;
            stage = 3;
            if (how == 2)
                sink = 100 / zero;
            stage = 4;
            if (how == 3)
                sink = wide(*nowhere, 2, 3, 4, 5, 6);
        } __except (_exception_code() == 0xc0000005) {
            printf("inner at %d\n", stage);
        }
        stage = 5;
        if (how == 4)
            *nowhere = 2;
        stage = 6;
    } __except (seen = _exception_code(), 1) {
        printf("outer at %d code %lx\n", stage, seen);
    }
    return stage;
}
int main()
{
    for (int how = 0; how < 6; how++)
        printf("result %d\n", run(how));
    return 0;
}
