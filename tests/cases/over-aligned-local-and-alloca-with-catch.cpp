// A frame with both an over-aligned local and alloca reaches locals, arguments and big copies from
// its handlers.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
typedef decltype(sizeof 0) word;
volatile int size = 48;
NOINLINE int offset(const void *p, word a)
{
    volatile word v = (word)p;
    return int(v % a);
}
struct alignas(64) Table {
    int v[64];
};
struct Guard {
    Table *t;
    NOINLINE ~Guard()
    {
        printf("guard %d\n", t->v[63]);
    }
};
NOINLINE void fill(Table &t, int s)
{
    for (int i = 0; i < 64; i++)
        t.v[i] = s + i;
}
NOINLINE void fail(int v)
{
    if (size)
        throw v;
}
NOINLINE int run(int a, int b, int c, int d, int e, int f)
{
    Table first, second;
    fill(first, a);
    fill(second, b);
    volatile char *block = (char *)__builtin_alloca(size);
    block[47] = char(c);
    try {
        Guard g{&first};
        fail(d);
    } catch (int x) {
        second = first;
        printf("caught %d block %d args %d %d offset %d\n", x, block[47], e, f,
               offset(&second, 64));
        fill(first, x * 100);
    }
    try {
        Guard g{&second};
        fail(e);
    } catch (int x) {
        second.v[0] += x;
    }
    return first.v[1] + second.v[0] + block[47] + f;
}
int main()
{
    for (int i = 0; i < 2; i++)
        printf("result %d\n", run(size + i, size + 2, size + 3, size + 4, size + 5, size + 6));
    return 0;
}
