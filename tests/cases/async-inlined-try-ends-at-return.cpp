// A try block left by return in an inlined function does not catch what its caller throws next.
// flags: -fasync-exceptions
extern "C" {
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
}
#define NOINLINE __attribute__((noinline))
volatile int on = 1;
NOINLINE int value(int v)
{
    if (v < 0)
        throw v;
    return v;
}
__attribute__((always_inline)) inline int attempt(int v)
{
    try {
        return value(v);
    } catch (...) {
        printf("attempt failed\n");
        return 0;
    }
}
NOINLINE int run(int v)
{
    int got = attempt(v);
    printf("got %d\n", got);
    if (on) {
        on = 0;
        value(-7);
    }
    return got;
}
int main()
{
    for (int v = -1; v < 2; v += 2) {
        on = 1;
        try {
            printf("returned %d\n", run(v));
        } catch (int e) {
            printf("main caught %d\n", e);
        }
    }
    return 0;
}
