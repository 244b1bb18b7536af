// Global constructors run in order of priority and may catch; aliases and functions in COMDATs
// keep their handlers and their one identity.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int one = 1;
template <class T> NOINLINE inline T bounce(T value)
{
    try {
        if (one)
            throw value;
    } catch (T caught) {
        return caught + 1;
    }
    return 0;
}
struct Announcer {
    int value;
    NOINLINE Announcer(int v)
    try : value(bounce(v)) {
        printf("construct %d\n", value);
    } catch (...) {
        printf("unexpected\n");
    }
};
Announcer second(20), third(second.value + 10);
Announcer first __attribute__((init_priority(200))) (10);
inline int shared = bounce(40);
template <int N> struct Counter {
    static int value;
};
template <int N> int Counter<N>::value = bounce(N);
NOINLINE inline int &calls()
{
    static int count;
    return count;
}
extern "C" {
int table[3] = {7, 8, 9};
NOINLINE int original(int v)
{
    calls()++;
    try {
        throw bounce(v);
    } catch (int e) {
        if (e > 5)
            throw;
        return e;
    }
}
int nickname(int) __attribute__((alias("original")));
extern int same_table[3] __attribute__((alias("table")));
}
int (*volatile pointers[])(int) = {original, nickname};
int *volatile last = &same_table[2];
int main()
{
    printf("%d %d %d %d %d\n", first.value, third.value, shared, Counter<50>::value,
           Counter<60>::value);
    printf("%.1f %d\n", bounce(1.5), int(bounce(1LL << 40) >> 38));
    printf("same %d %d\n", pointers[0] == pointers[1], *last);
    try {
        printf("%d\n", nickname(one));
        pointers[1](9);
    } catch (int e) {
        printf("caught %d after %d calls\n", e, calls());
    }
    return 0;
}
