/* Building pads of the three forms through the public interface. */
#include "tests/harness/soundness.h"

#include <stdio.h>

#include "ehc.h"

typedef struct {
    ehc_context *context;
    ehc_module *module;
    ehc_global work;
    char message[256];
} Trial;

static void keep_message(void *user, const ehc_diagnostic *diagnostic)
{
    Trial *trial = user;
    (void)snprintf(trial->message, sizeof trial->message, "%s", diagnostic->message);
}

/* Builds a function that invokes @work, and stops in the block that this unwinds to. */
static ehc_builder *start_pad(Trial *trial)
{
    trial->context = ehc_context_create(keep_message, trial);
    ehc_module *module = trial->module = ehc_module_create(trial->context, EHC_TARGET_X64);
    const ehc_signature signature =
        ehc_signature_create(module, EHC_CDECL, ehc_type_void(), NULL, 0, false);
    trial->work = ehc_function_declare(module, "work", signature, 0);
    ehc_builder *builder =
        ehc_function_define(module, ehc_function_declare(module, "f", signature, 0));
    ehc_set_personality(builder, ehc_personality_declare(module, EHC_PERSONALITY_CXX));
    const ehc_call call = {.function = trial->work,
                           .normal = ehc_block_add(builder, "done"),
                           .unwind = ehc_block_add(builder, "pad")};
    ehc_build_call(builder, &call);
    ehc_set_block(builder, call.normal);
    ehc_build_return(builder, (ehc_value){0});
    ehc_set_block(builder, call.unwind);
    return builder;
}

/* Checks the printed module, or the error if there is one. */
static void finish_with(Trial *trial, const char *expected)
{
    const ehc_output output = ehc_module_print(trial->module);
    const char *text = output.bytes ? (const char *)output.bytes : trial->message;
    if (!strstr(text, expected))
        fail_msg("expected '%s' in: %s", expected, text);
    ehc_module_destroy(trial->module);
    ehc_context_destroy(trial->context);
}

static void a_landingpad_lists_its_selectors(void **state)
{
    (void)state;
    Trial trial = {0};
    ehc_builder *builder = start_pad(&trial);
    const ehc_global descriptor = ehc_type_descriptor(trial.module, ".H");
    const ehc_global selectors[] = {ehc_catch_selector(trial.module, descriptor, 8), {0}};
    assert_int_equal(ehc_catch_selector(trial.module, descriptor, 8).index, selectors[0].index);
    assert_int_not_equal(ehc_catch_selector(trial.module, descriptor, 0).index, selectors[0].index);
    ehc_build_resume(builder, ehc_build_landingpad(builder, selectors, 2, true));
    finish_with(&trial, "catch ptr @\"??_R0H@8.selector.8\"");
}

static void a_terminatepad_names_its_function(void **state)
{
    (void)state;
    Trial trial = {0};
    ehc_builder *builder = start_pad(&trial);
    ehc_build_terminatepad(builder, trial.work, (ehc_block){0});
    finish_with(&trial, "terminatepad [ptr @work] unwind to caller");
}

static void forms_cannot_be_mixed(void **state)
{
    (void)state;
    Trial trial = {0};
    ehc_builder *builder = start_pad(&trial);
    ehc_build_resume(builder, ehc_build_cleanuppad(builder, (ehc_value){0}));
    finish_with(&trial, "@f has pads of another form already");
}

static void end_pads_have_no_bundles(void **state)
{
    (void)state;
    Trial trial = {0};
    ehc_builder *builder = start_pad(&trial);
    ehc_set_funclet(builder, ehc_build_parentless_cleanuppad(builder));
    finish_with(&trial, "only in the funclet form");
}

static void a_landingpad_is_not_left_by_cleanupret(void **state)
{
    (void)state;
    Trial trial = {0};
    ehc_builder *builder = start_pad(&trial);
    ehc_build_cleanupret(builder, ehc_build_landingpad(builder, NULL, 0, true), (ehc_block){0});
    finish_with(&trial, "has no catchret or cleanupret");
}

static bool names_fh4_handler(Fixture *fixture, ehc_tables tables)
{
    static const char name[] = "__CxxFrameHandler4";
    Trial trial = {0};
    ehc_builder *builder = start_pad(&trial);
    const ehc_value pad = ehc_build_parentless_cleanuppad(builder);
    ehc_build_call(builder, &(ehc_call){.function = trial.work});
    ehc_build_cleanupret(builder, pad, (ehc_block){0});
    const ehc_output object =
        ehc_module_compile(trial.module, &(ehc_compile_options){.tables = tables});
    assert_string_equal(trial.message, "");
    Buffer file = {.arena = &fixture->arena};
    ehc_put_bytes(&file, object.bytes, object.size);
    assert_sound(fixture, &file);
    bool is_found = false;
    for (size_t i = 0; i + sizeof name <= object.size; i++)
        is_found |= memcmp(object.bytes + i, name, sizeof name) == 0;
    ehc_module_destroy(trial.module);
    ehc_context_destroy(trial.context);
    return is_found;
}

static void the_options_choose_the_tables(Fixture *fixture)
{
    assert_false(names_fh4_handler(fixture, EHC_TABLES_FH3));
    assert_true(names_fh4_handler(fixture, EHC_TABLES_FH4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_landingpad_lists_its_selectors),
        cmocka_unit_test(a_terminatepad_names_its_function),
        cmocka_unit_test(forms_cannot_be_mixed),
        TEST(the_options_choose_the_tables),
        cmocka_unit_test(end_pads_have_no_bundles),
        cmocka_unit_test(a_landingpad_is_not_left_by_cleanupret),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
