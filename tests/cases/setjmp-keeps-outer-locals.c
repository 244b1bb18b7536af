// A local filled before longjmp keeps its contents while the second return from setjmp uses other
// locals.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
typedef struct {
    _Alignas(16) char bytes[256];
} jmp_buf[1];
int _setjmp(jmp_buf);
__attribute__((noreturn)) void longjmp(jmp_buf, int);
jmp_buf point;
volatile int *volatile remembered;
NOINLINE void fill(volatile int *p, int v)
{
    for (int i = 0; i < 24; i++)
        p[i] = v + i;
}
NOINLINE void keep_and_jump(volatile int *p)
{
    fill(p, 100);
    remembered = p;
    longjmp(point, 1);
}
NOINLINE void report(volatile int *p)
{
    printf("kept %d %d fresh %d %d\n", remembered[0], remembered[23], p[0], p[23]);
}
NOINLINE void run(void)
{
    volatile int kept[24];
    if (_setjmp(point) == 0) {
        keep_and_jump(kept);
    } else {
        volatile int fresh[24];
        fill(fresh, 500);
        report(fresh);
    }
}
int main()
{
    run();
    printf("done\n");
    return 0;
}
