// Filters and termination handlers read and write the locals of a realigned frame, with and without
// alloca.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
volatile int size = 32;
NOINLINE void fail(unsigned long code)
{
    RaiseException(code, 0, 0, 0);
}
NOINLINE int judge(int *p, int plain, int arg)
{
    printf("filter %d %d %d\n", *p, plain, arg);
    *p += 1;
    return 1;
}
NOINLINE int fixed(int a, int b, int c, int d, int e)
{
    _Alignas(64) int wide[4] = {a, b, c, d};
    volatile int plain = a + b;
    __try {
        __try {
            fail(1);
        } __finally {
            printf("finally %d %d %d\n", wide[3], plain, e);
            plain += 10;
        }
    } __except (judge(&wide[3], plain, e)) {
        printf("handler %d %d\n", wide[3], plain);
    }
    return wide[3] + plain;
}
NOINLINE int dynamic(int a, int b, int c, int d, int e)
{
    _Alignas(64) int wide[4] = {a, b, c, d};
    volatile char *block = __builtin_alloca(size);
    block[31] = 9;
    __try {
        __try {
            fail(2);
        } __finally {
            printf("finally %d %d %d\n", wide[2], block[31], e);
            block[31] = 19;
        }
    } __except (judge(&wide[2], block[31], e)) {
        printf("handler %d %d\n", wide[2], block[31]);
    }
    return wide[2] + block[31];
}
NOINLINE int shifted(int n, int (*f)(int, int, int, int, int))
{
    volatile char *pad = __builtin_alloca(n * 16 + 1);
    pad[0] = 0;
    return f(1, 2, 3, 4, 5) + pad[0];
}
int main()
{
    for (int n = 0; n < 4; n++)
        printf("fixed %d\n", shifted(n, fixed));
    for (int n = 0; n < 4; n++)
        printf("dynamic %d\n", shifted(n, dynamic));
    return 0;
}
