// A handler builds objects in place as arguments, nests such calls, and recovers when building
// one throws.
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
struct Plain {
    int v[9];
};
NOINLINE int take(Text a, int b, Plain c, Text d, double e)
{
    if (b < 0)
        throw b;
    return a.get() + b + c.v[8] + d.get() + int(e);
}
NOINLINE Text twice(Text t)
{
    return Text(2 * t.get());
}
NOINLINE int run(int first, int second, int third)
{
    Plain plain = {{1, 2, 3, 4, 5, 6, 7, 8, 9}};
    int result = 0;
    try {
        throw Text(100);
    } catch (Text caught) {
        result = take(caught, 1, plain, twice(twice(caught)), 2.0);
        try {
            result += take(Text(first), second, plain, twice(Text(third)),
                           take(caught, 0, plain, 1, 0.5));
        } catch (int e) {
            result += take(Text(-e), 0, plain, caught, 1000.0);
        }
        result += twice(caught).get();
    }
    return result + take(1, 2, plain, 3, 4.0);
}
int main()
{
    for (int failing = 0; failing < 4; failing++) {
        const int result =
            run(failing == 1 ? -10 : 10, failing == 2 ? -20 : 20, failing == 3 ? -30 : 30);
        printf("%d live %d\n", result, live);
    }
    return 0;
}
