// A try that runs while a by-value argument is half built must not free that argument.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
struct Text {
    int v[20];
    NOINLINE Text(int first)
    {
        if (first < 0)
            throw first;
        for (int i = 0; i < 20; i++)
            v[i] = first + i;
    }
    NOINLINE ~Text()
    {
        v[0] = 0;
    }
};
NOINLINE int take(Text a, Text b)
{
    return a.v[0] + a.v[19] + b.v[0] + b.v[19];
}
__attribute__((always_inline)) inline int recover(int v)
{
    try {
        return take(Text(v), Text(1));
    } catch (int e) {
        return take(Text(-e), Text(100));
    }
}
volatile int bad = -5;
int main()
{
    for (int i = 0; i < 2; i++)
        printf("%d\n", take(Text(recover(bad - i)), Text(recover(bad * i))));
    return 0;
}
