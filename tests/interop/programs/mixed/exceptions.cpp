// C++ exceptions and SEH cross between the two sides. HERE and THERE name their namespaces.
extern "C" {
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
int _abnormal_termination(void);
}
#define NOINLINE __attribute__((noinline))
#define QUOTE(name) #name
#define NAME(name) QUOTE(name)

// Both sides define these, with their tables and type descriptors, and the linker keeps one copy.
struct Tag {
    const char *side;
    int id;
    NOINLINE ~Tag()
    {
        printf("%s drops %d\n", side, id);
    }
};
struct Error {
    int code;
    virtual int describe() const
    {
        return code;
    }
};
struct Detail {
    double weight;
};
struct Failure : Detail, Error {
    int describe() const override
    {
        return code + int(weight);
    }
};
NOINLINE inline int shared_guard(void (*action)(int), int value)
{
    static int calls;
    calls++;
    try {
        Tag tag{"shared", calls};
        action(value);
    } catch (const Error &error) {
        return error.describe() * 10 + calls;
    }
    return -1;
}

#define INTERFACE                              \
    void fail(int code);                       \
    void descend(int depth);                   \
    void rethrow();                            \
    long long call_back(void (*)(int), int);   \
    void guarded(int depth, void (*action)()); \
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
static const char side[] = NAME(HERE);
static volatile int one = 1;
static int *volatile nowhere;

void fail(int code)
{
    Tag tag{side, code};
    Failure failure;
    failure.code = code;
    failure.weight = 100;
    throw failure;
}

void descend(int depth)
{
    Tag tag{side, depth};
    try {
        depth > 0 ? THERE::descend(depth - 1) : THERE::fail(50);
    } catch (Error &error) {
        printf("%s sees %d at %d\n", side, error.code++, depth);
        if (depth == 3)
            throw error.describe();
        if (depth == 1)
            THERE::rethrow();
        throw;
    }
}

void rethrow()
{
    try {
        throw;
    } catch (Detail detail) {
        printf("%s weighs %d\n", side, int(detail.weight));
        throw;
    }
}

// Keeps values in preserved registers, which the unwinder must restore for the caller.
long long call_back(void (*action)(int), int value)
{
    const int a = one * 3, b = one * 5, c = one * 7, d = one * 11;
    const double x = one * 0.5, y = one * 1.5;
    action(value);
    return a * b + c * d + (long long)(x * one + y);
}

void guarded(int depth, void (*action)())
{
    volatile unsigned long code = 0;
    __try {
        __try {
            depth > 0 ? THERE::guarded(depth - 1, action) : action();
        } __finally {
            printf("%s finally %d %d\n", side, depth, _abnormal_termination() != 0);
        }
    } __except (code = _exception_code(), printf("%s filters %d\n", side, depth), depth == 2) {
        printf("%s handles %lx\n", side, code);
    }
}

void run()
{
    const int a = one + 1, b = one + 2, c = one + 3;
    const double x = one * 2.5;
    try {
        THERE::descend(4);
    } catch (int code) {
        printf("%s catches %d\n", side, code);
    }
    printf("returned %d\n", int(THERE::call_back([](int) {}, 0)));
    try {
        THERE::call_back(fail, 7);
    } catch (const Failure &failure) {
        printf("%s catches %d with %d %d %d %.1f\n", side, failure.describe(), a, b, c, x);
    }
    printf("guard %d\n", shared_guard(THERE::fail, 8));
    THERE::guarded(3, [] { RaiseException(0xe0000001, 0, 0, nullptr); });
    THERE::guarded(2, [] { *nowhere = 1; });
    try {
        THERE::guarded(1, [] { throw 2.5; });
    } catch (double value) {
        printf("%s catches %.1f\n", side, value);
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
