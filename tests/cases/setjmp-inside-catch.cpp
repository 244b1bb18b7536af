// longjmp to a point inside a catch leaves its exception alive, to be thrown again.
extern "C" {
int printf(const char *, ...);
typedef struct {
    alignas(16) char bytes[256];
} jmp_buf[1];
int _setjmp(jmp_buf);
__attribute__((noreturn)) void longjmp(jmp_buf, int);
}
#define NOINLINE __attribute__((noinline))
jmp_buf point;
volatile int on = 1;
NOINLINE void fail(int v)
{
    if (on)
        throw v;
}
NOINLINE void jump(int v)
{
    if (on)
        longjmp(point, v);
}
NOINLINE void run(int kept)
{
    volatile int rounds = 0;
    try {
        fail(7);
    } catch (int &e) {
        if (_setjmp(point))
            printf("back %d with %d %d\n", rounds, e, kept);
        if (++rounds < 3)
            jump(rounds);
        e++;
        throw;
    }
}
int main()
{
    try {
        run(on + 40);
    } catch (int e) {
        printf("caught %d\n", e);
    }
    return 0;
}
