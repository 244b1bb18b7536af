// A 128-bit integer is passed to and returned from functions, and one that is held across a catch
// keeps both halves.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Wide;
#else
typedef unsigned _BitInt(128) Wide;
#endif
NOINLINE Wide times(Wide value, unsigned by)
{
    if (value >> 120)
        throw by;
    return value * by;
}
NOINLINE void show(const char *name, Wide v)
{
    printf("%s %016llx%016llx\n", name, (unsigned long long)(v >> 64), (unsigned long long)v);
}
int main()
{
    Wide product = 1;
    try {
        for (unsigned n = 2;; n++)
            product = times(product, n);
    } catch (unsigned n) {
        printf("stopped at %u\n", n);
        show("in catch", product);
    }
    show("after", product + 1);
    return 0;
}
