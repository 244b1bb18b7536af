/* Random functions, with nested tries and cleanups, jumps and shared tails, behave the same after
 * each pass. mem2reg goes first, and turns their variables into phis on pads of every kind. */
#include "tests/transforms/pass_check.h"

enum { VARIABLES = 4, TAILS = 3, MAX_REGIONS = 40, MAX_LABELS = 2000, PROGRAMS = 150, RUNS = 8 };

/* A stretch of code that is yet to be written. Blocks and pads are named by number. */
typedef struct {
    uint32_t label;   /* its first block */
    uint32_t funclet; /* the pad that it runs in; 0 for none */
    uint32_t unwind;  /* 0 for the caller */
    const char *start, *end;
} Region;

typedef struct {
    Fixture *fixture;
    Random random;
    Buffer text;
    uint32_t names;
    Region regions[MAX_REGIONS + 4];
    uint32_t region_count;
    struct {
        uint32_t label, funclet;
    } labels[MAX_LABELS];
    uint32_t label_count;
} Writer;

#define FORMAT(writer, ...) format_string((writer)->fixture, __VA_ARGS__)
#define WRITE(writer, ...) ehc_put_format(&(writer)->text, __VA_ARGS__)

static uint32_t roll(Writer *writer, uint32_t limit)
{
    return random_below(&writer->random, limit);
}

static void start_block(Writer *writer, uint32_t label, uint32_t funclet)
{
    WRITE(writer, "b%u:\n", label);
    writer->labels[writer->label_count].label = label;
    writer->labels[writer->label_count++].funclet = funclet;
}

/* Some block of that funclet that has been written, or else `fallback`. */
static uint32_t earlier_label(Writer *writer, uint32_t funclet, uint32_t fallback)
{
    for (uint32_t tries = 0; tries < 4 && writer->label_count > 0; tries++) {
        const uint32_t index = roll(writer, writer->label_count);
        if (writer->labels[index].funclet == funclet)
            return writer->labels[index].label;
    }
    return fallback;
}

static uint32_t load_variable(Writer *writer)
{
    const uint32_t name = ++writer->names;
    WRITE(writer, "%%t%u = load i32, ptr %%v%u\n", name, roll(writer, VARIABLES));
    return name;
}

static void store_variable(Writer *writer, uint32_t value)
{
    WRITE(writer, "store i32 %%t%u, ptr %%v%u\n", value, roll(writer, VARIABLES));
}

static void write_data_flow(Writer *writer)
{
    const uint32_t first = load_variable(writer);
    const uint32_t second = load_variable(writer);
    const uint32_t sum = ++writer->names;
    if (roll(writer, 2))
        WRITE(writer, "%%t%u = add i32 %%t%u, %u\n", sum, first, sum);
    else
        WRITE(writer, "%%t%u = call i32 @look(i32 %%t%u)\n", sum, first);
    store_variable(writer, roll(writer, 2) ? sum : first);
    if (roll(writer, 3) == 0)
        store_variable(writer, second);
}

static void write_invoke(Writer *writer, const Region *region, const char *callee)
{
    const uint32_t argument = load_variable(writer);
    const uint32_t next = ++writer->names;
    const bool returns = strcmp(callee, "throw") != 0;
    WRITE(writer, "%%t%u = invoke i32 @%s(i32 %%t%u) %s to label %%%s unwind label %%b%u\n", next,
          callee, argument,
          region->funclet ? FORMAT(writer, "[ \"funclet\"(token %%p%u) ]", region->funclet) : "",
          returns ? FORMAT(writer, "b%u", next) : "never", region->unwind);
    if (!returns) {
        start_block(writer, next, region->funclet);
        return;
    }
    WRITE(writer, "b%u:\n", next);
    if (roll(writer, 2))
        store_variable(writer, next);
}

static void write_branch(Writer *writer, const Region *region)
{
    const uint32_t next = ++writer->names;
    const char *other = roll(writer, 4) == 0
                            ? FORMAT(writer, "tail%u", roll(writer, TAILS))
                            : FORMAT(writer, "b%u", earlier_label(writer, region->funclet, next));
    WRITE(writer, "%%t%u = call i1 @flip()\nbr i1 %%t%u, label %%b%u, label %%%s\n", next, next,
          next, other);
    start_block(writer, next, region->funclet);
}

static const char *unwind_text(Writer *writer, const Region *region)
{
    return region->unwind ? FORMAT(writer, "label %%b%u", region->unwind) : "to caller";
}

static const char *parent_text(Writer *writer, const Region *region)
{
    return region->funclet ? FORMAT(writer, "%%p%u", region->funclet) : "none";
}

static void add_catches(Writer *writer, const Region *region, uint32_t pad, uint32_t next)
{
    WRITE(writer, "b%u:\n%%p%u = catchswitch within %s [", pad, pad, parent_text(writer, region));
    for (uint32_t left = 1 + roll(writer, 2); left > 0; left--) {
        const uint32_t handler = ++writer->names;
        const uint32_t target =
            roll(writer, 3) ? next : earlier_label(writer, region->funclet, next);
        WRITE(writer, "label %%b%u%s", handler, left > 1 ? ", " : "");
        writer->regions[writer->region_count++] =
            (Region){handler, handler, region->unwind,
                     FORMAT(writer, "%%p%u = catchpad within %%p%u [ptr %s, ptr null]", handler,
                            pad, left > 1 || roll(writer, 2) ? "@int, i32 0" : "null, i32 64"),
                     FORMAT(writer, "catchret from %%p%u to label %%b%u", handler, target)};
    }
    WRITE(writer, "] unwind %s\n", unwind_text(writer, region));
}

static void write_guarded(Writer *writer, const Region *region)
{
    const uint32_t body = ++writer->names;
    const uint32_t pad = ++writer->names;
    const uint32_t next = ++writer->names;
    WRITE(writer, "br label %%b%u\n", body);
    writer->regions[writer->region_count++] =
        (Region){body, region->funclet, pad, "", FORMAT(writer, "br label %%b%u", next)};
    if (roll(writer, 3))
        add_catches(writer, region, pad, next);
    else
        writer->regions[writer->region_count++] = (Region){
            pad, pad, region->unwind,
            FORMAT(writer, "%%p%u = cleanuppad within %s []", pad, parent_text(writer, region)),
            FORMAT(writer, "cleanupret from %%p%u unwind %s", pad, unwind_text(writer, region))};
    start_block(writer, next, region->funclet);
}

static void write_region(Writer *writer, const Region *region)
{
    WRITE(writer, "b%u:\n%s\n", region->label, region->start);
    for (uint32_t left = 2 + roll(writer, 7); left > 0; left--) {
        const uint32_t choice = roll(writer, 16);
        if (choice < 3 && writer->region_count < MAX_REGIONS)
            write_guarded(writer, region);
        else if (choice < 9 && region->unwind)
            write_invoke(writer, region, choice == 8 ? "throw" : "work");
        else if (choice == 9)
            write_branch(writer, region);
        else
            write_data_flow(writer);
    }
    WRITE(writer, "%s\n", region->end);
}

/* Blocks that any funclet may jump to, and that loop among themselves until they give up. */
static void write_tails(Writer *writer)
{
    for (uint32_t tail = 0; tail < TAILS; tail++) {
        WRITE(writer, "tail%u:\n", tail);
        write_data_flow(writer);
        WRITE(writer, "%%c%u = call i1 @flip()\nbr i1 %%c%u, label %%tail%u, label %%%s\n", tail,
              tail, roll(writer, TAILS),
              tail + 1 < TAILS ? FORMAT(writer, "tail%u", tail + 1) : "never");
    }
    WRITE(writer, "never:\nunreachable\n");
}

static const char *write_program(Writer *writer)
{
    WRITE(writer, "define void @f(i32 %%a) personality ptr @__CxxFrameHandler3 {\nentry:\n");
    for (uint32_t i = 0; i < VARIABLES; i++)
        WRITE(writer, "%%v%u = alloca i32\nstore i32 %s, ptr %%v%u\n", i, i % 2 ? "%a" : "7", i);
    WRITE(writer, "br label %%top\ntop:\n");
    write_guarded(writer, &(Region){0});
    write_guarded(writer, &(Region){0});
    for (uint32_t i = 0; i < VARIABLES; i++)
        WRITE(writer, "%%r%u = load i32, ptr %%v%u\n%%s%u = call i32 @look(i32 %%r%u)\n", i, i, i,
              i);
    WRITE(writer, "ret void\n");
    for (uint32_t i = 0; i < writer->region_count; i++)
        write_region(writer, &writer->regions[i]);
    write_tails(writer);
    WRITE(writer, "}\n");
    return ehc_buffer_string(&writer->text);
}

static void check_passes(Fixture *fixture, const char *const *passes, size_t count)
{
    Random random = random_start(2015 + count);
    uint32_t calls = 0;
    for (uint32_t program = 0; program < PROGRAMS; program++) {
        const ArenaMark mark = ehc_arena_mark(&fixture->context.scratch);
        Writer writer = {
            .fixture = fixture, .random = {random_bits(&random)}, .text.arena = &fixture->arena};
        const Function *function = parse_in_world(fixture, write_program(&writer));
        const char *expected = behaviour_of(fixture, RUNS);
        calls += count_occurrences(expected, " ");
        for (size_t i = 0; i < count; i++)
            if (run_checked(fixture, passes[i]) &&
                strcmp(behaviour_of(fixture, RUNS), expected) != 0)
                fail_test("%s changed what program %u does", passes[i], program);
        assert_is_prepared(function);
        ehc_arena_release(&fixture->context.scratch, mark);
    }
    assert_true(calls > 10 * RUNS * PROGRAMS); /* the programs get somewhere */
}

static void each_step_keeps_behaviour(Fixture *fixture)
{
    static const char *const passes[] = {
        "mem2reg",      "clone-funclets",  "cut-exits", "isolate-continuations",
        "confine-phis", "demote-pad-phis", "demote"};
    check_passes(fixture, passes, COUNT_OF(passes));
}

static void steps_may_come_in_another_order(Fixture *fixture)
{
    static const char *const passes[] = {"mem2reg", "demote-pad-phis", "demote", "mem2reg",
                                         "prepare-funclets"};
    check_passes(fixture, passes, COUNT_OF(passes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(each_step_keeps_behaviour),
                                       TEST(steps_may_come_in_another_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
