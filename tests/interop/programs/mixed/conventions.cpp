// Each side calls the other in every convention with every kind of argument and result, once to
// return and once to throw. HERE and THERE name their namespaces.
extern "C" int printf(const char *, ...);

struct Pair {
    int first, second;
};
struct Large {
    int words[40];
};
// Having a copy constructor, it is built in place among the arguments on x86.
struct Counted {
    static inline int alive;
    int value;
    Counted(int v) : value(v)
    {
        alive++;
    }
    Counted(const Counted &other) : Counted(other.value)
    {
    }
    ~Counted()
    {
        alive--;
    }
};

#define FUNCTIONS(convention, prefix)                                \
    long long convention prefix##_wide(int, long long, char, short); \
    float convention prefix##_float(int, float, int);                \
    double convention prefix##_double(int, double, int);             \
    Pair convention prefix##_pair(int, Pair, int);                   \
    Large convention prefix##_large(int, Large, int);                \
    Counted convention prefix##_counted(int, Counted, int);
#define REGPARM __attribute__((regparm(3)))
#define INTERFACE                     \
    FUNCTIONS(__cdecl, c)             \
    FUNCTIONS(__stdcall, standard)    \
    FUNCTIONS(__fastcall, fast)       \
    FUNCTIONS(REGPARM, registers)     \
    struct Object {                   \
        FUNCTIONS(__thiscall, member) \
    };                                \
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
static int pass(int throws, int value)
{
    if (throws)
        throw value;
    return value;
}

#define DEFINE(convention, prefix)                                               \
    long long convention prefix##_wide(int throws, long long a, char b, short c) \
    {                                                                            \
        return a * 3 + pass(throws, b * c);                                      \
    }                                                                            \
    float convention prefix##_float(int throws, float a, int b)                  \
    {                                                                            \
        return a / float(pass(throws, b));                                       \
    }                                                                            \
    double convention prefix##_double(int throws, double a, int b)               \
    {                                                                            \
        return a - pass(throws, b);                                              \
    }                                                                            \
    Pair convention prefix##_pair(int throws, Pair a, int b)                     \
    {                                                                            \
        return {a.second, a.first + pass(throws, b)};                            \
    }                                                                            \
    Large convention prefix##_large(int throws, Large a, int b)                  \
    {                                                                            \
        a.words[39] += pass(throws, a.words[0] + b);                             \
        return a;                                                                \
    }                                                                            \
    Counted convention prefix##_counted(int throws, Counted a, int b)            \
    {                                                                            \
        return pass(throws, a.value * b);                                        \
    }
DEFINE(__cdecl, c)
DEFINE(__stdcall, standard)
DEFINE(__fastcall, fast)
DEFINE(REGPARM, registers)
DEFINE(__thiscall, Object::member)

template <class Call> static void show(Call call)
{
    for (int throws = 0; throws < 2; throws++) {
        try {
            printf(" %.2f", double(call(throws)));
        } catch (int value) {
            printf(" (%d)", value);
        }
    }
}

#define CALL(prefix)                                                              \
    show([&](int throws) { return prefix##_wide(throws, 1LL << 32, -2, 300); });  \
    show([&](int throws) { return prefix##_float(throws, 5.0F, 4); });            \
    show([&](int throws) { return prefix##_double(throws, 9.5, 2); });            \
    show([&](int throws) { return prefix##_pair(throws, {1, 2}, 3).second; });    \
    show([&](int throws) { return prefix##_large(throws, large, 5).words[39]; }); \
    show([&](int throws) { return prefix##_counted(throws, 6, 7).value; });       \
    printf(" %d %d\n", large.words[39], Counted::alive);

void run()
{
    Large large;
    for (int i = 0; i < 40; i++)
        large.words[i] = i + 1;
    THERE::Object object;
    CALL(THERE::c)
    CALL(THERE::standard)
    CALL(THERE::fast)
    CALL(THERE::registers)
    CALL(object.member)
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
