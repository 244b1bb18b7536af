// stdcall, fastcall and thiscall functions throw, catch and return with their arguments and the
// caller's stack intact.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
struct Tag {
    int id;
    NOINLINE Tag(int i) : id(i)
    {
        printf("make %d\n", id);
    }
    NOINLINE ~Tag()
    {
        printf("drop %d\n", id);
    }
};
volatile int one = 1;
NOINLINE int __stdcall std_throw(int a, long long b, int c)
{
    if (a & one)
        throw a + int(b >> 32) + c;
    return c;
}
NOINLINE int __fastcall fast_throw(int a, int b, int c, int d)
{
    if (a & one)
        throw a * b + c * d;
    return d;
}
NOINLINE int __stdcall std_catch(int a, int b, int c)
{
    try {
        return fast_throw(a, b, c, 4);
    } catch (int e) {
        return e + std_throw(2, 0, b) + c;
    }
}
NOINLINE int __fastcall fast_catch(int a, int b, int c, double d)
{
    Tag t(a);
    try {
        return std_throw(a, 5LL << 32, c);
    } catch (int e) {
        return e + a * 100 + b * 1000 + c + int(d);
    }
}
struct Counter {
    int base;
    NOINLINE virtual int __thiscall raise(int a, int b)
    {
        if (a & one)
            throw base + b;
        return b;
    }
    NOINLINE int __thiscall guard(int a, int b, int c)
    {
        try {
            return raise(a, b);
        } catch (int e) {
            base++;
            return e + c + fast_throw(0, 1, 2, base);
        }
    }
};
int main()
{
    Counter c;
    c.base = 50;
    volatile int canary = 1234;
    for (int i = 0; i < 4; i++) {
        int a = std_catch(i, one + 1, one + 2), b = fast_catch(i, one + 1, one + 2, one * 8.0),
            d = c.guard(i, one + 6, one + 8);
        printf("%d %d %d\n", a, b, d);
        try {
            std_throw(i, 1LL << 32, fast_throw(i / 2, 3, 4, 5));
        } catch (int e) {
            printf("main %d\n", e);
        }
    }
    printf("canary %d\n", canary);
    return 0;
}
