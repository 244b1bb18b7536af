/* Building and changing functions. */
#include "analysis/verify/verifier.h"
#include "ir/builder.h"
#include "tests/harness/harness.h"

/* Two of the three edges into %join leave the same block. */
static Function *fork_and_join(Fixture *fixture)
{
    parse_ir(fixture,
             "define i32 @f(i32 %n, i1 %c) {\n"
             "entry: %a = add i32 %n, 1\n"
             "       %b = mul i32 %a, 2\n"
             "       switch i32 %n, label %side [ i32 1, label %join i32 2, label %join ]\n"
             "side:  %s = sub i32 %b, 3\n"
             "       br label %join\n"
             "join:  %r = phi i32 [ %a, %entry ], [ %s, %side ], [ %a, %entry ]\n"
             "       ret i32 %r\n"
             "}");
    return function_named(fixture, "f");
}

static Name intern(Fixture *fixture, const char *name)
{
    return ehc_intern(&fixture->module.names, text_of(name));
}

static void assert_sound_with(Fixture *fixture, Function *function, const char *part)
{
    ehc_verify_function(function);
    assert_contains(function_text(fixture, function), part);
}

static void a_function_is_built_from_nothing(Fixture *fixture)
{
    Module *module = parse_ir(fixture, "");
    const SignatureId signature =
        ehc_plain_signature(module, TYPE_I32, (const TypeId[]){TYPE_I32}, 1);
    const GlobalId global = ehc_declare_function(module, text_of("f"), signature);
    Function *function = ehc_define_function(module, global, &module->arena);
    const Builder end = {.function = function,
                         .block = ehc_add_block(function, intern(fixture, "entry"))};
    const ValueId wide = ehc_emit_resize(&end, OP_SEXT, TYPE_I64, FIRST_ARGUMENT);
    const ValueId slot = ehc_add_slot(function, TYPE_I64, intern(fixture, "slot"));
    ehc_emit_store(&end, ehc_emit_resize(&end, OP_ZEXT, TYPE_I64, wide), slot);
    const ValueId low =
        ehc_emit_resize(&end, OP_ZEXT, TYPE_I32, ehc_emit_load(&end, TYPE_I64, slot));
    const ValueId called =
        ehc_emit_call(&end, signature, ehc_address(function, global, 0), NO_VALUE, &low);
    const ValueId less = ehc_emit_icmp(&end, ICMP_SLT, called, ehc_zero(function, TYPE_I32));
    ehc_emit_unary(&end, OP_RET, TYPE_VOID,
                   ehc_emit_select(&end, less, low, ehc_undef(function, TYPE_I32)));

    ehc_verify_module(module);
    assert_function_prints_as(fixture, function,
                              "define i32 @f(i32 %0) {\n"
                              "entry:\n"
                              "  %slot = alloca i64, align 8\n"
                              "  %1 = sext i32 %0 to i64\n"
                              "  store i64 %1, ptr %slot, align 8\n"
                              "  %2 = load i64, ptr %slot, align 8\n"
                              "  %3 = trunc i64 %2 to i32\n"
                              "  %4 = call i32 @f(i32 %3)\n"
                              "  %5 = icmp slt i32 %4, 0\n"
                              "  %6 = select i1 %5, i32 %3, i32 undef\n"
                              "  ret i32 %6\n"
                              "}");
}

static void equal_constants_have_one_form(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    const ValueId byte = ehc_integer(function, TYPE_I8, 0x1FF);
    assert_true(ehc_same_value(function, byte, ehc_integer(function, TYPE_I8, -1)));
    assert_false(ehc_same_value(function, byte, ehc_integer(function, TYPE_I16, -1)));
    const ValueId narrow =
        ehc_wide_integer(function, TYPE_I128, (const uint64_t[]){UINT64_MAX, UINT64_MAX});
    assert_true(ehc_same_value(function, narrow, ehc_integer(function, TYPE_I128, -1)));
    const ValueId wide = ehc_wide_integer(function, TYPE_I128, (const uint64_t[]){UINT64_MAX, 0});
    assert_false(ehc_same_value(function, wide, narrow));
    assert_true(ehc_same_value(function, wide, ehc_copy_value(function, function, wide)));
    assert_int_equal(ehc_integer_word(value_at(function, wide), 1), 0);
    assert_int_equal(ehc_integer_word(value_at(function, narrow), 2), UINT64_MAX);
}

static void a_copy_has_lists_of_its_own(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    const ValueId original = value_named(function, "s");
    const ValueId copy = ehc_copy_value(function, function, original);
    value_at(function, copy)->operands[0] = FIRST_ARGUMENT;
    value_at(function, copy)->name = intern(fixture, "copy");
    ehc_insert(function, copy, block_named(function, "side"), original);
    assert_sound_with(fixture, function, "side:\n  %copy = sub i32 %n, 3\n  %s = sub i32 %b, 3\n");
}

static void replacements_follow_chains(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    ValueId *replacements = NEW_ARRAY(&fixture->arena, ValueId, function->values.count);
    const ValueId first = value_named(function, "a");
    const ValueId second = value_named(function, "b");
    replacements[second] = first;
    replacements[first] = FIRST_ARGUMENT;
    ehc_remove(function, first);
    ehc_remove(function, second);
    ehc_replace_uses(function, replacements, function->values.count);
    assert_sound_with(fixture, function, "entry:\n  switch");
    assert_sound_with(fixture, function, "sub i32 %n, 3");
}

static void resizing_keeps_operands_and_targets(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    const ValueId phi = value_named(function, "r");
    ehc_resize(function, phi, 4, 4);
    assert_int_equal(value_at(function, phi)->operands[3], NO_VALUE);
    assert_int_equal(targets_of(value_at(function, phi))[3], NO_BLOCK);
    ehc_resize(function, phi, 3, 3);
    assert_sound_with(fixture, function, "[ %a, %entry ], [ %s, %side ], [ %a, %entry ]\n");
}

static void splitting_a_block_moves_all_its_edges(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    ehc_split_block(function, value_named(function, "b"), intern(fixture, "tail"));
    assert_sound_with(fixture, function, "%a = add i32 %n, 1\n  br label %tail\n");
    assert_sound_with(fixture, function, "[ %a, %tail ], [ %s, %side ], [ %a, %tail ]");
}

static void splitting_an_edge_leaves_its_twin(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    ehc_split_edge(function, ENTRY_BLOCK, 2, intern(fixture, "edge"));
    assert_sound_with(fixture, function, "i32 1, label %join\n    i32 2, label %edge\n");
    assert_sound_with(fixture, function, "[ %a, %edge ], [ %s, %side ], [ %a, %entry ]");
}

static void cutting_a_block_drops_its_phi_entries(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    ehc_cut_at(function, value_named(function, "s"));
    assert_sound_with(fixture, function, "side:\n  unreachable\n");
    assert_sound_with(fixture, function, "phi i32 [ %a, %entry ], [ %a, %entry ]\n");
}

static void reordering_keeps_labels_and_phis_in_step(Fixture *fixture)
{
    Function *function = fork_and_join(fixture);
    const BlockId join = block_named(function, "join");
    const GlobalId kept = ehc_block_label(function, join);
    const GlobalId lost = ehc_block_label(function, block_named(function, "side"));
    assert_int_equal(ehc_block_label(function, join), kept);
    ehc_remove(function, block_at(function, ENTRY_BLOCK)->last);
    ehc_emit_jump(&(Builder){.function = function, .block = ENTRY_BLOCK}, join);
    ehc_remove_incoming(function, join, ENTRY_BLOCK);

    ehc_reorder_blocks(function, (const BlockId[]){ENTRY_BLOCK, join}, 2);
    assert_sound_with(fixture, function, "br label %join\njoin:\n  %r = phi i32 [ %a, %entry ]\n");
    assert_int_equal(global_at(&fixture->module, kept)->label.block, ENTRY_BLOCK + 1);
    assert_int_equal(global_at(&fixture->module, lost)->label.block, NO_BLOCK);
}

static void a_compacted_body_needs_nothing_of_its_old_arena(Fixture *fixture)
{
    parse_ir(fixture, "define i128 @f(i128 %n) {\n"
                      "entry: %dead = add i128 %n, 7\n"
                      "       %kept = add i128 %n, 100000000000000000000000\n"
                      "       %pair = extractvalue { i8, i128 } { i8 1, i128 2 }, 1\n"
                      "       ret i128 %kept\n}");
    Function *function = function_named(fixture, "f");
    const uint32_t count = function->values.count;
    ehc_remove(function, block_at(function, ENTRY_BLOCK)->first);
    const char *before = function_text(fixture, function);
    Arena *passing = emptied(&fixture->context.bodies);
    ehc_compact_body(function, passing);
    ehc_compact_body(function, &fixture->module.arena);
    NEW_ARRAY(emptied(passing), Value, 4 * (size_t)count);
    assert_int_equal(function->values.count, 9); /* `none`, %n, 4 constants, 3 instructions */
    assert_sound_with(fixture, function, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(a_function_is_built_from_nothing),
                                       TEST(equal_constants_have_one_form),
                                       TEST(a_compacted_body_needs_nothing_of_its_old_arena),
                                       TEST(a_copy_has_lists_of_its_own),
                                       TEST(replacements_follow_chains),
                                       TEST(resizing_keeps_operands_and_targets),
                                       TEST(splitting_a_block_moves_all_its_edges),
                                       TEST(splitting_an_edge_leaves_its_twin),
                                       TEST(cutting_a_block_drops_its_phi_entries),
                                       TEST(reordering_keeps_labels_and_phis_in_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
