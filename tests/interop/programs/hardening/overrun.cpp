// Each function has a buffer in another kind of frame. The one that the variable OVERRUN names
// writes past its buffer, and must then never return.
extern "C" {
int printf(const char *, ...);
int fflush(void *);
int strcmp(const char *, const char *);
char *getenv(const char *);
void *_AddressOfReturnAddress();
}
#define NOINLINE __attribute__((noinline))

enum { SIZE = 32, A_LITTLE = sizeof(void *) == 8 ? 16 : 4 }; // x64 may pad an array to 16 bytes

static volatile bool overrunning, yes = true;

NOINLINE static void fill(volatile char *buffer, long long excess = A_LITTLE)
{
    for (long long i = 0; i < SIZE + (overrunning ? excess : 0); i++)
        buffer[i] = 'x';
}

NOINLINE static void fail()
{
    if (yes)
        throw 1;
}

struct Numbers {
    volatile long long a, b, c, d, e;
};

NOINLINE static int touch(Numbers *numbers)
{
    numbers->a = numbers->e = 1;
    return int(numbers->a + numbers->e);
}

// Were either of the others between the array and the cookie, it would take the damage instead.
NOINLINE static int plain()
{
    Numbers before;
    char buffer[SIZE];
    Numbers after;
    const int sum = touch(&before) + touch(&after);
    fill(buffer);
    return sum;
}

NOINLINE static int early_return()
{
    char buffer[SIZE];
    fill(buffer);
    if (yes)
        return 3;
    return printf("late\n");
}

NOINLINE static int tail_call()
{
    {
        char buffer[SIZE];
        fill(buffer);
    }
    return fflush(nullptr);
}

NOINLINE static int in_catch()
{
    char buffer[SIZE];
    try {
        fail();
    } catch (int thrown) {
        fill(buffer);
        return thrown + 3;
    }
    return 0;
}

NOINLINE static int before_throw()
{
    char buffer[SIZE];
    try {
        fill(buffer);
        fail();
    } catch (int thrown) {
        return thrown + 4;
    }
    return 0;
}

NOINLINE static int with_alloca()
{
    char *buffer = (char *)__builtin_alloca(yes ? SIZE : 1);
    fill(buffer, (char *)_AddressOfReturnAddress() - buffer - SIZE + 1);
    return 6;
}

NOINLINE static int alloca_and_catch()
{
    char *buffer = (char *)__builtin_alloca(yes ? SIZE : 1);
    try {
        fail();
    } catch (int) {
        yes = true;
    }
    fill(buffer, (char *)_AddressOfReturnAddress() - buffer - SIZE + 1);
    return 7;
}

NOINLINE static int over_aligned()
{
    alignas(64) char buffer[SIZE];
    fill(buffer, (char *)_AddressOfReturnAddress() - buffer - SIZE + 1);
    return 8;
}

NOINLINE static int in_except()
{
    char buffer[SIZE];
    __try {
        fail();
    } __except (1) {
        fill(buffer);
        return 9;
    }
    return 0;
}

NOINLINE static int in_finally()
{
    char buffer[SIZE];
    __try {
        fflush(nullptr);
    } __finally {
        fill(buffer);
    }
    return 10;
}

static void run(const char *name, int (*function)())
{
    const char *chosen = getenv("OVERRUN");
    overrunning = chosen && strcmp(chosen, name) == 0;
    printf("%s %d\n", name, function());
    fflush(nullptr);
}

int main()
{
    run("plain", plain);
    run("early_return", early_return);
    run("tail_call", tail_call);
    run("in_catch", in_catch);
    run("before_throw", before_throw);
    run("with_alloca", with_alloca);
    run("alloca_and_catch", alloca_and_catch);
    run("over_aligned", over_aligned);
    run("in_except", in_except);
    run("in_finally", in_finally);
}
