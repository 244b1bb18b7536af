/* What a traced run tells, and that it notices tables that disagree with the IR. */
#include "interp/trace.h"
#include "tests/harness/harness.h"
#include "toy/toy.h"

static const char cxx_program[] = "struct Guard { int id; ~Guard() { print(\"drop\"); } }\n"
                                  "void fail() { throw 7; }\n"
                                  "int main() {\n"
                                  "    try {\n"
                                  "        Guard first{1};\n"
                                  "        Guard second{2};\n"
                                  "        fail();\n"
                                  "    } catch (bool flag) {\n"
                                  "        print(\"bool\");\n"
                                  "    } catch (int number) {\n"
                                  "        print(number);\n"
                                  "    }\n"
                                  "    print(\"end\");\n"
                                  "}\n";

static const char seh_program[] = "int main() {\n"
                                  "    __try {\n"
                                  "        __try { raise(5); } __finally { print(\"finally\"); }\n"
                                  "    } __except (exception_code() == 5) {\n"
                                  "        print(\"except\");\n"
                                  "    }\n"
                                  "}\n";

typedef struct {
    const char *source;
    ehc_target target;
    TableFormat tables;
    void (*damage)(const ListedFunction *entry); /* changes the decoded tables of main */
    Module *module;
    const Listing *listing;
    Buffer *told; /* sentences and output, in the order they came */
} Trial;

static void collect_output(void *user, Stream stream, Text text)
{
    (void)stream;
    ehc_put_bytes(((Trial *)user)->told, text.bytes, text.length);
}

static void collect_step(void *user, const TraceStep *step)
{
    Trial *trial = user;
    assert_true(step->current_frame < step->frame_count);
    assert_ptr_equal(step->frames[step->current_frame].function, step->function);
    if (step->is_detail || step->kind == TRACE_CATCH) {
        assert_true(step->has_row);
        assert_non_null(ehc_bytes_at(trial->listing->decoded.binary, step->row, 1));
    }
    ehc_put_format(trial->told, "%s\n", step->sentence);
}

static void trace(Fixture *fixture)
{
    Trial *trial = fixture->data;
    if (!ehc_toy_compile(trial->module, EHC_FUNCLET_PADS, "test.toy", trial->source,
                         strlen(trial->source)))
        ehc_abandon(&fixture->context);
    const Source source = source_of(fixture, trial->source);
    fixture->context.source = DUPLICATE(&fixture->arena, &source, 1);
    trial->listing = ehc_list_module(trial->module, (CompileOptions){.tables = trial->tables},
                                     false, &fixture->arena);
    FOR_EACH (const ListedFunction, listed, &trial->listing->functions)
        if (trial->damage && !strcmp(global_name(trial->module, listed->function->global), "main"))
            trial->damage(listed);
    ehc_trace(trial->listing, (RunOptions){.write = collect_output, .user = trial},
              (TraceOptions){collect_step, trial});
}

/* What it tells, or the error that ends it. */
static const char *outcome(Fixture *fixture, Trial trial)
{
    fixture->data = &trial;
    Buffer told = {.arena = &fixture->arena};
    trial.told = trial.told ? trial.told : &told;
    trial.module = ehc_module_create(&fixture->context, trial.target);
    assert_non_null(trial.module);
    const bool has_ended = try_step(fixture, trace);
    ehc_module_destroy(trial.module);
    fixture->data = NULL;
    return has_ended ? ehc_buffer_string(trial.told) : fixture->error.message;
}

static void assert_in_order(const char *text, const char *const *parts)
{
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts) + strlen(*parts);
    }
}

#define ASSERT_TELLS(text, ...) assert_in_order(text, (const char *const[]){__VA_ARGS__, NULL})

static void a_throw_is_told_in_order_with_the_output(Fixture *fixture)
{
    for (ehc_target target = EHC_TARGET_X64; target <= EHC_TARGET_X86; target++)
        ASSERT_TELLS(
            outcome(fixture, (Trial){cxx_program, .target = target}),
            "fail throws int at line 2.\nSearch fail: it has no ",
            "Search main: ", target == EHC_TARGET_X64 ? "the IP map" : "its node",
            " state 2.\nTry 0 covers states 0 to 2, so its catches are tested.\n",
            "catch (bool) does not take int.\ncatch (int) takes int.\n", "copied to %number",
            "Unwind fail", "Unwind main", "State 2 to 1: the cleanup",
            "\ndrop\nState 1 to 0: the cleanup",
            "\ndrop\nThe funclet of catch (int) at line 10 is called, with main in state 3.\n",
            "7\nThe catch has returned an address: main goes on at line 13.\nend\n");
}

static void fh4_needs_no_cleanup_funclets(Fixture *fixture)
{
    ASSERT_TELLS(outcome(fixture, (Trial){cxx_program, .tables = TABLES_FH4}),
                 "the runtime itself calls", "for %second.\ndrop\n", "for %first.\ndrop\n",
                 "an index in the table's list");
}

static void a_filter_is_asked_before_the_finally_runs(Fixture *fixture)
{
    for (ehc_target target = EHC_TARGET_X64; target <= EHC_TARGET_X86; target++)
        ASSERT_TELLS(outcome(fixture, (Trial){seh_program, .target = target}),
                     "main raises exception 0x00000005 at line 3.", "waits for the unwind",
                     "Its filter", "The filter returns 1",
                     "its __finally at line 3 runs.\nfinally\n",
                     "main goes on in the __except block", "except\n");
}

static void an_uncaught_exception_is_told_before_the_error(Fixture *fixture)
{
    Buffer told = {.arena = &fixture->arena};
    assert_contains(outcome(fixture, (Trial){"int main() { throw 1; }", .told = &told}),
                    "terminate");
    ASSERT_TELLS(ehc_buffer_string(&told), "Search main", "is not caught, so the program ends.");
}

static const DecodedFunction *tables_of(const ListedFunction *function)
{
    return function->pieces.items[0].tables;
}

static void forget_addresses(const ListedFunction *function)
{
    FOR_EACH (StatePoint, point, &tables_of(function)->fh3->placement.points)
        point->state = NO_STATE;
}

static void narrow_try(const ListedFunction *function)
{
    tables_of(function)->fh3->model.tries.items[0].high = 1;
}

static void catch_all_first(const ListedFunction *function)
{
    tables_of(function)->fh3->placement.handlers[0].selector = (Reference){0};
}

static void skip_state(const ListedFunction *function)
{
    tables_of(function)->fh3->model.states.items[2].parent = 0;
}

static void swap_cleanups(const ListedFunction *function)
{
    Reference *cleanups = tables_of(function)->fh3->placement.cleanups;
    const Reference first = cleanups[1];
    cleanups[1] = cleanups[2];
    cleanups[2] = first;
}

static void loop_states(const ListedFunction *function)
{
    tables_of(function)->fh3->model.states.items[2].parent = 2;
}

static void move_catch_object(const ListedFunction *function)
{
    tables_of(function)->fh3->placement.handlers[1].object_offset += 4;
}

static void lose_state_stores(const ListedFunction *function)
{
    FOR_EACH (ListedInstruction, instruction, &function->instructions)
        if (instruction->kind == LISTED_STATE_STORE && instruction->state == 2)
            instruction->kind = LISTED_PLAIN;
}

static void destroy_other_object(const ListedFunction *function)
{
    Fh4State *states = tables_of(function)->fh4->frame.states.items;
    states[2].cleanup.offset = states[1].cleanup.offset;
}

static void move_continuation(const ListedFunction *function)
{
    tables_of(function)->fh4->frame.handlers.items[1].continuations[0]++;
}

static void empty_finally_range(const ListedFunction *function)
{
    FOR_EACH (DecodedScope, scope, &tables_of(function)->scopes->scopes)
        if (scope->is_finally)
            scope->end = scope->begin;
}

static void drop_filter(const ListedFunction *function)
{
    FOR_EACH (DecodedScope, scope, &tables_of(function)->scopes->scopes)
        scope->filter = (Reference){NO_SYMBOL, 1};
}

static void cut_scope_chain(const ListedFunction *function)
{
    tables_of(function)->scopes->scopes.items[1].enclosing = NO_STATE;
}

static void damaged_tables_are_reported_with_both_views(Fixture *fixture)
{
    static const struct {
        const char *source;
        ehc_target target;
        TableFormat format;
        void (*damage)(const ListedFunction *entry);
        const char *tables, *edges;
    } cases[] = {
        {cxx_program, EHC_TARGET_X64, TABLES_FH3, forget_addresses, "end the program", "choose"},
        {cxx_program, EHC_TARGET_X86, TABLES_FH3, narrow_try, "end the program", "choose"},
        {cxx_program, EHC_TARGET_X64, TABLES_FH3, catch_all_first, "choose", "choose"},
        {cxx_program, EHC_TARGET_X64, TABLES_FH3, skip_state, "enter", "run the cleanup"},
        {cxx_program, EHC_TARGET_X86, TABLES_FH3, swap_cleanups, "run the", "run the cleanup"},
        {cxx_program, EHC_TARGET_X64, TABLES_FH3, loop_states, "abort", "run the cleanup"},
        {cxx_program, EHC_TARGET_X86, TABLES_FH3, move_catch_object, "put the object", "another"},
        {cxx_program, EHC_TARGET_X86, TABLES_FH3, lose_state_stores, "end the program", "choose"},
        {cxx_program, EHC_TARGET_X64, TABLES_FH4, destroy_other_object, "offset",
         "run the cleanup"},
        {cxx_program, EHC_TARGET_X64, TABLES_FH4, move_continuation, "go on at", "go on at"},
        {seh_program, EHC_TARGET_X64, TABLES_FH3, empty_finally_range, "enter", "run the cleanup"},
        {seh_program, EHC_TARGET_X64, TABLES_FH3, drop_filter, "choose", "call the filter"},
        {seh_program, EHC_TARGET_X86, TABLES_FH3, cut_scope_chain, "end the", "call the filter"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ASSERT_TELLS(outcome(fixture, (Trial){cases[i].source, cases[i].target, cases[i].format,
                                              .damage = cases[i].damage}),
                     "internal error", ": the tables ", cases[i].tables, ", but the IR ",
                     cases[i].edges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_throw_is_told_in_order_with_the_output),
        TEST(fh4_needs_no_cleanup_funclets),
        TEST(a_filter_is_asked_before_the_finally_runs),
        TEST(an_uncaught_exception_is_told_before_the_error),
        TEST(damaged_tables_are_reported_with_both_views),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
