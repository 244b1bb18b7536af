// After longjmp returns from an inner try block to a point in an outer one, a throw is caught by
// the outer handler only.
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
struct Tag {
    int id;
    NOINLINE ~Tag()
    {
        printf("drop %d\n", id);
    }
};
NOINLINE void fail(int v)
{
    if (on)
        throw v;
}
NOINLINE void jump(int v)
{
    if (on)
        longjmp(point, v);
    fail(-1);
}
NOINLINE void run()
{
    volatile int rounds = 0;
    try {
        Tag t{1};
        if (_setjmp(point))
            printf("back %d\n", rounds);
        if (++rounds == 3)
            fail(9);
        try {
            jump(rounds);
        } catch (int) {
            printf("wrong handler\n");
        }
    } catch (int e) {
        printf("caught %d after %d\n", e, rounds);
    }
}
int main()
{
    run();
    printf("done\n");
    return 0;
}
