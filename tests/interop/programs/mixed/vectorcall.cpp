// Each side calls the other with __vectorcall, which puts floating-point values, and structs of up
// to four of one kind, in vector registers. Every argument is printed by the side that takes it.
// flags: -msse2
extern "C" int printf(const char *, ...);

template <class T, int count> struct Several {
    T items[count];
};
using Two = Several<float, 2>;
using Three = Several<double, 3>;
using Four = Several<float, 4>;
using Five = Several<float, 5>;

#define CALL __vectorcall
#define INTERFACE                                                                \
    double CALL mixed(int, double, char, float, long long, double, int);         \
    float CALL many(float, double, float, double, float, double, float, double); \
    Three CALL among_scalars(float, Three, int, double, Two);                    \
    Four CALL too_many(Four, Four, int, Two);                                    \
    Five CALL too_large(Five, double, int);                                      \
    struct Object {                                                              \
        int base;                                                                \
        virtual Two CALL member(Two, int, double);                               \
    };                                                                           \
    void run();
namespace left
{
INTERFACE
}
namespace right
{
INTERFACE
}

namespace HERE
{
static void show(double value)
{
    printf(" %.1f", value);
}
template <class T, int count> static void show(const Several<T, count> &several)
{
    for (T item : several.items)
        show(item);
}
template <class... T> static void line(const char *name, const T &...values)
{
    printf("%s", name);
    (show(values), ...);
    printf("\n");
}

double CALL mixed(int a, double b, char c, float d, long long e, double f, int g)
{
    line("mixed", a, b, c, d, e, f, g);
    if (a < 0)
        throw f;
    return b + f;
}
float CALL many(float a, double b, float c, double d, float e, double f, float g, double h)
{
    line("many", a, b, c, d, e, f, g, h);
    return g;
}
Three CALL among_scalars(float a, Three b, int c, double d, Two e)
{
    line("among scalars", a, b, c, d, e);
    return {{b.items[2], d, a}};
}
Four CALL too_many(Four a, Four b, int c, Two d)
{
    line("too many", a, b, c, d);
    return b;
}
Five CALL too_large(Five a, double b, int c)
{
    line("too large", a, b, c);
    return a;
}
Two CALL Object::member(Two a, int b, double c)
{
    line("member", base, a, b, c);
    return {{a.items[1], a.items[0]}};
}

void run()
{
    line("=", THERE::mixed(1, 2, 3, 4, 5LL << 32, 6, 7));
    line("=", THERE::many(1, 2, 3, 4, 5, 6, 7, 8));
    line("=", THERE::among_scalars(1, {{2, 3, 4}}, 5, 6, {{7, 8}}));
    line("=", THERE::too_many({{1, 2, 3, 4}}, {{5, 6, 7, 8}}, 9, {{10, 11}}));
    line("=", THERE::too_large({{1, 2, 3, 4, 5}}, 6, 7));
    THERE::Object object;
    object.base = 1;
    try {
        THERE::mixed(-1, 2, 3, 4, 5, 6, 7);
    } catch (double thrown) {
        line("=", object.member({{2, 3}}, 4, thrown));
    }
}
} // namespace HERE

#ifdef HAS_MAIN
int main()
{
    left::run();
    right::run();
    return 0;
}
#endif
