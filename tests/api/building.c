/* The module that the tests of the public builder work on. */
#include "tests/api/building.h"

#include <stdio.h>

ehc_context *context;
ehc_module *module;
ehc_builder *builder;
unsigned errors;
uint32_t line;
char message[LONGEST_MESSAGE];

static void note_error(void *user, const ehc_diagnostic *diagnostic)
{
    (void)user;
    errors++;
    line = diagnostic->line;
    (void)snprintf(message, sizeof message, "%s", diagnostic->message);
}

ehc_global declare(const char *name, ehc_convention convention)
{
    return ehc_function_declare(module, name,
                                ehc_signature_create(module, convention, I32, NULL, 0, false), 0);
}

ehc_signature taking_integer(bool is_variadic)
{
    return ehc_signature_create(module, EHC_CDECL, I32, (ehc_type[]){I32}, 1, is_variadic);
}

void start(ehc_target target)
{
    ehc_module_destroy(module);
    module = ehc_module_create(context, target);
    builder = ehc_function_define(module, declare("main", EHC_CDECL));
    errors = 0;
    message[0] = '\0';
}

void assert_refused(const char *part)
{
    assert_false(ehc_module_verify(module));
    assert_int_equal(errors, 1);
    assert_contains(message, part);
    start(EHC_TARGET_X64);
}

void assert_runs_and_compiles(int expected)
{
    int status = -1;
    ehc_module_interpret(module, NULL, &status);
    const ehc_output object = ehc_module_compile(module, NULL);
    assert_string_equal(message, "");
    assert_non_null(object.bytes);
    assert_int_equal(status, expected);
}

int open_context(void **state)
{
    (void)state;
    context = ehc_context_create(note_error, NULL);
    return context == NULL;
}

int close_context(void **state)
{
    (void)state;
    ehc_module_destroy(module);
    ehc_context_destroy(context);
    return 0;
}
