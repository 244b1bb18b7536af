/* Switches of every shape, asked about each case and about its neighbours. */
#include "tests/codegen/generator/program.h"

enum { MOST_CASES = 40, TARGETS = 6, JOIN = TARGETS, DEFAULT_ANSWER = 99 };

typedef struct {
    Type type;
    bool is_exhaustive; /* the default is unreachable */
    uint32_t count;
    Bits values[MOST_CASES];
    uint32_t targets[MOST_CASES]; /* JOIN leads straight to the phi */
} Switch;

static uint32_t answer(const Switch *table, Bits value)
{
    for (uint32_t i = 0; i < table->count; i++)
        if (table->values[i] == (value & ones(table->type)))
            return table->targets[i];
    return DEFAULT_ANSWER;
}

/* Runs of close values, which may wrap around, with more or fewer leaps between them. */
static Switch any_switch(Program *program, Type type)
{
    static const uint32_t run_lengths[] = {1, 8, 1000};
    const uint32_t run_length = ANY(program, run_lengths), gap = 1 + below(program, 3);
    const uint32_t target_count = 1 + below(program, JOIN + 1);
    Switch table = {.type = type, .is_exhaustive = below(program, 4) == 0};
    Bits value = any_constant(program, type).bits - 3;
    for (uint32_t tries = below(program, MOST_CASES); tries > 0; tries--) {
        value = below(program, run_length) ? value + 1 + below(program, gap)
                                           : any_constant(program, type).bits;
        if (answer(&table, value) != DEFAULT_ANSWER)
            continue;
        const bool repeats = table.count > 0 && below(program, 3) == 0;
        table.targets[table.count] =
            repeats ? table.targets[table.count - 1] : JOIN - below(program, target_count);
        table.values[table.count++] = value & ones(type);
    }
    return table;
}

static void define_switch(Program *program, const Switch *table)
{
    const char *type = type_name(table->type);
    emit(program, "define i32 @switch%u(i128 %%wide) {\nentry:\n", program->cases);
    const Value value = resize(program, ZEXT, (Value){128, 0, {"%wide"}}, table->type);
    emit(program, "  switch %s %s, label %%%s [\n", type, value.name.text,
         table->is_exhaustive ? "never" : "default");
    for (uint32_t i = 0; i < table->count; i++) {
        const Value label = constant(table->type, table->values[i]);
        emit(program, "    %s %s, label %%to%u\n", type, label.name.text, table->targets[i]);
    }
    emit(program, "  ]\nnever:\n  unreachable\ndefault:\n  br label %%to%d\n", JOIN);
    for (uint32_t i = 0; i < TARGETS; i++)
        emit(program, "to%u:\n  br label %%to%d\n", i, JOIN);
    emit(program, "to%d:\n  %%answer = phi i32 [%d, %%default]", JOIN, DEFAULT_ANSWER);
    for (uint32_t i = 0; i < TARGETS; i++)
        emit(program, ", [%u, %%to%u]", i, i);
    for (uint32_t i = 0; i < table->count; i++)
        if (table->targets[i] == JOIN)
            emit(program, ", [%d, %%entry]", JOIN);
    emit(program, "\n  ret i32 %%answer\n}\n");
}

static void ask(Program *program, const Switch *table, Bits value)
{
    if (table->is_exhaustive && answer(table, value) == DEFAULT_ANSWER)
        return;
    const Bits rubbish = any_constant(program, 128).bits & ~ones(table->type);
    const Value argument = constant(128, (value & ones(table->type)) | rubbish);
    const Value result = fresh(program, 32, answer(table, value));
    emit(program, "  %s = call i32 @switch%u(i128 %s)\n", result.name.text, program->cases - 1,
         argument.name.text);
    expect(program, result);
}

void write_switches(Program *program)
{
    for (uint32_t round = 0; round < 10 * COUNT(integer_types); round++) {
        const Switch table = any_switch(program, integer_types[round % COUNT(integer_types)]);
        define_switch(program, &table);
        begin_case(program);
        ask(program, &table, any_constant(program, table.type).bits);
        for (uint32_t i = 0; i < table.count; i++) {
            for (Bits nudge = 0; nudge < 3; nudge++)
                ask(program, &table, table.values[i] + nudge - 1);
            ask(program, &table, table.values[i] ^ (Bits)1 << below(program, table.type));
        }
        end_case(program);
    }
}
