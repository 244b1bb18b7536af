// A block from alloca keeps its contents while an exception is caught, rethrown and caught again in
// the same function.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int size = 40;
NOINLINE void fill(char *p, int n, int v)
{
    for (int i = 0; i < n; i++)
        p[i] = char(v + i);
}
NOINLINE int sum(const char *p, int n)
{
    int s = 0;
    for (int i = 0; i < n; i++)
        s += p[i];
    return s;
}
NOINLINE void fail(int v)
{
    if (size)
        throw v;
}
NOINLINE int sized(int seed)
{
    int n = size, seen = 0;
    char *block = (char *)__builtin_alloca(n);
    fill(block, n, seed);
    try {
        char *more = (char *)__builtin_alloca(n * 2);
        fill(more, n * 2, 1);
        try {
            fail(seed);
        } catch (int &e) {
            printf("inner %d %d %d\n", e, sum(block, n), sum(more, n * 2));
            e += 100;
            seen++;
            throw;
        }
    } catch (int &e) {
        printf("outer %d %d\n", e, sum(block, n));
        seen += 10;
    }
    return seen + sum(block, n);
}
NOINLINE int conditional(int seed)
{
    try {
        if (size > 1)
            printf("branch\n");
        char *small = (char *)__builtin_alloca(8);
        fill(small, 8, seed);
        try {
            throw sum(small, 8);
        } catch (int) {
            throw;
        }
    } catch (int e) {
        return e;
    }
}
int main()
{
    printf("sized %d\n", sized(3));
    printf("conditional %d\n", conditional(5));
    return 0;
}
