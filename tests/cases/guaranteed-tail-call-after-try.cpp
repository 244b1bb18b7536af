// A guaranteed tail call made after a try block leaves no stale handler behind and uses no stack.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int on = 1;
int caught, dropped;
struct Count {
    NOINLINE ~Count()
    {
        dropped++;
    }
};
NOINLINE void maybe(int n)
{
    if (n % 50000 == 0 && on)
        throw n;
}
NOINLINE int pong(int n, int acc);
NOINLINE int ping(int n, int acc)
{
    try {
        Count c;
        maybe(n);
    } catch (int) {
        caught++;
    }
    [[clang::musttail]] return pong(n, acc + 1);
}
NOINLINE int pong(int n, int acc)
{
    if (n == 0)
        throw acc;
    [[clang::musttail]] return ping(n - 1, acc);
}
int main()
{
    try {
        ping(200000, 0);
    } catch (int steps) {
        printf("steps %d caught %d dropped %d\n", steps, caught, dropped);
    }
    return 0;
}
