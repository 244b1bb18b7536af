// Catching many times in a function that used alloca does not move the stack further down on each
// round.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
typedef decltype(sizeof 0) word;
volatile int size = 24;
volatile word level;
NOINLINE void probe()
{
    volatile char here = 0;
    level = (word)&here;
}
NOINLINE void fill(char *p, int n)
{
    for (int i = 0; i < n; i++)
        p[i] = char(i);
}
NOINLINE void wide(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k,
                   int l)
{
    if (size)
        throw a + b + c + d + e + f + g + h + i + j + k + l;
}
NOINLINE void rounds(int count)
{
    char *block = (char *)__builtin_alloca(size);
    fill(block, size);
    word first = 0;
    int total = 0;
    for (int i = 0; i < count; i++) {
        try {
            wide(i, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, block[i % 24]);
        } catch (int e) {
            total += e;
        }
        probe();
        if (i == 0)
            first = level;
    }
    word drift = first > level ? first - level : level - first;
    printf("total %d last byte %d\n", total, block[23]);
    printf("stack %s\n", drift < 1024 ? "steady" : "drifted");
}
int main()
{
    rounds(1000);
    return 0;
}
