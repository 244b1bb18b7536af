/* ehc_module_parse takes text as it was saved, and names what it cannot take. */
#include "tests/harness/harness.h"

#include "ehc.h"

#define PARSED(fixture, literal) parsed(fixture, literal, sizeof(literal) - 1)

static void keep_error(void *out, const ehc_diagnostic *error)
{
    ehc_put_format(out, "%s:%u:%u: %s", error->path, (unsigned)error->line, (unsigned)error->column,
                   error->message);
}

/* The module as it prints, or the error. */
static const char *parsed(Fixture *fixture, const char *text, size_t length)
{
    Buffer result = {.arena = &fixture->context.scratch};
    ehc_context *context = ehc_context_create(keep_error, &result);
    ehc_module *module = ehc_module_parse(context, EHC_TARGET_X64, "a.ll", text, length);
    const ehc_output output = ehc_module_print(module);
    ehc_put_bytes(&result, output.bytes, output.size);
    ehc_module_destroy(module);
    ehc_context_destroy(context);
    return ehc_buffer_string(&result);
}

static void encodings_give_the_same_module(Fixture *fixture)
{
    const char *clean = PARSED(fixture, "@x=global i8 7\n");
    assert_contains(clean, "@x = global i8 7");
    assert_text_equal(PARSED(fixture, "\xEF\xBB\xBF@x=global\ti8 7\r\n"), clean);
    assert_text_equal(PARSED(fixture, "\xFF\xFE@\0x\0=\0g\0l\0o\0b\0a\0l\0 \0i\0008\0 \0007\0"),
                      clean);
}

static void mistakes_are_named(Fixture *fixture)
{
    assert_contains(parsed(fixture, NULL, 0), "a.ll:0:0: this file is empty");
    assert_contains(PARSED(fixture, "BC\xC0\xDE"), "bitcode");
    assert_contains(PARSED(fixture, "\n#include <new>\n"), "a.ll:2:1: this looks like C or C++");
    assert_contains(PARSED(fixture, "\xFF\xFE;\0\x3D\xD8"),
                    "a.ll:1:2: this file's UTF-16 is damaged");
}

static void every_refusal_is_passed_on(Fixture *fixture)
{
    const char *errors = PARSED(fixture, "declare half @f()\n"
                                         "declare fp128 @g(half)\n"
                                         "declare <vscale x 2 x i8> @h()\n");
    assert_contains(errors, "a.ll:1:9: ");
    assert_contains(errors, "a.ll:2:9: ");
    assert_contains(errors, "a.ll:3:");
    assert_null(strstr(errors, "a.ll:2:18: "));
}

static void every_refused_attribute_is_passed_on(Fixture *fixture)
{
    static const char text[] =
        "define void @f() \"split-stack\" \"fentry-call\"=\"true\" {\n  ret void\n}\n";
    Buffer errors = {.arena = &fixture->context.scratch};
    ehc_context *context = ehc_context_create(keep_error, &errors);
    ehc_module *module = ehc_module_parse(context, EHC_TARGET_X64, "a.ll", text, sizeof text - 1);
    assert_true(ehc_module_verify(module));
    assert_null(ehc_module_compile(module, NULL).bytes);
    assert_contains(ehc_buffer_string(&errors), "a.ll:1:18: the attribute \"split-stack\"");
    assert_contains(ehc_buffer_string(&errors), "a.ll:1:32: the attribute \"fentry-call\"");
    ehc_module_destroy(module);
    ehc_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(encodings_give_the_same_module),
        TEST(mistakes_are_named),
        TEST(every_refusal_is_passed_on),
        TEST(every_refused_attribute_is_passed_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
