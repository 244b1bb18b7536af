// longjmp runs the termination handlers it leaves, keeps the ones around its target, and skips
// exception handlers.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
unsigned long seen;
typedef struct {
    _Alignas(16) char bytes[256];
} jmp_buf[1];
int _setjmp(jmp_buf);
__attribute__((noreturn)) void longjmp(jmp_buf, int);
jmp_buf point;
volatile int on = 1;
NOINLINE void jump(int v)
{
    if (on)
        longjmp(point, v);
}
NOINLINE void fail(unsigned long code)
{
    RaiseException(code, 0, 0, 0);
}
NOINLINE void middle(int v)
{
    __try {
        __try {
            jump(v);
        } __except (1) {
            printf("wrong handler\n");
        }
    } __finally {
        printf("middle finally %d\n", _abnormal_termination() != 0);
    }
}
NOINLINE void run(void)
{
    volatile int rounds = 0;
    __try {
        if (_setjmp(point))
            printf("back %d\n", rounds);
        if (++rounds < 3) {
            __try {
                middle(rounds);
            } __finally {
                printf("own finally %d\n", rounds);
            }
        }
        fail(60);
    } __except (seen = _exception_code(), 1) {
        printf("caught %lu after %d\n", seen, rounds);
    }
}
int main()
{
    run();
    printf("done\n");
    return 0;
}
