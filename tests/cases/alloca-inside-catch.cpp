// alloca and variable-length arrays in a handler, and in a try inside it, survive calls with many
// arguments and further exceptions.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int size = 100;
NOINLINE void fail(int v)
{
    if (size)
        throw v;
}
NOINLINE int weigh(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j)
{
    return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j;
}
NOINLINE void fill(int *p, int count, int first)
{
    for (int i = 0; i < count; i++)
        p[i] = first + i;
}
NOINLINE int sum(const int *p, int count)
{
    int total = 0;
    for (int i = 0; i < count; i++)
        total += p[i];
    return total;
}
NOINLINE int with_alloca(int n)
{
    int result = 0;
    try {
        fail(1);
    } catch (int x) {
        int *block = (int *)__builtin_alloca(n * sizeof(int));
        fill(block, n, x);
        result = weigh(x, n, size, block[0], block[1], x, n, size, x, n);
        result += sum(block, n);
    }
    return result + weigh(n, n, n, n, n, n, n, n, n, size);
}
NOINLINE int with_arrays(int n)
{
    int result = 0;
    int parent[n];
    fill(parent, n, 5);
    try {
        fail(2);
    } catch (int x) {
        int outer[n];
        fill(outer, n, x);
        for (int round = 0; round < 3; round++) {
            try {
                int inner[n + round];
                fill(inner, n + round, 7);
                result += weigh(x, n, size, inner[0], outer[1], x, n, size, round, n);
                fail(sum(inner, n + round));
            } catch (int y) {
                int innermost[2 * n];
                fill(innermost, 2 * n, y);
                result += weigh(y, y, y, y, y, y, y, y, y, size);
                result += sum(innermost, 2 * n) % 1000 + sum(outer, n);
            }
            result += weigh(x, x, x, x, x, x, x, x, x, size);
        }
        result += sum(outer, n);
    }
    return result + sum(parent, n);
}
NOINLINE int leaves_by_throwing(int n)
{
    try {
        try {
            fail(3);
        } catch (int x) {
            int array[n];
            fill(array, n, x);
            fail(sum(array, n));
        }
    } catch (int y) {
        return weigh(y, 1, 2, 3, 4, 5, 6, 7, n, size);
    }
    return -1;
}
int main()
{
    for (int n = size / 50; n < 5000; n *= 11)
        printf("%d %d %d\n", with_alloca(n), n < 1000 ? with_arrays(n) : 0, leaves_by_throwing(n));
    return 0;
}
