/* The interpreter's C library. The formatted texts are those that Wine's msvcrt.dll prints. */
#include <math.h>

#include "interp/library/library.h"
#include "support/floats.h"
#include "tests/harness/harness.h"

#define INT(value) {TYPE_I32, (uint32_t)(value)}
#define LONG(value) {TYPE_I64, (uint64_t)(value)}
#define REAL(value) {TYPE_DOUBLE, bits_of_double(value)}
#define POINTER(value) {TYPE_POINTER, (value)}
#define STRING(text) POINTER(string(machine, text))
#define CALL(name, ...) \
    call(machine, name, (Argument[]){__VA_ARGS__}, COUNT_OF(((Argument[]){__VA_ARGS__})))
#define PRINTS(expected, ...) (CALL("printf", __VA_ARGS__), assert_printed(machine, expected))
#define FAILS(message, ...) (machine->expected_error = (message), CALL(__VA_ARGS__))

typedef struct {
    Fixture *fixture;
    AddressSpace memory;
    RunOptions options;
    Library library;
    Buffer output;
    LibraryCall call;
    uint64_t result;
    const char *expected_error;
} Machine;

static void collect(void *user, Stream stream, Text text)
{
    assert_int_equal(stream, STREAM_OUTPUT);
    ehc_put_bytes(user, text.bytes, text.length);
}

static Machine *start(Fixture *fixture, Target target)
{
    Machine *machine = NEW(&fixture->arena, Machine);
    ehc_memory_init(&machine->memory, parse_unverified(fixture, source_of(fixture, ""), target),
                    1 << 16, 1 << 16);
    machine->fixture = fixture;
    machine->output.arena = &fixture->arena;
    machine->options = (RunOptions){.write = collect, .user = &machine->output};
    machine->library = (Library){.memory = &machine->memory, .options = &machine->options};
    fixture->data = machine;
    return machine;
}

static uint64_t string(Machine *machine, const char *text)
{
    const size_t size = strlen(text) + 1;
    const uint64_t address = ehc_heap_allocate(&machine->memory, size);
    memcpy(ehc_writable(&machine->memory, address, size), text, size);
    return address;
}

static void call_step(Fixture *fixture)
{
    Machine *machine = fixture->data;
    const LibraryFunction *function = ehc_find_library_function(text_of(machine->call.name));
    assert_non_null(function);
    machine->result = ehc_call_library(function, &machine->call);
}

static uint64_t call(Machine *machine, const char *name, const Argument *arguments, uint32_t count)
{
    machine->call = (LibraryCall){&machine->library, name, arguments, count, TYPE_VOID};
    if (machine->expected_error)
        assert_step_fails(machine->fixture, call_step, 0, machine->expected_error);
    else
        call_step(machine->fixture);
    machine->expected_error = NULL;
    return machine->result;
}

static void assert_printed(Machine *machine, const char *expected)
{
    assert_string_equal(ehc_buffer_string(&machine->output), expected);
    assert_int_equal(machine->result, strlen(expected));
    machine->output.count = 0;
}

static void integers_have_windows_sizes(Fixture *fixture)
{
    Machine *machine = start(fixture, TARGET_X64);
    PRINTS("-1 4294967295 -1", STRING("%ld %lu %hd"), INT(-1), INT(-1), INT(0xFFFF));
    PRINTS("-9223372036854775808 ffffffffffffffff 5", STRING("%lld %I64x %zu"), LONG(INT64_MIN),
           LONG(-1), LONG(5));
    PRINTS("00000000000000AB", STRING("%p"), POINTER(0xAB));
    PRINTS("0 010 |+0003  3 0X1F", STRING("%#x %#o %.0d|%+05d % d %#X"), INT(0), INT(8), INT(0),
           INT(3), INT(3), INT(31));
    PRINTS("7   |  ab|c%(null)", STRING("%*d|%4.*s|%c%%%s"), INT(-4), INT(7), INT(2), STRING("abc"),
           INT('c'), POINTER(0));
    ehc_memory_finish(&machine->memory);

    machine = start(fixture, TARGET_X86);
    PRINTS("000000AB 5", STRING("%p %zu"), POINTER(0xAB), INT(5));
    FAILS("'%d' needs an integer or pointer of 32 bits", "printf", STRING("%d"), LONG(1));
    ehc_memory_finish(&machine->memory);
}

static void doubles_print_as_in_msvcrt(Fixture *fixture)
{
    Machine *machine = start(fixture, TARGET_X64);
    PRINTS("1e+020 1E-007 -1.50e+000", STRING("%g %G %010.2e"), REAL(1e20), REAL(1e-7), REAL(-1.5));
    PRINTS("1 3 0.13 100001", STRING("%.0f %.0f %.2f %g"), REAL(0.5), REAL(2.5), REAL(0.125),
           REAL(100000.5));
    PRINTS("0 0.0001 1e+006 10.00 0.00", STRING("%g %g %g %.2f %.2f"), REAL(0), REAL(0.0001),
           REAL(999999.5), REAL(9.999), REAL(0.0009));
    PRINTS("0.10000000000000000555 1. 1.00000", STRING("%.20f %#.0f %#g"), REAL(0.1), REAL(1),
           REAL(1));
    PRINTS("4.94066e-324 1.79769e+308", STRING("%g %g"), {TYPE_DOUBLE, 1},
           {TYPE_DOUBLE, 0x7FEFFFFFFFFFFFFF});
    PRINTS("1.#INF00 -1.#INF 1.#J -1.#IND", STRING("%f %g %.2f %g"), REAL(HUGE_VAL),
           REAL(-HUGE_VAL), REAL(HUGE_VAL), {TYPE_DOUBLE, 0xFFF8000000000000});
    ehc_memory_finish(&machine->memory);
}

static void bad_calls_are_errors(Fixture *fixture)
{
    Machine *machine = start(fixture, TARGET_X64);
    FAILS("'%s' has no argument", "printf", STRING("%d %s"), INT(1));
    FAILS("'%g' needs a double", "printf", STRING("%g"), LONG(1));
    FAILS("'%lld' needs an integer or pointer of 64 bits", "printf", STRING("%lld"), INT(1));
    FAILS("'%n' is not a supported conversion", "printf", STRING("%n"), POINTER(0));
    FAILS("'%5l' is unfinished", "printf", STRING("%5l"));
    FAILS("too wide a field", "printf", STRING("%99999999999d"), INT(1));
    FAILS("strcmp needs 2", "strcmp", STRING(""));
    FAILS("argument 1 of sqrt must be a double", "sqrt", INT(4));
    FAILS("write", "sprintf", STRING("ab"), STRING("%d"), INT(100));
    assert_int_equal(machine->output.count, 0);
    ehc_memory_finish(&machine->memory);
}

static void strings_and_the_heap(Fixture *fixture)
{
    Machine *machine = start(fixture, TARGET_X64);
    uint64_t block = CALL("malloc", LONG(4));
    assert_int_equal(CALL("snprintf", POINTER(block), LONG(4), STRING("%d"), INT(-12345)), 6);
    block = CALL("realloc", POINTER(block), LONG(16));
    CALL("strcat", POINTER(block), STRING("1x"));
    assert_int_equal(CALL("strcmp", POINTER(block), STRING("-121x")), 0);
    assert_int_equal((int32_t)CALL("atoi", POINTER(block)), -121);
    assert_int_equal(CALL("strrchr", POINTER(block), INT('1')), block + 3);
    assert_int_equal(CALL("calloc", LONG(INT64_MIN), LONG(2)), 0);
    assert_int_equal(CALL("pow", REAL(2), REAL(10)), bits_of_double(1024));
    ehc_memory_finish(&machine->memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(integers_have_windows_sizes),
        TEST(doubles_print_as_in_msvcrt),
        TEST(bad_calls_are_errors),
        TEST(strings_and_the_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
