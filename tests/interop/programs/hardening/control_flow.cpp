// Does what Windows does under Control Flow Guard: has every indirect call shown to a check, and
// looks up its target in the image's table. It looks up where longjmp returns to as well.
extern "C" {
int printf(const char *, ...);
int __stdcall VirtualProtect(void *, decltype(sizeof 0), unsigned long, unsigned long *);
int _setjmp(void *);
[[noreturn]] void longjmp(void *, int);

extern void *__guard_check_icall_fptr, *__guard_dispatch_icall_fptr;
extern const char __ImageBase[], __guard_flags[];
extern const char __guard_fids_table[], __guard_fids_count[];
extern const char __guard_longjmp_table[], __guard_longjmp_count[];

void note_target();          // in note_target.c; it is put behind the pointer,
const char *volatile target; // and writes here
}
#define NOINLINE __attribute__((noinline))
using Word = decltype(sizeof 0);

constexpr bool is_x64 = sizeof(void *) == 8;
static volatile int one = 1;

// The linker gives a number as the address of a symbol.
NOINLINE static Word number(const char *volatile symbol)
{
    return (Word)symbol;
}

static bool is_listed(const char *address, const char *table, const char *count)
{
    const Word entry_size = 4 + (number(__guard_flags) >> 28 & 15);
    for (Word i = 0; i < number(count); i++)
        if (__ImageBase + *(const unsigned *)(table + i * entry_size) == address)
            return true;
    return false;
}

static void report(const char *call, double result)
{
    const char *verdict = "unchecked";
    if (target)
        verdict = is_listed(target, __guard_fids_table, __guard_fids_count) ? "allowed" : "denied";
    printf("%s: %g, %s\n", call, result, verdict);
    target = nullptr;
}

NOINLINE int only_called(int n)
{
    return n + one;
}

double many(int a, double b, int c, double d, int e)
{
    return a + b + c + d + e;
}

int __fastcall in_registers(int a, int b)
{
    return a - b;
}

int thrower(int n)
{
    if (one)
        throw n;
    return 0;
}

static int hidden(int n)
{
    return 2 * n;
}

struct Shape {
    int size = 6;
    virtual int sides()
    {
        return size;
    }
};

static int (*volatile to_hidden)(int) = hidden;
static int (*volatile to_thrower)(int) = thrower;

NOINLINE static int tail_call(int n)
{
    return to_hidden(n);
}

NOINLINE __declspec(guard(nocf)) static int exempt(int n)
{
    return to_hidden(n);
}

NOINLINE static void call_in_every_way()
{
    auto *volatile to_many = many;
    auto *volatile to_in_registers = in_registers;
    Shape shape, *volatile some_shape = &shape;
    report("direct", only_called(1));
    report("many arguments", to_many(1, 2.5, 3, 4.25, 5));
    report("fastcall", to_in_registers(50, 8));
    report("virtual", some_shape->sides());
    report("tail", tail_call(4));
    report("exempt", exempt(5));
    try {
        to_thrower(7);
    } catch (int thrown) {
        report("invoke", thrown);
        report("in a catch", to_hidden(thrown));
    }
}

NOINLINE static void take_in_except()
{
    __try {
        to_thrower(8);
    } __except (1) {
        report("in a __try", 8);
    }
}

NOINLINE static void jump()
{
    alignas(16) static const char *saved[32];
    const int return_address = is_x64 ? 10 : 5;
    if (_setjmp(saved) == 0)
        longjmp(saved, 1);
    printf("longjmp: %d\n",
           is_listed(saved[return_address], __guard_longjmp_table, __guard_longjmp_count));
}

int main()
{
#ifdef _WIN64
    void *volatile *pointer = &__guard_dispatch_icall_fptr;
#else
    void *volatile *pointer = &__guard_check_icall_fptr;
#endif
    const unsigned long writable = 4;
    unsigned long before = 0;
    VirtualProtect((void *)pointer, sizeof *pointer, writable, &before);
    *pointer = (void *)note_target;
    call_in_every_way();
    take_in_except();
    jump();
}
