/* usage: compare-models FILE...
 *
 * Compiles each .ll or .toy file at both levels and in every format that its targets have, decodes
 * the object, and compares each function's tables with its EH model and with the places that the
 * code generator chose. */
#include "inspect/read/coff.h"
#include "codegen/compile.h"
#include "tests/harness/soundness.h"
#include "tests/xdata/models/models.h"
#include "toy/toy.h"

static char **paths;

typedef struct {
    const char *path;
    ehc_target target; /* of toy code, as is the form */
    ehc_form form;
    OptimisationLevel level;
    bool is_version_4; /* FH4 on x64, and _except_handler4 on x86 */
    uint32_t compared[FORMAT_HANDLER4 + 1];
} Trial;

static void compare(Fixture *fixture)
{
    compare_with_tables(fixture->data);
}

/* A comparison that passes a wrong model would prove nothing. */
static void assert_differs(Comparison *comparison)
{
    Fixture *fixture = comparison->fixture;
    void *trial = fixture->data;
    fixture->data = comparison;
    assert_step_fails(fixture, compare, 0, "differ in");
    fixture->data = trial;
}

static void assert_change_is_noticed(Comparison *comparison, int32_t *field)
{
    const int32_t right = *field;
    *field = right + 1;
    assert_differs(comparison);
    *field = right;
}

static void assert_changes_are_noticed(Comparison *comparison, const EhModel *model)
{
    const Function *function = comparison->cfg->function;
    if (model->personality != PERSONALITY_SEH_X64 && model->states.count > 0)
        assert_change_is_noticed(comparison, &LAST(&model->states).parent);
    if (model->personality != PERSONALITY_SEH_X64 && model->tries.count > 0)
        assert_change_is_noticed(comparison, &LAST(&model->tries).catch_high);
    /* Another call of the same function may be in any real state, so this is none. */
    EhModel moved_calls = *model;
    Comparison wrong = *comparison;
    wrong.model = &moved_calls;
    moved_calls.of_block =
        DUPLICATE(&comparison->fixture->arena, model->of_block, function->blocks.count);
    bool has_moved = false;
    FOR_EACH (const BlockId, block, &comparison->cfg->order) {
        has_moved |=
            compared_callee(comparison, *block, block_at(function, *block)->last) != NO_GLOBAL;
        moved_calls.of_block[*block].invoke = (StateId)model->states.count;
    }
    if (has_moved)
        assert_differs(&wrong);
}

static void assert_moves_are_noticed(Comparison *comparison)
{
    const EhModel *model = comparison->model;
    const Positions *positions = comparison->positions;
    if (model->personality == PERSONALITY_SEH_X64 || model->handlers.count == 0)
        return;
    const BlockId pad = model->handlers.items[0].pad;
    if (model->personality != PERSONALITY_CXX) {
        assert_change_is_noticed(comparison, (int32_t *)&positions->blocks[pad]);
        return;
    }
    assert_change_is_noticed(comparison, &positions->catch_objects[0]);
    if (positions->fh4_pads && positions->fh4_pads[pad].catch.count > 0) {
        const BlockId continuation = positions->fh4_pads[pad].catch.continuations[0];
        assert_change_is_noticed(comparison, (int32_t *)&positions->blocks[continuation]);
    }
}

static HandlerFormat expected_format(const Trial *trial, const Module *module,
                                     Personality personality)
{
    if (personality == PERSONALITY_CXX)
        return trial->is_version_4 && module->target == TARGET_X64 ? FORMAT_FH4 : FORMAT_FH3;
    if (personality == PERSONALITY_SEH_X64)
        return FORMAT_SCOPES_X64;
    return personality == PERSONALITY_SEH_HANDLER3 ? FORMAT_HANDLER3 : FORMAT_HANDLER4;
}

/* Compiling leaves a function prepared, so numbering its states again gives the same model. */
static void check_function(Fixture *fixture, const Decoded *decoded, const Function *function)
{
    Trial *trial = fixture->data;
    const Cfg cfg = ehc_build_cfg(function);
    const Colours colours = ehc_colour_blocks(&cfg);
    const EhModel model = ehc_number_states(&cfg, &colours);
    if (model.personality == PERSONALITY_NONE)
        return;
    Comparison comparison = {fixture,  decoded, &cfg,
                             &colours, &model,  positions_in(function->global)};
    const HandlerFormat format = compare_with_tables(&comparison);
    assert_int_equal(format, expected_format(trial, function->module, model.personality));
    assert_changes_are_noticed(&comparison, &model);
    assert_moves_are_noticed(&comparison);
    trial->compared[format]++;
}

static void use_handler4(Module *module)
{
    FOR_EACH_GLOBAL (id, module) {
        Function *function = global_body(module, id);
        if (function && ehc_personality(function) == PERSONALITY_SEH_HANDLER3)
            function->personality =
                ehc_declare_function(module, text_of("_except_handler4"),
                                     global_at(module, function->personality)->function.signature);
    }
}

static void check_module(Fixture *fixture, Module *module)
{
    const Trial *trial = fixture->data;
    CompileOptions options = {.level = trial->level};
    if (trial->is_version_4 && module->target == TARGET_X64)
        options.tables = TABLES_FH4;
    else if (trial->is_version_4)
        use_handler4(module);
    Buffer file = {.arena = &fixture->arena};
    start_recording(&fixture->arena);
    ehc_compile_module(module, options, &file);
    assert_sound(fixture, &file);
    const Decoded decoded =
        ehc_decode_with_fields(ehc_read_binary(&fixture->arena, buffer_text(&file)));
    assert_fields_cover_tables(fixture, &decoded);
    FOR_EACH_GLOBAL (id, module)
        if (global_body(module, id) && ehc_is_defined_here(global_at(module, id)))
            check_function(fixture, &decoded, global_body(module, id));
}

static void check_ir(Fixture *fixture)
{
    const Trial *trial = fixture->data;
    check_module(fixture, parse_ir_file(fixture, trial->path));
}

static void check_toy(Fixture *fixture)
{
    const Trial *trial = fixture->data;
    const Text text = load_source(fixture, trial->path).text;
    Module *module = ehc_module_create(&fixture->context, trial->target);
    assert_true(ehc_toy_compile(module, trial->form, trial->path, text.bytes, text.length));
    check_module(fixture, module);
    ehc_module_destroy(module);
}

static void in_every_way(Fixture *fixture, Step *check)
{
    Trial *trial = fixture->data;
    for (int way = 0; way < 4; way++) {
        const ArenaMark mark = ehc_arena_mark(&fixture->arena);
        trial->level = way & 1 ? LEVEL_O2 : LEVEL_O0;
        trial->is_version_4 = way & 2;
        if (!try_step(fixture, check))
            fail_test("%s, level %d, version %d: %s", trial->path, way & 1 ? 2 : 0, way & 2 ? 4 : 3,
                      fixture->error.message);
        fixture->context.source = NULL;
        ehc_arena_release(&fixture->arena, mark);
    }
}

static void tables_give_back_their_models(Fixture *fixture)
{
    Trial trial = {0};
    fixture->data = &trial;
    for (char **path = paths; *path; path++) {
        trial.path = *path;
        const bool is_toy = strcmp(*path + strlen(*path) - MIN(strlen(*path), 4), ".toy") == 0;
        if (!is_toy)
            in_every_way(fixture, check_ir);
        for (int form = EHC_FUNCLET_PADS; is_toy && form <= EHC_LANDING_PADS; form++) {
            trial.form = (ehc_form)form;
            trial.target = EHC_TARGET_X64;
            in_every_way(fixture, check_toy);
            trial.target = EHC_TARGET_X86;
            in_every_way(fixture, check_toy);
        }
    }
    fixture->data = NULL;
    static const char *const formats[] = {"FH3", "FH4", "x64 scopes", "_except_handler3",
                                          "_except_handler4"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        print_message("%s: %u functions\n", formats[i], (unsigned)trial.compared[FORMAT_FH3 + i]);
        assert_true(trial.compared[FORMAT_FH3 + i] > 0);
    }
}

int main(int count, char **arguments)
{
    paths = arguments + (count > 0);
    const struct CMUnitTest tests[] = {TEST(tables_give_back_their_models)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
