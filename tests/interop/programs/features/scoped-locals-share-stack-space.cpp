// Locals of scopes that are never open together share their stack space, so a modest recursion fits
// in 1 MiB.
// flags: -O2
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int sink;
NOINLINE void fill(char *p, int v)
{
    p[0] = char(v);
    sink = p[0];
}
NOINLINE int walk(int depth);
#define CASE(N)                  \
    case N: {                    \
        char text[256];          \
        fill(text, N);           \
        int r = walk(depth - 1); \
        return r + text[0];      \
    }
#define FOUR(N) CASE(N) CASE(N + 1) CASE(N + 2) CASE(N + 3)
NOINLINE int walk(int depth)
{
    if (depth == 0)
        return 0;
    switch (depth % 32) {
        FOUR(0) FOUR(4) FOUR(8) FOUR(12) FOUR(16) FOUR(20) FOUR(24) FOUR(28)
    }
    return 0;
}
int main()
{
    printf("%d\n", walk(200));
    return 0;
}
