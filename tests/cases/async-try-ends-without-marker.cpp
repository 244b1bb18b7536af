// A try whose handler returns still covers all of its body, and nothing after it.
// flags: -fasync-exceptions
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
int *volatile nowhere;
#define FAULT_IF(condition) \
    if (condition)          \
    *nowhere = 1
NOINLINE void say(const char *text)
{
    if (!text)
        throw 0;
    printf("%s\n", text);
}
NOINLINE int run(int how)
{
    try {
        FAULT_IF(how == 0);
    } catch (...) {
        say("caught");
        return 1;
    }
    say("survived");
    FAULT_IF(how == 1);
    return 0;
}
NOINLINE int store(volatile int *place)
{
    try {
        *place = 1;
    } catch (...) {
        say("caught");
        return 1;
    }
    say("stored");
    return 0;
}
int main()
{
    for (int how = 0; how < 3; how++) {
        try {
            printf("result %d\n", run(how));
        } catch (...) {
            printf("escaped %d\n", how);
        }
    }
    int place;
    printf("store %d\n", store(nowhere));
    printf("store %d\n", store(&place));
    return 0;
}
