/* The verifier's rules. The files in inputs/ hold one small module for each; IR that no text can
 * express is made here by editing. */
#include "analysis/verify/verifier.h"
#include "ir/builder.h"
#include "tests/harness/harness.h"

static const char marker[] = "; error: ";

static void verify_text(Fixture *fixture)
{
    parse_ir(fixture, fixture->data);
}

/* Says whether the module fails at the line with the marker, for the reason that follows it, or
 * passes if it has none. */
static bool has_expected_verdict(Fixture *fixture, const char *ir)
{
    const char *mark = strstr(ir, marker);
    fixture->data = ehc_duplicate(&fixture->arena, ir, strlen(ir) + 1, 1);
    if (try_step(fixture, verify_text))
        return !mark;
    if (!mark)
        return false;
    const char *cause = mark + strlen(marker);
    cause = format_string(fixture, "%.*s", (int)strcspn(cause, "\n"), cause);
    const char *before = format_string(fixture, "%.*s", (int)(mark - ir), ir);
    return strstr(fixture->error.message, cause) &&
           fixture->error.line == count_occurrences(before, "\n") + 1;
}

static void check_paragraphs(Fixture *fixture, const char *name)
{
    const char *path = format_string(fixture, "analysis/inputs/%s.ll", name);
    uint32_t failures = 0;
    for (const char *rest = load_source(fixture, path).text.bytes; *rest;) {
        const char *gap = strstr(rest, "\n\n");
        const size_t length = gap ? (size_t)(gap - rest) + 2 : strlen(rest);
        const char *ir = format_string(fixture, "%.*s", (int)length, rest);
        fixture->error.message[0] = '\0';
        if (!has_expected_verdict(fixture, ir)) {
            print_error("%sgave: %u: %s\n\n", ir, fixture->error.line, fixture->error.message);
            failures++;
        }
        rest += length;
    }
    assert_int_equal(failures, 0);
}

static void each_broken_rule_is_named_at_its_line(Fixture *fixture)
{
    static const char *const families[] = {"types", "vectors", "ssa", "calls", "pads", "globals"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        check_paragraphs(fixture, families[i]);
}

static void odd_but_legal_modules_pass(Fixture *fixture)
{
    check_paragraphs(fixture, "accepted");
}

static Function *sound_function(Fixture *fixture)
{
    parse_ir(fixture, "@g = global ptr blockaddress(@f, %next)\n"
                      "define i32 @f(ptr %p, { i32 } %pair) {\n"
                      "entry: %x = extractvalue { i32 } %pair, 0\n"
                      "       %q = getelementptr i8, ptr %p, i64 4\n"
                      "       %y = call i32 %p(i32 %x, ptr @g)\n"
                      "       br label %next\n"
                      "next:  %z = add i32 %y, 1\n"
                      "       ret i32 %z\n"
                      "}");
    return function_named(fixture, "f");
}

static Value *value_called(const Function *function, const char *name)
{
    return value_at(function, value_named(function, name));
}

static void verify_function(Fixture *fixture)
{
    ehc_verify_function(function_named(fixture, "f"));
}

static void verify_module(Fixture *fixture)
{
    ehc_verify_module(&fixture->module);
}

static void broken_blocks_are_found(Fixture *fixture)
{
    Function *function = sound_function(fixture);
    ehc_remove(function, block_at(function, ENTRY_BLOCK)->last);
    assert_step_fails(fixture, verify_function, 5, "must end in a terminator");

    function = sound_function(fixture);
    const Builder builder = ehc_builder_before(function, value_named(function, "y"));
    ehc_emit_jump(&builder, block_named(function, "next"));
    assert_step_fails(fixture, verify_function, 5, "br must be last in its block");

    function = sound_function(fixture);
    targets_of(terminator_of(function, ENTRY_BLOCK))[0] = ehc_add_block(function, NO_NAME);
    assert_step_fails(fixture, verify_function, 6, "has no instructions");

    ehc_clear_block(sound_function(fixture), ENTRY_BLOCK);
    assert_step_fails(fixture, verify_function, 2, "@f has no entry block");
}

static void uses_of_what_was_removed_are_found(Fixture *fixture)
{
    Function *function = sound_function(fixture);
    ehc_remove(function, value_named(function, "y"));
    assert_step_fails(fixture, verify_function, 7, "%y is used, but is in no block");

    sound_function(fixture);
    Module *module = &fixture->module;
    global_at(module, ehc_find_global(module, text_of("g")))->kind = GLOBAL_UNDEFINED;
    assert_false(try_step(fixture, verify_module));
    assert_contains(fixture->error.message, "@g is used, but never declared");

    function = sound_function(fixture);
    const GlobalId label = block_at(function, block_named(function, "next"))->label;
    global_at(module, label)->label.block = ehc_add_block(function, NO_NAME);
    assert_step_fails(fixture, verify_module, 1, "blockaddress names no block of @f");
}

static void ill_typed_edits_are_found(Fixture *fixture)
{
    Function *function = sound_function(fixture);
    value_called(function, "z")->operands[1] = FIRST_ARGUMENT;
    assert_step_fails(fixture, verify_function, 7, "an operand of add must be i32, not ptr");

    value_called(sound_function(fixture), "x")->field = 1;
    assert_step_fails(fixture, verify_function, 3, "has no field 1");

    function = sound_function(fixture);
    value_called(function, "q")->operands[1] = value_named(function, "x");
    assert_step_fails(fixture, verify_function, 4, "the offset of getelementptr must be i64");

    function = sound_function(fixture);
    value_called(function, "y")->operands[CALL_CALLEE] = value_named(function, "x");
    assert_step_fails(fixture, verify_function, 5, "the callee of call must be ptr");

    value_called(sound_function(fixture), "y")->operands[CALL_ARGUMENTS] = FIRST_ARGUMENT;
    assert_step_fails(fixture, verify_function, 5, "an argument of call must be i32");

    value_called(sound_function(fixture), "y")->type = TYPE_I8;
    assert_step_fails(fixture, verify_function, 5, "the result of call must be i32");

    value_called(sound_function(fixture), "y")->operand_count--;
    assert_step_fails(fixture, verify_function, 5, "has 1 arguments, but its signature has 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_broken_rule_is_named_at_its_line), TEST(odd_but_legal_modules_pass),
        TEST(broken_blocks_are_found), TEST(uses_of_what_was_removed_are_found),
        TEST(ill_typed_edits_are_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
