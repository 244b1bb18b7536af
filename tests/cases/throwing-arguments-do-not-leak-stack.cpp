// The room for by-value arguments is given back when building one throws, in a function and in a
// handler. The rounds together would need many times the stack.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
int live;
struct Text {
    const Text *self = this;
    int value;
    NOINLINE Text(int v) : value(v)
    {
        if (v < 0)
            throw v;
        live++;
    }
    NOINLINE Text(const Text &other) : value(other.get())
    {
        live++;
    }
    NOINLINE ~Text()
    {
        live -= self == this;
    }
    int get() const
    {
        return self == this ? value : -1000000;
    }
};
struct Bulk {
    Text text;
    char padding[200];
    NOINLINE Bulk(int v) : text(v)
    {
    }
};
NOINLINE int take(Bulk a, Bulk b)
{
    return a.text.get() + b.text.get();
}
__attribute__((always_inline)) inline int count_failures(int rounds)
{
    int failures = 0;
    for (int i = 0; i < rounds; i++) {
        try {
            take(Bulk(i % 2 ? -1 : 1), Bulk(i % 2 ? 1 : -1));
        } catch (int e) {
            failures -= e;
        }
    }
    return failures;
}
volatile int rounds = 100000;
int main()
{
    printf("%d\n", count_failures(rounds));
    try {
        throw 10;
    } catch (int divisor) {
        printf("%d\n", count_failures(rounds / divisor));
    }
    printf("live %d\n", live);
    return 0;
}
