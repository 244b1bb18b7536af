// XMM6 to XMM15 are whole after a function that catches, whoever used them on the way to the throw:
// the frames that are unwound, a destructor, the catch, or the function itself.
extern "C" int printf(const char *, ...);
extern "C" void call_with_registers(void (*function)(), int registers[10][4]);
#define NOINLINE __attribute__((noinline))

static volatile double number = 1;
static volatile int thrown = 1;

// Twelve values live across the call, so optimised code takes all ten registers.
NOINLINE static void call_while_busy(void (*volatile function)())
{
    const double a = number, b = number, c = number, d = number, e = number, f = number;
    const double g = number, h = number, i = number, j = number, k = number, l = number;
    function();
    number = number * a * b * c * d * e * f * g * h * i * j * k * l;
}

static void nothing()
{
}
static void only_throw()
{
    throw (int)thrown;
}
static void throw_while_busy()
{
    call_while_busy(only_throw);
}
static void throw_among_rubbish()
{
    int rubbish[10][4] = {};
    call_with_registers(throw_while_busy, rubbish);
}

struct Busy {
    ~Busy()
    {
        call_while_busy(nothing);
    }
};

template <void (*thrower)()> static void catches()
{
    const double a = number, b = number, c = number;
    try {
        Busy busy;
        thrower();
    } catch (int) {
        const double d = number, e = number;
        call_while_busy(nothing);
        number = number * d * e;
    }
    number = number * a * b * c;
}
static void rethrows()
{
    const double a = number;
    try {
        throw_among_rubbish();
    } catch (...) {
        const double b = number, c = number;
        call_while_busy(nothing);
        number = number * a * b * c;
        throw;
    }
}

static void check(const char *name, void (*function)())
{
    int registers[10][4];
    for (int i = 0; i < 40; i++)
        registers[i / 4][i % 4] = 1000 + i;
    call_with_registers(function, registers);
    int whole = 0;
    for (int i = 0; i < 40; i++)
        whole += registers[i / 4][i % 4] == 1000 + i;
    printf("%s: %d of 40 words\n", name, whole);
}

int main()
{
    check("no throw", catches<nothing>);
    check("a throw", catches<only_throw>);
    check("a busy thrower", catches<throw_while_busy>);
    check("rubbish on the way", catches<throw_among_rubbish>);
    check("a rethrow", catches<rethrows>);
    return 0;
}
