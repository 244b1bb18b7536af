/* Running a pass under supervision. */
#include "tests/transforms/pass_check.h"

#include "analysis/verify/verifier.h"
#include "transforms/passes.h"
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
