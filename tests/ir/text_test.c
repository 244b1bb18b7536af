/* What the parser makes of good text, and how the printer writes it back. */
#include "ir/builder.h"
#include "tests/harness/harness.h"

static const char *input_text(Fixture *fixture, const char *name)
{
    return load_source(fixture, format_string(fixture, "ir/inputs/%s.ll", name)).text.bytes;
}

static void assert_reads_as(Fixture *fixture, const char *input, const char *printed)
{
    parse_ir(fixture, input_text(fixture, input));
    assert_module_prints_as(fixture, input_text(fixture, printed));
}

/* Replaces the module by what its own text reads as, which must print the same. */
static void read_back(Fixture *fixture)
{
    const char *printed = module_text(fixture);
    parse_ir(fixture, printed);
    assert_module_prints_as(fixture, printed);
}

static const Variable *variable_named(const Module *module, const char *name)
{
    return &global_at(module, ehc_find_global(module, text_of(name)))->variable;
}

static void instructions_print_as_written(Fixture *fixture)
{
    assert_reads_as(fixture, "instructions", "instructions");
}

static void calls_and_funclets_print_as_written(Fixture *fixture)
{
    assert_reads_as(fixture, "calls", "calls");
}

static void globals_print_as_written(Fixture *fixture)
{
    assert_reads_as(fixture, "globals", "globals");
}

static void annotations_vanish(Fixture *fixture)
{
    assert_reads_as(fixture, "annotated", "annotated.after");
    read_back(fixture);
}

static void addresses_become_bytes(Fixture *fixture)
{
    assert_reads_as(fixture, "addresses", "addresses.after");
    read_back(fixture);
}

static void numbers_keep_every_bit(Fixture *fixture)
{
    static const struct {
        const char *literal;
        uint64_t low, high;
    } numbers[] = {
        {"i1 true", 1, 0},
        {"i1 -1", 1, 0},
        {"i8 -128", 0x80, 0},
        {"i8 255", 0xFF, 0},
        {"i24 -2", 0xFFFFFE, 0},
        {"i32 u0xDEADbeef", 0xDEADBEEF, 0},
        {"i64 999999999999999999", UINT64_C(999999999999999999), 0},
        {"i64 -9223372036854775808", UINT64_C(1) << 63, 0},
        {"i64 18446744073709551615", UINT64_MAX, 0},
        {"i65 -1", UINT64_MAX, 1},
        {"i128 9223372036854775808", UINT64_C(1) << 63, 0},
        {"i128 -18446744073709551616", 0, UINT64_MAX},
        {"i128 -170141183460469231731687303715884105728", 0, UINT64_C(1) << 63},
        {"i128 340282366920938463463374607431768211455", UINT64_MAX, UINT64_MAX},
        {"double -0.0", UINT64_C(1) << 63, 0},
        {"double 0.1", UINT64_C(0x3FB999999999999A), 0},
        {"double 4.9406564584124654e-324", 1, 0},
        {"double 1.7976931348623157e+308", UINT64_C(0x7FEFFFFFFFFFFFFF), 0},
        {"double 0x7FF0000000000001", UINT64_C(0x7FF0000000000001), 0},
        {"float 1.500000e+00", 0x3FC00000, 0},
        {"float 0x36A0000000000000", 1, 0},
        {"float 0xFFF0000000000000", 0xFF800000, 0},
        {"float 0x7FF0000020000000", 0x7F800001, 0},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        parse_ir(fixture, format_string(fixture, "@n = global %s", numbers[i].literal));
        read_back(fixture);
        const Variable *number = variable_named(&fixture->module, "n");
        uint64_t words[2] = {0};
        for (uint32_t byte = 0; byte < stored_size(&fixture->module, number->type); byte++)
            words[byte / 8] |= (uint64_t)number->bytes[byte] << (byte % 8 * 8);
        if (words[0] != numbers[i].low || words[1] != numbers[i].high)
            fail_test("%s was read as\n%s", numbers[i].literal, module_text(fixture));
    }
}

static void types_are_laid_out_for_the_target(Fixture *fixture)
{
    static const struct {
        const char *type;
        uint32_t x64_size, x86_size;
    } types[] = {
        {"i1", 1, 1},
        {"i24", 4, 4},
        {"{}", 0, 0},
        {"[0 x i64]", 0, 0},
        {"[3 x { ptr, i8 }]", 48, 24},
        {"{ i8, i64 }", 16, 16},
        {"{ i8, double }", 16, 16},
        {"{ i8, i128 }", 32, 32},
        {"<{ i8, ptr }>", 9, 5},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const Source source =
            source_of(fixture, format_string(fixture, "@v = external global %s", types[i].type));
        const Module *module = parse_unverified(fixture, source, TARGET_X64);
        assert_int_equal(type_at(module, variable_named(module, "v")->type)->size,
                         types[i].x64_size);
        module = parse_unverified(fixture, source, TARGET_X86);
        assert_int_equal(type_at(module, variable_named(module, "v")->type)->size,
                         types[i].x86_size);
    }
}

static void differences_become_relocations(Fixture *fixture)
{
    const Module *module = parse_ir(
        fixture, "@__ImageBase = external constant i8\n"
                 "@far = external global i8\n"
                 "@v = constant { i32, i32 } {\n"
                 "  i32 trunc (i64 sub nuw nsw (i64 ptrtoint (ptr @far to i64),\n"
                 "                              i64 ptrtoint (ptr @__ImageBase to i64)) to i32),\n"
                 "  i32 trunc (i64 sub (i64 ptrtoint (ptr @far to i64),\n"
                 "                      i64 ptrtoint (ptr getelementptr (i8, ptr @v, i64 4) to "
                 "i64)) to i32) }");
    read_back(fixture);
    const Variable *variable = variable_named(module, "v");
    const GlobalId target = ehc_find_global(module, text_of("far"));
    const DataPointer expected[] = {
        {0, POINTER_IMAGE_RELATIVE, target, 0, ehc_find_global(module, text_of("__ImageBase"))},
        {4, POINTER_DIFFERENCE, target, -4, ehc_find_global(module, text_of("v"))}};
    assert_int_equal(variable->pointers.count, COUNT_OF(expected));
    assert_memory_equal(variable->pointers.items, expected, sizeof expected);
}

static void every_predicate_keeps_its_spelling(Fixture *fixture)
{
    for (uint32_t i = 0; i < (uint32_t)ICMP_COUNT + (uint32_t)FCMP_COUNT; i++) {
        const char *comparison =
            i < ICMP_COUNT
                ? format_string(fixture, "icmp %s i8 1, 2", ehc_integer_predicate_spellings[i])
                : format_string(fixture, "fcmp %s float undef, undef",
                                ehc_float_predicate_spellings[i - ICMP_COUNT]);
        parse_ir(fixture,
                 format_string(fixture, "define i1 @f() { %%c = %s ret i1 %%c }", comparison));
        assert_contains(module_text(fixture), comparison);
    }
}

static void unnamed_values_take_the_next_number(Fixture *fixture)
{
    parse_ir(fixture, "define i8 @f(i8) {\r\n\tadd i8 %0, 1\r\n br label %3\r\n ret i8 %2 } ; end");
    assert_function_prints_as(fixture, function_named(fixture, "f"),
                              "define i8 @f(i8 %0) {\n  %2 = add i8 %0, 1\n  br label %3\n"
                              "3:\n  ret i8 %2\n}");
}

static void clashing_names_print_apart(Fixture *fixture)
{
    parse_ir(fixture,
             "define i8 @f(i8 %x, i8 %x.1, i8 %\"0\") { entry: %y = sub i8 %x, %x.1 ret i8 %y }");
    Function *function = function_named(fixture, "f");
    const Name name = value_at(function, FIRST_ARGUMENT)->name;
    value_at(function, value_named(function, "y"))->name = name;
    block_at(function, ENTRY_BLOCK)->name = name;
    read_back(fixture);
    function = function_named(fixture, "f");
    const Value *difference = value_at(function, terminator_of(function, ENTRY_BLOCK)->operands[0]);
    assert_int_equal(difference->opcode, OP_SUB);
    assert_int_equal(difference->operands[0], FIRST_ARGUMENT);
    assert_int_equal(difference->operands[1], FIRST_ARGUMENT + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(instructions_print_as_written),
                                       TEST(calls_and_funclets_print_as_written),
                                       TEST(globals_print_as_written),
                                       TEST(annotations_vanish),
                                       TEST(addresses_become_bytes),
                                       TEST(numbers_keep_every_bit),
                                       TEST(types_are_laid_out_for_the_target),
                                       TEST(differences_become_relocations),
                                       TEST(every_predicate_keeps_its_spelling),
                                       TEST(unnamed_values_take_the_next_number),
                                       TEST(clashing_names_print_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
