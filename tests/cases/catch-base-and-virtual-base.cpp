// A derived exception is caught as its first, second or virtual base, by reference, by pointer and
// by slicing copy.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int on = 1;
struct Root {
    int r = 1;
    Root()
    {
    }
    NOINLINE Root(const Root &o) : r(o.r + 1000)
    {
    }
    virtual const char *name() const
    {
        return "root";
    }
};
struct Left : virtual Root {
    int l = 2;
};
struct Right : virtual Root {
    int g = 3;
};
struct Plain {
    int p = 4;
};
struct Both : Left, Right, Plain {
    Both()
    {
        r = 9;
    }
    const char *name() const override
    {
        return "both";
    }
};
struct Hidden : private Plain {
};
NOINLINE void object()
{
    if (on)
        throw Both();
}
NOINLINE void pointer(Both *b)
{
    if (on)
        throw b;
}
int main()
{
    Both b;
    try {
        object();
    } catch (Left &x) {
        printf("left %d %d %s\n", x.l, x.r, x.name());
    }
    try {
        object();
    } catch (const Right &x) {
        printf("right %d %d %s\n", x.g, x.r, x.name());
    }
    try {
        object();
    } catch (Root &x) {
        printf("root %d %s\n", x.r, x.name());
    }
    try {
        object();
    } catch (Plain x) {
        printf("plain %d\n", x.p);
    }
    try {
        object();
    } catch (Root x) {
        printf("sliced %d %s\n", x.r, x.name());
    }
    try {
        pointer(&b);
    } catch (Right *x) {
        printf("right pointer %d same %d\n", x->g, x == &b);
    }
    try {
        pointer(&b);
    } catch (Root *x) {
        printf("root pointer %s same %d\n", x->name(), x == &b);
    }
    try {
        pointer(&b);
    } catch (void *x) {
        printf("void pointer same %d\n", x == &b);
    }
    try {
        throw Hidden();
    } catch (Plain &) {
        printf("wrong\n");
    } catch (...) {
        printf("private base skipped\n");
    }
    return 0;
}
