/* Attributes, module flags, the data layout and known assembly: kept, carried out or refused. */
#include "codegen/compile.h"
#include "tests/harness/harness.h"

#define X64 "target triple = \"x86_64-pc-windows-msvc\"\n"
#define FLAG(name) "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"" name "\", i32 2}\n"

static Buffer object_of(Fixture *fixture)
{
    Buffer file = {.arena = &fixture->arena};
    ehc_compile_module(&fixture->module, (CompileOptions){0}, &file);
    return file;
}

static void compile(Fixture *fixture)
{
    object_of(fixture);
}

/* The module's text, which must read back as itself. */
static const char *printed(Fixture *fixture, const char *ir)
{
    parse_ir(fixture, ir);
    const char *text = module_text(fixture);
    parse_ir(fixture, text);
    assert_module_prints_as(fixture, text);
    return text;
}

static void what_changes_the_code_is_printed_and_the_rest_is_not(Fixture *fixture)
{
    const char *text =
        printed(fixture, X64 "define void @f() #0 { ret void }\n"
                             "attributes #0 = { sspstrong alignstack=32 \"frame-pointer\"=\"all\" "
                             "\"tune-cpu\"=\"generic\" }\n" FLAG("cfguard"));
    assert_contains(text, "sspstrong");
    assert_contains(text, "alignstack(32)");
    assert_contains(text, "\"frame-pointer\"=\"all\"");
    assert_contains(text, "!\"cfguard\", i32 2");
    assert_lacks(text, "tune-cpu");
}

/* So a file with one still opens, and `opt` does not launder it. */
static void what_is_unknown_is_kept_until_it_would_be_compiled(Fixture *fixture)
{
    const char *attribute = "define void @f() #0 { ret void }\nattributes #0 = { \"novel\" }\n";
    assert_contains(printed(fixture, attribute), "\"novel\"");
    assert_ir_fails(fixture, attribute, compile, 2, "the attribute \"novel\" is not supported");
    assert_contains(printed(fixture, FLAG("novel")), "\"novel\"");
    assert_ir_fails(fixture, FLAG("novel"), compile, 2, "the module flag \"novel\"");
}

static void a_known_attribute_with_an_unknown_value_is_refused(Fixture *fixture)
{
    assert_ir_fails(fixture, "define void @f() \"patchable-function-entry\"=\"4\" { ret void }",
                    compile, 1, "without -fpatchable-function-entry");
    assert_ir_fails(fixture, "define void @f() \"target-features\"=\"+retpoline\" { ret void }",
                    compile, 1, "-mretpoline");
}

static void note_diagnostic(void *buffer, const Diagnostic *diagnostic)
{
    ehc_put_format(buffer, "%u %.*s\n", diagnostic->line, (int)strcspn(diagnostic->message, ":"),
                   diagnostic->message);
}

static void parse_unsupported(Fixture *fixture)
{
    fixture->context.report = note_diagnostic;
    fixture->context.user = fixture->data;
    parse_ir(fixture, "declare half @a(half)\n"
                      "declare fp128 @b(half)\n"
                      "define void @f() #0 {\n"
                      "  call void asm \"cli\", \"\"()\n"
                      "  call void asm \"cli\", \"\"()\n"
                      "  call void @llvm.x86.avx.vzeroall()\n"
                      "  ret void\n"
                      "}\n"
                      "attributes #0 = { nounwind \"split-stack\" }\n");
}

static void one_run_names_each_refused_construct_once(Fixture *fixture)
{
    Buffer list = {.arena = &fixture->arena};
    fixture->data = &list;
    assert_false(try_step(fixture, parse_unsupported));
    assert_text_equal(ehc_buffer_string(&list),
                      "1 'half' is not supported\n"
                      "2 'fp128' is not supported\n"
                      "4 the assembly \"cli\" is not supported\n"
                      "6 the intrinsic @llvm.x86.avx.vzeroall is not supported\n"
                      "9 the attribute \"split-stack\" is not supported\n");
}

static const char *offset_of_i128(Fixture *fixture, const char *layout)
{
    return printed(fixture,
                   format_string(fixture,
                                 "target datalayout = \"%s\"\n" X64 "define ptr @f(ptr %%p) {\n"
                                 "  %%q = getelementptr { i8, i128 }, ptr %%p, i32 0, i32 1\n"
                                 "  ret ptr %%q\n}\n",
                                 layout));
}

static void the_layout_places_members(Fixture *fixture)
{
    assert_contains(offset_of_i128(fixture, "e-m:w-i64:64-i128:128-S128"), "ptr %p, i64 16");
    assert_contains(offset_of_i128(fixture, "e-m:w-i64:64-S128"), "ptr %p, i64 8");
    assert_contains(offset_of_i128(fixture, "e-m:w-i64:64-S128"), "target datalayout");
}

static void known_assembly_is_printed_as_assembly(Fixture *fixture)
{
    const char *text = printed(fixture, X64 "module asm \".section .llvmbc,\\22n\\22\"\n"
                                            "module asm \".ascii \\22BC\\5C300\\22\"\n"
                                            "define void @f() {\n"
                                            "  call void asm \"int $$0x29\", \"{cx}\"(i32 7)\n"
                                            "  unreachable\n}\n");
    assert_contains(text, "asm sideeffect \"int $$0x29\"");
    assert_contains(text, "c\"BC\\C0\", section \".llvmbc\"");
}

static void split_ir_compiles_to_the_same_object(Fixture *fixture)
{
    parse_ir(fixture, "target triple = \"i686-pc-windows-msvc\"\n"
                      "define x86_stdcallcc <5 x i2> @f(<3 x double> %v) {\n"
                      "  ret <5 x i2> splat (i2 1)\n}\n");
    const Buffer direct = object_of(fixture);
    const char *split = printed(fixture, module_text(fixture));
    assert_contains(split, "\"in-memory\" [2 x i8] @f([3 x double] %v) \"argument-bytes\"=\"32\"");
    const Buffer again = object_of(fixture);
    assert_int_equal(again.count, direct.count);
    assert_memory_equal(again.items, direct.items, direct.count);
    assert_contains(printed(fixture, "declare dso_local \"in-memory\" [2 x i8] @f()"), "in-memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(what_changes_the_code_is_printed_and_the_rest_is_not),
        TEST(what_is_unknown_is_kept_until_it_would_be_compiled),
        TEST(a_known_attribute_with_an_unknown_value_is_refused),
        TEST(one_run_names_each_refused_construct_once),
        TEST(the_layout_places_members),
        TEST(known_assembly_is_printed_as_assembly),
        TEST(split_ir_compiles_to_the_same_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
