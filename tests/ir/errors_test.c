/* Bad text: each error is named at its line, and no damage makes the parser crash. */
#include <stdlib.h>

#include "analysis/verify/verifier.h"
#include "tests/harness/harness.h"

enum { MUTANTS_PER_FILE = 2000, LONGEST_SPLICE = 24 };

typedef struct {
    const char *text, *message;
} Mistake;

/* Each mistake is put between `before` and `after`, on the line that follows `before`. */
static void assert_all_fail(Fixture *fixture, const char *before, const Mistake *mistakes,
                            size_t count, const char *after)
{
    for (size_t i = 0; i < count; i++)
        assert_ir_fails(fixture, format_string(fixture, "%s%s%s", before, mistakes[i].text, after),
                        NULL, count_occurrences(before, "\n") + 1, mistakes[i].message);
}

static void bad_definitions_are_located(Fixture *fixture)
{
    static const Mistake mistakes[] = {
        {"@s = global [1 x i8] c\"a", "no closing quote"},
        {"@ = global i8 0", "a name must follow '@'"},
        {"\x80", "unexpected byte 0x80"},
        {"int main()", "'int' is unknown or not supported"},
        {"@v = global", "expected a type, but the file ends here"},
        {"!0 = !{ !1,", "never closed"},
        {"@\"a\\00\" = global i8 0", "zero byte"},
        {"@g = global i8 0", "@g is defined twice"},
        {"@v = global ptr @missing", "@missing is never declared"},
        {"@v = i8 0", "expected global, constant or alias"},
        {"@v = global i8 0, comdat($missing)", "comdat is never declared"},
        {"$c = comdat global", "a selection such as any"},
        {"@v = global i8 0, align 3", "power of two"},
        {"@v = global i8 0, global", "section, comdat or align"},
        {"@v = alias i8, ptr null", "the address of a global"},
        {"%T = type {}", "type is defined twice"},
        {"@v = global %Missing undef", "%Missing is not defined"},
        {"%Loop = type { %Loop }", "has no size"},
        {"@v = global void undef", "void has no size"},
        {"@v = global [2147483648 x i8] undef", "too large"},
        {"@v = global i65537 0", "from 1 to 65536 bits"},
        {"@v = global i129 u0x200000000000000000000000000000000", "does not fit in i129"},
        {"@v = global <0 x i8> undef", "from 1 to 65536 lanes"},
        {"@v = global <2 x [1 x i8]> undef", "a lane must be"},
        {"@v = global <65536 x i256> undef", "the limit is 1 MiB"},
        {"@v = global i8 (i8) undef", "a function type cannot stand here"},
        {"@v = global i8 256", "does not fit in i8"},
        {"@v = global i128 340282366920938463463374607431768211456", "does not fit in i128"},
        {"@v = global i32 12ab", "expected a number"},
        {"@v = global i32 null", "a value of type i32"},
        {"@v = global float 0.1", "cannot hold this number exactly"},
        {"@v = global double 0x10000000000000000", "at most 16 digits"},
        {"@v = global [2 x i8] c\"abc\"", "this string is a [3 x i8]"},
        {"@v = global { i8 } { i16 1 }", "must have type i8"},
        {"@v = global [2 x i8] [i8 1]", "expected ','"},
        {"@v = global i8 ptrtoint (ptr @g to i64)", "not of type i8"},
        {"@v = global i8 ptrtoint (ptr @g to i8)", "no relocation can express"},
        {"@v = global ptr blockaddress(@g, %b)", "@g has no such block"},
        {"declare void @f(i8 zeroext signext)", "cannot be combined with zeroext"},
        {"declare void @f(ptr byval(i8) align 16384)", "at most 8192"},
        {"attributes 0 = {}", "a group such as #0"},
        {"!llvm.module.flags = !{!9}", "the number of a metadata tuple"},
        {"!llvm.linker.options = !{!0} !0 = !{i32 1}", "a metadata string"},
        {"target triple = \"i686-pc-windows-msvc\"", "before all definitions"},
    };
    assert_all_fail(fixture,
                    "%T = type { i8 }\n@g = global i8 0\n^0 = flags: 8\ndeclare void "
                    "@llvm.codeview.annotation(metadata)\n",
                    mistakes, COUNT_OF(mistakes), "");
}

static const char body_start[] = "declare void @v(...)\ndefine void @f(i32 %i, ptr %p) {\nentry:\n";
static const char body_end[] = "\n  ret void\n}";

static void bad_instructions_are_located(Fixture *fixture)
{
    static const Mistake mistakes[] = {
        {"%i = add i32 1, 2", "%i is defined twice"},
        {"%x = add i64 %i, 1", "%i has type i32, but is used as i64"},
        {"%x = add i8 %y, 1  %y = add i32 1, 2", "%y has type i32, but is used as i8"},
        {"%x = add i32 %missing, 1", "%missing is never defined"},
        {"br label %missing", "%missing is never defined"},
        {"%x = add i32 %entry, 1", "%entry is a block, not a value"},
        {"br label %i", "%i is a value, not a block"},
        {"br label %x  next: %x = add i32 1, 2", "%x is a value, but is used as a block"},
        {"br label @f", "the name of a block"},
        {"%x = bitcast ptr %y to ptr  %y = bitcast ptr %x to ptr", "only in terms of itself"},
        {"%99999999999 = add i32 1, 2", "too large to name a value"},
        {"%x = store i32 1, ptr %p", "no value to name"},
        {"%x = add i32 1, 2  next:", "has no terminator"},
        {"%x = add i32 1, 2, 3", "expected metadata"},
        {"%x = icmp oeq i32 1, 2", "a predicate such as eq"},
        {"%x = load atomic i32, ptr %p, align 4", "an ordering"},
        {"%x = extractvalue { i8 } undef, 1", "has no such member"},
        {"%x = getelementptr i8, i32 %i, i32 1", "needs a pointer"},
        {"%x = getelementptr i8, ptr %p, ptr %p", "integer indices"},
        {"%x = getelementptr { i8 }, ptr %p, i32 0, i32 %i", "names no field"},
        {"%x = extractvalue <2 x i8> undef, 1", "has no such member"},
        {"tail ret void", "expected call"},
        {"call void (i8) %p(i32 1)", "does not match the function type"},
        {"call void (i8) %p()", "has 0 arguments, but its function type has 1"},
    };
    assert_all_fail(fixture, body_start, mistakes, COUNT_OF(mistakes), body_end);
}

static void what_is_unsupported_is_refused_by_name(Fixture *fixture)
{
    static const Mistake definitions[] = {
        {"target triple = \"x86_64-pc-linux-gnu\"", "--target=x86_64-pc-windows-msvc"},
        {"target triple = \"x86_64-pc-windows-gnu\"", "is not supported"},
        {"target triple = \"aarch64-pc-windows-msvc\"", "is not supported"},
        {"@v = global x86_fp80 undef", "float and double"},
        {"@v = addrspace(1) global i8 0", "besides plain pointers"},
        {"module asm \"nop\"", "no assembler"},
        {"attributes #0 = { unheard_of }", "the attribute \"unheard_of\" is not supported"},
        {"@v = global <vscale x 4 x i32> undef", "no scalable vectors"},
        {"declare void @llvm.x86.avx.vzeroall()", "ehc has no AVX"},
        {"declare void @llvm.memset.p256.i64(ptr, i8, i64, i1)", "besides plain pointers"},
        {"target datalayout = \"E\"", "cannot lay data out as \"E\""},
        {"target datalayout = \"e-p:32:32\"", "pointers of 32 bits"},
        {"declare x86_regcallcc void @f()", "'x86_regcallcc' is not supported: use the convention"},
        {"declare void @f(ptr swifterror)", "'swifterror' is not supported"},
        {"declare x86_64_sysvcc void @f()", "__cdecl"},
        {"declare cc 10 void @f()", "__cdecl"},
        {"attributes #0 = { sanitize_address }", "without -fsanitize"},
        {"attributes #0 = { strictfp }", "without -ffp-model=strict"},
        {"declare i32 @llvm.eh.sjlj.setjmp(ptr)", "the C library's setjmp"},
        {"declare i32 @llvm.x86.bmi.pdep.32(i32, i32)", "in plain C"},
        {"declare void @llvm.unheard.of()", "@llvm.unheard.of is not supported"},
    };
    static const Mistake instructions[] = {
        {"call void asm \"cli\", \"\"()", "no assembler"},
        {"call i32 asm \"cpuid\", \"=r\"()", "other constraints"},
        {"%x = load i8, ptr addrspace(257) null", "gs on x64"},
        {"call float @llvm.experimental.constrained.sitofp.f32.i32(i32 1, metadata !\"\")",
         "without -ffp-model=strict"},
        {"call i1 @llvm.type.test(ptr %p, metadata !\"A\")", "without -fwhole-program-vtables"},
        {"call void @llvm.unheard.of(metadata !0)", "@llvm.unheard.of is not supported: avoid"},
        {"%x = va_arg ptr %p, i32", "llvm.va_start"},
        {"call void %p() [ \"deopt\"() ]", "the bundle \"deopt\" is not supported"},
    };
    assert_all_fail(fixture, "\n", definitions, COUNT_OF(definitions), "");
    assert_all_fail(fixture, body_start, instructions, COUNT_OF(instructions), body_end);
}

static void parse_x64_text_for_x86(Fixture *fixture)
{
    parse_unverified(fixture, source_of(fixture, "target triple = \"x86_64-pc-windows-msvc\""),
                     TARGET_X86);
}

static void the_triple_must_agree_with_the_request(Fixture *fixture)
{
    assert_step_fails(fixture, parse_x64_text_for_x86, 1, "needs IR for i686-pc-windows-msvc");
    assert_int_equal(fixture->error.column, 17);
}

static void endless_nesting_is_refused(Fixture *fixture)
{
    static const char *const openings[][2] = {{"@v = global ", "[1 x "},
                                              {"@v = global ", "{ "},
                                              {"@v = global ", "i8 ("},
                                              {"@v = global ptr ", "bitcast (ptr "}};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        Buffer text = {.arena = &fixture->arena};
        ehc_put_string(&text, openings[i][0]);
        for (int depth = 0; depth < 100000; depth++)
            ehc_put_string(&text, openings[i][1]);
        assert_ir_fails(fixture, ehc_buffer_string(&text), NULL, 1, "nest more than 256 deep");
    }
}

static void parse_damaged(Fixture *fixture)
{
    ehc_verify_module(
        parse_unverified(fixture, *(const Source *)fixture->data, TARGET_UNSPECIFIED));
}

/* Text with `middle` in the place of text[start, end) gets a located error or reads back. It has an
 * allocation of its own size, so that a sanitizer sees any read beyond the padding. */
static void check_damage(Fixture *fixture, Text text, size_t start, size_t end, Text middle)
{
    const size_t length = start + middle.length + text.length - end;
    char *bytes = calloc(length + SOURCE_PADDING, 1);
    if (!bytes)
        fail_test("out of memory");
    memcpy(bytes, text.bytes, start);
    memcpy(bytes + start, middle.bytes, middle.length);
    memcpy(bytes + start + middle.length, text.bytes + end, text.length - end);
    Source source = {"damaged.ll", {bytes, length}};
    fixture->data = &source;
    const ArenaMark mark = ehc_arena_mark(&fixture->arena);
    if (try_step(fixture, parse_damaged)) {
        const char *printed = module_text(fixture);
        source = source_of(fixture, printed);
        if (!try_step(fixture, parse_damaged))
            fail_test("%s\nline %u: %s", printed, fixture->error.line, fixture->error.message);
        assert_module_prints_as(fixture, printed);
    } else if (fixture->error.line == 0) {
        fail_test("%s\ngave an error with no place: %s", bytes, fixture->error.message);
    }
    fixture->data = NULL;
    ehc_arena_release(&fixture->arena, mark);
    free(bytes);
}

static const char *const samples[] = {"ir/inputs/instructions.ll", "ir/inputs/calls.ll",
                                      "ir/inputs/globals.ll", "ir/inputs/annotated.ll",
                                      "ir/inputs/addresses.ll"};

static void text_may_end_anywhere(Fixture *fixture)
{
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const Text text = load_source(fixture, samples[i]).text;
        for (size_t length = 0; length < text.length; length++)
            check_damage(fixture, text, length, text.length, text_of(""));
    }
}

static Text random_word(Random *random, Text text)
{
    const char *start = text.bytes + random_below(random, (uint32_t)text.length);
    while (start > text.bytes && !strchr(" \n,(", start[-1]))
        start--;
    return (Text){start, strcspn(start, " \n,)")};
}

static void check_mutant(Fixture *fixture, Random *random, Text text)
{
    const Text victim = random_word(random, text);
    const size_t start = (size_t)(victim.bytes - text.bytes);
    const size_t anywhere = random_below(random, (uint32_t)text.length - LONGEST_SPLICE);
    const char byte = (char)random_below(random, 256);
    switch (random_below(random, 5)) {
    case 0:
        check_damage(fixture, text, anywhere, anywhere + 1, (Text){&byte, 1});
        break;
    case 1:
        check_damage(fixture, text, anywhere, anywhere + random_below(random, LONGEST_SPLICE),
                     text_of(""));
        break;
    case 2:
        check_damage(fixture, text, start, start, (Text){text.bytes + anywhere, LONGEST_SPLICE});
        break;
    default:
        check_damage(fixture, text, start, start + victim.length, random_word(random, text));
    }
}

static void mutants_are_refused_or_read_back(Fixture *fixture)
{
    Random random = random_start(1);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        const Text text = load_source(fixture, samples[i]).text;
        for (int mutant = 0; mutant < MUTANTS_PER_FILE; mutant++)
            check_mutant(fixture, &random, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(bad_definitions_are_located),
                                       TEST(bad_instructions_are_located),
                                       TEST(what_is_unsupported_is_refused_by_name),
                                       TEST(the_triple_must_agree_with_the_request),
                                       TEST(endless_nesting_is_refused),
                                       TEST(text_may_end_anywhere),
                                       TEST(mutants_are_refused_or_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
