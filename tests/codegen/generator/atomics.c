/* Every atomic operation at every size, in one thread: what it gives, and what it leaves. */
#include "tests/codegen/generator/program.h"

enum { ROUNDS = 6 };

static const char *const operations[] = {"xchg", "add",       "sub",       "and",       "nand",
                                         "or",   "xor",       "max",       "min",       "umax",
                                         "umin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"};

static Value updated(uint32_t operation, Value old, Value given)
{
    const Bits a = old.bits, b = given.bits;
    const bool is_less = signed_value(old) < signed_value(given);
    const Bits results[COUNT(operations)] = {b,
                                             a + b,
                                             a - b,
                                             a & b,
                                             ~(a & b),
                                             a | b,
                                             a ^ b,
                                             is_less ? b : a,
                                             is_less ? a : b,
                                             a < b ? b : a,
                                             a < b ? a : b,
                                             a >= b ? 0 : a + 1,
                                             a == 0 || a > b ? b : a - 1,
                                             a >= b ? a - b : a,
                                             a >= b ? a - b : 0};
    return constant(old.type, results[operation]);
}

/* The locked instruction on 16 bytes faults unless they are aligned. */
static Name cell_with(Program *program, Value content)
{
    const Name cell = fresh(program, 64, 0).name;
    emit(program, "  %s = alloca i128, align 16\n", cell.text);
    emit(program, "  store atomic %s %s, ptr %s seq_cst, align 16\n", type_name(content.type),
         content.name.text, cell.text);
    return cell;
}

static void expect_in_cell(Program *program, Name cell, Value content)
{
    const Value loaded = fresh(program, content.type, content.bits);
    emit(program, "  %s = load atomic %s, ptr %s acquire, align 16\n", loaded.name.text,
         type_name(content.type), cell.text);
    expect(program, loaded);
}

static void check_update(Program *program, const char *operation, Value old, Value given,
                         Value left)
{
    const Name cell = cell_with(program, place_anywhere(program, old));
    given = place_anywhere(program, given);
    old = fresh(program, old.type, old.bits);
    emit(program, "  %s = atomicrmw %s ptr %s, %s %s monotonic\n", old.name.text, operation,
         cell.text, type_name(given.type), given.name.text);
    expect(program, old);
    expect(program, given);
    expect_in_cell(program, cell, left);
}

static void check_exchange(Program *program, Type type)
{
    const Value old = any_constant(program, type);
    const Bits flipped = below(program, 2) ? 0 : (Bits)1 << below(program, type);
    const Value expected = place_anywhere(program, constant(type, old.bits ^ flipped));
    const Value wanted = any_operand(program, type);
    const Name cell = cell_with(program, old);
    const Name pair = fresh(program, 1, 0).name;
    emit(program, "  %s = cmpxchg weak ptr %s, i%u %s, i%u %s acq_rel acquire\n", pair.text,
         cell.text, type, expected.name.text, type, wanted.name.text);
    const Value fields[] = {fresh(program, type, old.bits), fresh(program, 1, flipped == 0)};
    for (uint32_t i = 0; i < COUNT(fields); i++)
        emit(program, "  %s = extractvalue {i%u, i1} %s, %u\n", fields[i].name.text, type,
             pair.text, i);
    expect(program, fields[0]);
    expect_condition(program, fields[1]);
    emit(program, "  fence %s\n", below(program, 2) ? "seq_cst" : "release");
    expect_in_cell(program, cell, flipped ? old : wanted);
}

static void write_size(Program *program, Type type)
{
    begin_case(program);
    for (uint32_t i = 0; i < ROUNDS * COUNT(operations); i++) {
        const Value old = any_constant(program, type);
        const Value given = below(program, 4) ? any_constant(program, type) : old;
        check_update(program, operations[i / ROUNDS], old, given, updated(i / ROUNDS, old, given));
        if (i % 3 == 0)
            check_exchange(program, type);
    }
    end_case(program);
}

void write_atomics(Program *program)
{
    for (Type type = 8; type <= (program->is_x86 ? 64 : 128); type *= 2)
        write_size(program, type);
    begin_case(program);
    for (Type type = FLOAT; type <= DOUBLE; type++) {
        const Value old = real_constant(type, 1.5);
        const Value given = real_constant(type, -4);
        check_update(program, "xchg", old, given, given);
        check_update(program, "fadd", old, given, real_constant(type, -2.5));
        check_update(program, "fsub", old, given, real_constant(type, 5.5));
        check_update(program, "fmax", old, given, old);
        check_update(program, "fmin", old, given, given);
        check_update(program, "fmaximum", old, given, old);
        check_update(program, "fminimum", old, given, given);
    }
    end_case(program);
}
