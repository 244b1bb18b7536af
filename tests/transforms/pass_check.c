/* Running a pass under supervision, and seeing what a module does before and after it. */
#include "tests/transforms/pass_check.h"

#include "analysis/verify/verifier.h"
#include "interp/interpreter.h"
#include "transforms/pipeline.h"
#include "transforms/ssa.h"

bool run_checked(Fixture *fixture, const char *pass)
{
    const Pass *found = ehc_find_pass(text_of(pass));
    if (!found)
        fail_test("there is no pass %s", pass);
    const char *before = module_text(fixture);
    const bool changed = ehc_run_pass(found, &fixture->module);
    ehc_verify_module(&fixture->module);
    const char *after = module_text(fixture);
    assert_int_equal(changed, strcmp(before, after) != 0);
    assert_false(ehc_run_pass(found, &fixture->module));
    assert_text_equal(module_text(fixture), after);
    return changed;
}

static void assert_operands_are_local(const Function *function, const Colours *colours,
                                      const Value *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        const Value *value = value_at(function, user->operands[i]);
        if (is_constant(function, user->operands[i]) || value->type == TYPE_TOKEN ||
            ehc_is_static_alloca(function, value))
            continue;
        const BlockId home = value->opcode == OP_ARGUMENT ? ENTRY_BLOCK : value->block;
        assert_int_equal(colours->of_block[home], colours->of_block[use_of_operand(user, i).block]);
    }
}

void assert_is_prepared(const Function *function)
{
    const Cfg cfg = ehc_build_cfg(function);
    const Colours colours = ehc_colour_blocks(&cfg);
    assert_null(colours.others);
    FOR_EACH_BLOCK (block, function) {
        assert_true(is_reachable(&cfg, block));
        assert_false(has_phis(function, block) && ehc_pad_of(function, block) != NO_VALUE);
        FOR_EACH_INSTRUCTION (id, function, block)
            assert_operands_are_local(function, &colours, value_at(function, id));
        const Value *end = terminator_of(function, block);
        assert_true(end->opcode != OP_RET || colours.of_block[block] == ENTRY_BLOCK);
        if (end->opcode == OP_CATCHRET) {
            assert_int_equal(predecessors_of(&cfg, targets_of(end)[0]).count, 1);
            assert_false(has_phis(function, targets_of(end)[0]));
        }
    }
}

uint32_t count_opcode(const Function *function, Opcode opcode)
{
    uint32_t count = 0;
    FOR_EACH (const Value, value, &function->values)
        count += value->block != NO_BLOCK && value->opcode == opcode;
    return count;
}

static void collect(void *user, Stream stream, Text text)
{
    (void)stream;
    ehc_put_bytes(user, text.bytes, text.length);
}

static void interpret(Fixture *fixture)
{
    ehc_interpret(&fixture->module, (RunOptions){.write = collect, .user = fixture->data});
}

const char *interpreted_output(Fixture *fixture)
{
    Buffer *output = NEW(&fixture->arena, Buffer);
    output->arena = &fixture->arena;
    fixture->data = output;
    if (!try_step(fixture, interpret))
        ehc_put_string(output, "stopped");
    return ehc_buffer_string(output);
}

Function *parse_in_world(Fixture *fixture, const char *text)
{
    const Text world = load_source(fixture, "transforms/inputs/world.ll").text;
    const char *whole = format_string(fixture, "%s\n%.*s", text, TEXT_ARGUMENTS(world));
    ehc_verify_module(parse_unverified(fixture, source_of(fixture, whole), TARGET_X86));
    return function_named(fixture, "f");
}

const char *behaviour_of(Fixture *fixture, uint8_t runs)
{
    const GlobalId seed = ehc_find_global(&fixture->module, text_of("seed"));
    Buffer lines = {.arena = &fixture->arena};
    for (uint8_t run = 0; run < runs; run++) {
        global_at(&fixture->module, seed)->variable.bytes[0] = run;
        ehc_put_format(&lines, "%s\n", interpreted_output(fixture));
    }
    return ehc_buffer_string(&lines);
}
