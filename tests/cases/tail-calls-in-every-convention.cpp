// Guaranteed tail calls that swap their arguments use no stack, whoever pops them.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int steps = 300001;
#define SWAPPER(convention, name)                                                  \
    NOINLINE long long convention name##_back(int n, int a, int b, long long sum); \
    NOINLINE long long convention name(int n, int a, int b, long long sum)         \
    {                                                                              \
        if (n == 0)                                                                \
            throw sum * 100 + a * 10 + b;                                          \
        [[clang::musttail]] return name##_back(n - 1, b, a, sum);                  \
    }                                                                              \
    long long convention name##_back(int n, int a, int b, long long sum)           \
    {                                                                              \
        [[clang::musttail]] return name(n, a, b, sum + a);                         \
    }
SWAPPER(__stdcall, standard)
SWAPPER(__fastcall, fast)
SWAPPER(__attribute__((regparm(2))), registers)
struct Counter {
    int total;
    NOINLINE virtual int count(int n, int a, int b)
    {
        if (n == 0)
            return total;
        total += a;
        [[clang::musttail]] return count(n - 1, b, a);
    }
};
// The number keeps the names apart where the conventions are all one.
template <int convention, class Function> void show(Function function)
{
    try {
        function(steps, 1, 2, 0);
    } catch (long long result) {
        printf("%d\n", int(result));
    }
}
int main()
{
    show<0>(standard);
    show<1>(fast);
    show<2>(registers);
    Counter counter;
    counter.total = 0;
    printf("%d\n", counter.count(steps, 1, 2));
    return 0;
}
