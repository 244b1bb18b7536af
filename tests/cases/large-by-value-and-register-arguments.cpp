// A by-value argument of several pages, and of an odd size, is a private copy, beside arguments in
// registers, in a try block and in a catch.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
struct Large {
    char bytes[20001];
};
Large large;
NOINLINE __attribute__((regparm(3))) int take(int a, long long b, Large copy, int c)
{
    volatile char *bytes = copy.bytes;
    bytes[0] += a;
    int sum = bytes[0] + bytes[10000] + bytes[20000] + int(b >> 32) + c;
    if (a == 1)
        throw sum;
    return sum;
}
int main()
{
    large.bytes[0] = 10, large.bytes[10000] = 20, large.bytes[20000] = 30;
    try {
        take(1, 100LL << 32, large, take(2, 0, large, 0));
    } catch (int e) {
        printf("%d %d\n", e, take(3, 200LL << 32, large, e));
    }
    printf("%d\n", large.bytes[0]);
    return 0;
}
