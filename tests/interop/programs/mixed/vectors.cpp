// Each side passes vectors and 128-bit integers to the other in every convention, once to return
// and once to throw. Every argument is printed by the side that takes it.
// flags: -msse2
extern "C" int printf(const char *, ...);

template <class T, int count> using Vector [[clang::ext_vector_type(count)]] = T;
using Floats = Vector<float, 4>;
using Doubles = Vector<double, 2>;
using Bytes = Vector<signed char, 16>;
using Half = Vector<short, 4>;
using Three = Vector<int, 3>;
using Eight = Vector<int, 8>;
using One = Vector<long long, 1>;
#ifdef __SIZEOF_INT128__
using Wide = __int128;
#else
using Wide = _BitInt(128);
#endif

template <class T, int count> struct Several {
    T items[count];
};
using Pair = Several<Floats, 2>;
using Quad = Several<Doubles, 4>;

// Without SSE2 there is no __vectorcall.
#ifdef __SSE2__
#define VECTORCALL __vectorcall
#else
#define VECTORCALL
#endif

#define FUNCTIONS(convention, prefix)                                                         \
    Floats convention prefix##_many(int, Floats, Doubles, double, Bytes, Floats, Floats, int, \
                                    Floats, Floats);                                          \
    Eight convention prefix##_sizes(int, Half, Three, Eight, One);                            \
    Half convention prefix##_half(int, Half);                                                 \
    Wide convention prefix##_wide(int, Wide, int, Wide);                                      \
    Pair convention prefix##_pair(int, Pair, Floats, Pair);                                   \
    Quad convention prefix##_quad(int, Quad, Doubles, Quad);
#define INTERFACE                     \
    FUNCTIONS(__cdecl, c)             \
    FUNCTIONS(__stdcall, standard)    \
    FUNCTIONS(__fastcall, fast)       \
    FUNCTIONS(VECTORCALL, vector)     \
    struct Object {                   \
        FUNCTIONS(__thiscall, member) \
    };                                \
    Floats variadic(int, ...);        \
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
    printf(" %d", (int)value);
}
static void show(int value)
{
    printf(" %d", value);
}
static void show(Wide value)
{
    printf(" %d:%d:%d:%d", (int)(value >> 96), (int)(value >> 64), (int)(value >> 32), (int)value);
}
template <class T, int count> static void show(const Vector<T, count> &vector)
{
    for (int i = 0; i < count; i++)
        printf("%c%d", i ? ',' : ' ', (int)vector[i]);
}
template <class T, int count> static void show(const Several<T, count> &several)
{
    for (const T &item : several.items)
        show(item);
}
template <class... T> static void line(const char *name, const T &...values)
{
    printf("%s", name);
    (show(values), ...);
    printf("\n");
}

template <class T, class... Others>
static T take(int throws, const T &result, const Others &...others)
{
    if (throws)
        throw result;
    line("", others...);
    return result;
}

#define DEFINE(convention, prefix)                                                                \
    Floats convention prefix##_many(int throws, Floats a, Doubles b, double c, Bytes d, Floats e, \
                                    Floats f, int g, Floats h, Floats i)                          \
    {                                                                                             \
        return take(throws, a + i, a, b, c, d, e, f, g, h, i);                                    \
    }                                                                                             \
    Eight convention prefix##_sizes(int throws, Half a, Three b, Eight c, One d)                  \
    {                                                                                             \
        return take(throws, -c, a, b, c, d);                                                      \
    }                                                                                             \
    Half convention prefix##_half(int throws, Half a)                                             \
    {                                                                                             \
        return take(throws, a * a, a);                                                            \
    }                                                                                             \
    Wide convention prefix##_wide(int throws, Wide a, int b, Wide c)                              \
    {                                                                                             \
        return take(throws, a + c, a, b, c);                                                      \
    }                                                                                             \
    Pair convention prefix##_pair(int throws, Pair a, Floats b, Pair c)                           \
    {                                                                                             \
        return take(throws, Pair{{c.items[1], b}}, a, b, c);                                      \
    }                                                                                             \
    Quad convention prefix##_quad(int throws, Quad a, Doubles b, Quad c)                          \
    {                                                                                             \
        return take(throws, c, a, b, c);                                                          \
    }
DEFINE(__cdecl, c)
DEFINE(__stdcall, standard)
DEFINE(__fastcall, fast)
DEFINE(VECTORCALL, vector)
DEFINE(__thiscall, Object::member)

Floats variadic(int first, ...)
{
    __builtin_va_list list;
    __builtin_va_start(list, first);
    const Floats a = __builtin_va_arg(list, Floats);
    const int b = __builtin_va_arg(list, int);
    const Doubles c = __builtin_va_arg(list, Doubles);
    __builtin_va_end(list);
    return take(0, a + a, first, a, b, c);
}

template <class T, class Call> static void expect_thrown(Call call)
{
    const T returned = call(0);
    try {
        call(1);
    } catch (const T &thrown) {
        line("=", returned, thrown);
    }
}

static Wide wide(int first)
{
    return (Wide)first << 96 | (Wide)(first + 1) << 64 | (Wide)(first + 2) << 32 | (first + 3);
}

#define CALL(T, function, ...) \
    expect_thrown<T>([&](int throws) { return function(throws, __VA_ARGS__); })
#define CALL_ALL(prefix)                                                                      \
    CALL(Floats, prefix##_many, f, d, 7, bytes, f + 10, f + 20, 8, f + 30, f + 40);           \
    CALL(Eight, prefix##_sizes, half, Three{5, 6, 7}, Eight{1, 2, 3, 4, 5, 6, 7, 8}, One{9}); \
    CALL(Half, prefix##_half, half);                                                          \
    CALL(Wide, prefix##_wide, wide(1), 5, wide(6));                                           \
    CALL(Pair, prefix##_pair, Pair{{f, f + 4}}, f + 8, Pair{{f + 12, f + 16}});               \
    CALL(Quad, prefix##_quad, Quad{{d, d + 2, d + 4, d + 6}}, d + 8, Quad{{-d, d, d * 2, d * 3}});

void run()
{
    const Floats f = {1, 2, 3, 4};
    const Doubles d = {5, 6};
    const Bytes bytes = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -16};
    const Half half = {-1, 2, -3, 4};
    THERE::Object object;
    CALL_ALL(THERE::c)
    CALL_ALL(THERE::standard)
    CALL_ALL(THERE::fast)
    CALL_ALL(THERE::vector)
    CALL_ALL(object.member)
    line("=", THERE::variadic(1, f, 9, d));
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
