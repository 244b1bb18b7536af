/* The public builder: each misuse is one reported error. */
#include "tests/api/building.h"

static void foreign_and_stale_handles_are_refused(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    const ehc_global stale = ehc_global_find(module, "main");
    start(EHC_TARGET_X64);
    ehc_const_address(builder, stale);
    assert_refused("not a global of the module");

    ehc_builder *other = ehc_function_define(module, declare("other", EHC_CDECL));
    INT(1);
    ehc_build_return(builder, ehc_const_integer(other, I32, 2));
    assert_refused("not a value of the function");

    ehc_build_jump(builder,
                   ehc_current_block(ehc_function_define(module, declare("other", EHC_CDECL))));
    assert_refused("not a block of the function");

    ehc_build_return(builder, INT(0));
    assert_true(ehc_module_verify(module));
    ehc_build_unreachable(builder);
    assert_refused("is complete");

    ehc_build_return(builder, INT(0));
    assert_runs_and_compiles(0);
    assert_refused("has been compiled");
}

static void misuse_is_reported(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    ehc_build_unreachable(builder);
    ehc_build_unreachable(builder);
    assert_refused("already ends");
    ehc_build_call(builder, NULL);
    assert_refused("null");
    ehc_build_local(builder, ehc_type_void());
    assert_refused("with a size");
    ehc_build_return(builder, ehc_build_binary(builder, EHC_ADD, INT(1), NOTHING));
    assert_refused("ehc_build_binary: a value is needed here");
    ehc_build_return(builder,
                     ehc_build_binary(builder, EHC_ADD, INT(1), ehc_build_local(builder, I32)));
    assert_refused("must be i32");
    ehc_aligned(builder, 3, ehc_build_local(builder, I32));
    assert_refused("power of two");
    ehc_variable_add(module, "v", I32, EHC_NORETURN);
    assert_refused("flags");
    assert_int_equal(ehc_build_local(NULL, I32).index, 0);
    assert_false(ehc_module_interpret(NULL, NULL, NULL));
}

static void careless_arguments_are_named(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    ehc_module_set_source(module, "a", "\n\nx", 3);
    ehc_set_location(builder, 2);
    ehc_build_local(builder, ehc_type_integer(0));
    assert_int_equal(line, 3);
    assert_refused("ehc_build_local: an integer type has 1 to 65536 bits");
    ehc_type_struct(module, NULL, (ehc_type[]){I32}, UINT32_MAX);
    assert_refused("ehc_type_struct: a count or a length is negative");
    ehc_string_add(module, "s", "", SIZE_MAX);
    assert_refused("ehc_string_add: a count or a length is negative");
    ehc_ordered(builder, (ehc_ordering)0,
                ehc_build_store(builder, INT(1), ehc_build_local(builder, I32), false));
    assert_refused("no such ordering");
    ehc_build_jump(builder, ehc_block_add(builder, "forgotten"));
    assert_refused("a block that is empty, %forgotten");
    ehc_build_begin_catch(builder, INT(1), NOTHING);
    assert_refused("ehc_build_begin_catch: expected what a landingpad gives");
    ehc_build_call(builder, &(ehc_call){.function = declare("f", EHC_CDECL),
                                        .unwind = ehc_block_add(builder, NULL)});
    assert_refused("both a normal and an unwind block");
    ehc_build_call(builder, &(ehc_call){.function = declare("f", EHC_CDECL),
                                        .signature = taking_integer(false)});
    assert_refused("with another signature");
    ehc_build_call(builder, &(ehc_call){.function = declare("f", EHC_CDECL), .pointer = INT(0)});
    assert_refused("either a function");
    ehc_function_declare(module, "f", taking_integer(false), 0);
    ehc_function_declare(module, "f", taking_integer(false), EHC_DLL_EXPORT);
    assert_refused("already declared differently");
}

static ehc_global declare_method(ehc_convention convention)
{
    return ehc_function_declare(module, "method",
                                ehc_signature_create(module, convention, ehc_type_void(),
                                                     (ehc_type[]){ehc_type_pointer()}, 1, false),
                                0);
}

static void describe_thrown(ehc_catchable type, ehc_global destructor)
{
    type.descriptor = ehc_type_descriptor(module, ".H");
    ehc_throw_info(module, "thrown", &type, 1, destructor);
}

static ehc_global selector_of_int(void)
{
    return ehc_catch_selector(module, ehc_type_descriptor(module, ".H"), EHC_CATCH_BY_VALUE);
}

static void thrown_types_suit_the_runtime(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X86);
    describe_thrown((ehc_catchable){.size = 4},
                    ehc_alias_add(module, "alias", declare_method(EHC_THISCALL), 0));
    assert_int_not_equal(ehc_type_descriptor(module, "H").index,
                         ehc_type_descriptor(module, ".H").index);
    assert_int_equal(errors, 0);
    start(EHC_TARGET_X86);
    describe_thrown((ehc_catchable){.size = 4}, declare_method(EHC_CDECL));
    assert_refused("destructor @method must be an EHC_THISCALL function of one pointer");
    describe_thrown((ehc_catchable){.copy_constructor = declare_method(EHC_THISCALL)},
                    (ehc_global){0});
    assert_refused("of two pointers");
    describe_thrown((ehc_catchable){.is_scalar = true}, (ehc_global){0});
    assert_refused("needs its size");
    ehc_general_catchable general = {.type = {.descriptor = ehc_type_descriptor(module, ".H"),
                                              .copy_constructor = declare_method(EHC_THISCALL)},
                                     .has_virtual_bases = true};
    ehc_general_throw_info(module, "thrown", EHC_CONST, &general, 1, (ehc_global){0});
    assert_refused("of two pointers and an i32");
    general = (ehc_general_catchable){.type.descriptor = ehc_type_descriptor(module, ".H")};
    ehc_general_throw_info(module, "thrown", EHC_CATCH_BY_REFERENCE, &general, 1, (ehc_global){0});
    assert_refused("the qualifiers are");
    ehc_throw_info(module, "int", &(ehc_catchable){.descriptor = selector_of_int()}, 1,
                   (ehc_global){0});
    assert_refused("expected a type descriptor");
    ehc_catch_selector(module, selector_of_int(), 0);
    assert_refused("expected a type descriptor");
    ehc_set_personality(builder, ehc_personality_declare(module, EHC_PERSONALITY_CXX));
    ehc_build_chained_catchpad(builder, (ehc_catch){.selector = selector_of_int()},
                               ehc_current_block(builder), ehc_current_block(builder));
    assert_refused("expected a type descriptor");
}

static void a_funclet_that_is_left_set_is_reported(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    const ehc_global callee = declare("f", EHC_CDECL);
    const ehc_block never = ehc_block_add(builder, NULL);
    const ehc_block dispatch = ehc_block_add(builder, NULL);
    const ehc_block handler = ehc_block_add(builder, NULL);
    const ehc_block after = ehc_block_add(builder, NULL);
    ehc_set_personality(builder, ehc_personality_declare(module, EHC_PERSONALITY_CXX));
    ehc_build_call(builder, &(ehc_call){.function = callee, .normal = never, .unwind = dispatch});
    ehc_set_block(builder, never);
    ehc_build_unreachable(builder);
    ehc_set_block(builder, dispatch);
    const ehc_value choice = ehc_build_catchswitch(builder, NOTHING, &handler, 1, (ehc_block){0});
    ehc_set_block(builder, handler);
    const ehc_value pad = ehc_build_catchpad(builder, choice, (ehc_catch){0});
    ehc_set_funclet(builder, pad);
    ehc_build_catchret(builder, pad, after);
    ehc_set_block(builder, after);
    ehc_build_return(
        builder, ehc_build_call(builder, &(ehc_call){.function = callee, .flags = EHC_NOUNWIND}));
    assert_refused("runs outside the funclet");
}

static void start_compiled(void)
{
    start(EHC_TARGET_X64);
    ehc_build_return(builder, INT(0));
    assert_runs_and_compiles(0);
}

static void a_compiled_module_cannot_be_changed(Fixture *fixture)
{
    (void)fixture;
    start_compiled();
    assert_int_equal(declare("late", EHC_CDECL).index, 0);
    assert_contains(message, "has been compiled");
    start_compiled();
    ehc_global_set_section(module, ehc_global_find(module, "main"), ".late");
    assert_contains(message, "has been compiled");
    start_compiled();
    ehc_module_add_linker_option(module, "/late");
    assert_contains(message, "has been compiled");
    start_compiled();
    ehc_module_catch_faults(module);
    assert_contains(message, "has been compiled");
}

static void print_on_error(void *culprit, const ehc_diagnostic *diagnostic)
{
    (void)diagnostic;
    assert_int_equal(++errors, 1);
    assert_null(ehc_module_print(*(ehc_module **)culprit).bytes);
}

static void the_callback_finds_the_module_broken(Fixture *fixture)
{
    (void)fixture;
    ehc_module *own_module = NULL;
    ehc_context *own = ehc_context_create(print_on_error, (void *)&own_module);
    own_module = ehc_module_create(own, EHC_TARGET_X64);
    errors = 0;
    ehc_module_report(own_module, 0, "wrong");
    assert_int_equal(errors, 1);
    ehc_module_destroy(own_module);
    ehc_context_destroy(own);
}

static void misuse_of_rarer_forms_is_reported(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    ehc_signature_with_alignment(module, taking_integer(false), 0, 8);
    assert_refused("passed byval");
    ehc_signature_with_register(module, taking_integer(false), 1, true);
    assert_refused("no parameter 1");
    ehc_signature_with_argument(module, taking_integer(false), I32);
    assert_refused("only a variadic");
    ehc_function_declare(module, "f",
                         ehc_signature_with_argument(module, taking_integer(true), I32), 0);
    assert_refused("suits only a call");
    ehc_build_call(builder, &(ehc_call){.function = declare("f", EHC_CDECL), .flags = EHC_SHARED});
    assert_refused("do not suit a call");
    ehc_const_aggregate(builder, ehc_type_array(module, I32, 2), (ehc_value[]){INT(1)}, 1);
    assert_refused("does not have 1 members");
    ehc_const_aggregate(builder, ehc_type_array(module, ehc_type_pointer(), 1),
                        (ehc_value[]){ehc_build_local(builder, I32)}, 1);
    assert_refused("must be a constant of type ptr");
    ehc_const_offset(builder, I32, declare("f", EHC_CDECL), 4);
    assert_refused("an integer as wide");
    ehc_pad_set_arguments(builder, INT(1), NULL, 0);
    assert_refused("not a pad");
    ehc_pad_set_arguments(builder, ehc_build_landingpad(builder, NULL, 0, true),
                          (ehc_value[]){INT(1)}, 1);
    assert_refused("constant pointer or array");
    ehc_alias_set_offset(module, declare("f", EHC_CDECL), 4);
    assert_refused("expected an alias");
    ehc_function_add_callback(module, declare("f", EHC_CDECL), 0, NULL, 0, false);
    assert_refused("no argument 0");
    ehc_module_compile_wasm(module, 0);
    assert_refused("EHC_TARGET_X86");
}

static void misuse_of_vectors_is_reported(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    ehc_type_vector(module, I32, 0);
    assert_refused("vectors have from 1");
    ehc_type_vector(module, ehc_type_vector(module, I32, 2), 2);
    assert_refused("a lane must be");
    ehc_build_splat(builder, ehc_build_store(builder, INT(1), ehc_build_local(builder, I32), false),
                    2);
    assert_refused("a lane must be");
    ehc_type_offset(module, ehc_type_vector(module, ehc_type_integer(3), 2), 1);
    assert_refused("not whole bytes");
    ehc_build_extract_lane(builder, INT(1), INT(0));
    assert_refused("ehc_build_extract_lane: a vector is needed");
    ehc_value pair = ehc_build_splat(builder, INT(1), 2);
    ehc_build_shuffle(builder, pair, pair, (int32_t[]){0, 4}, 2);
    assert_refused("have no lane 4");
    pair = ehc_build_splat(builder, INT(1), 2);
    ehc_build_shuffle(builder, pair, pair, NULL, 2);
    assert_refused("is null");
    ehc_const_real(builder, ehc_type_vector(module, I32, 2), 1);
    assert_refused("cannot have that type");
    ehc_const_integer_words(builder, ehc_type_integer(65537), NULL, 0);
    assert_refused("1 to 65536 bits");
    ehc_const_integer_words(builder, ehc_type_integer(200), NULL, 1);
    assert_refused("is null");
}

static void misuse_of_attributes_is_reported(Fixture *fixture)
{
    (void)fixture;
    static const char *const mistakes[][3] = {
        {"split-stack", NULL, "\"split-stack\" is not supported"},
        {"alignstack", "3", "\"alignstack\"=\"3\" is not supported"},
        {"ssp", "1", "ssp has no value"},
        {"trap-func-name", "die", "only for IR text"},
        {NULL, NULL, "a name is needed"},
    };
    start(EHC_TARGET_X64);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        ehc_function_set_attribute(module, ehc_global_find(module, "main"), mistakes[i][0],
                                   mistakes[i][1]);
        assert_refused(mistakes[i][2]);
    }
    ehc_function_set_attribute(module, ehc_variable_add(module, "v", I32, 0), "ssp", NULL);
    assert_refused("expected a function");
    ehc_module_set_flag(module, "cf-protection-branch", 1);
    assert_refused("ehc_module_set_flag: the module flag");
    ehc_variable_add(module, "v", I32, EHC_UNGUARDED);
    assert_refused("flags");
    ehc_module_set_alignments(module, 8, 8, 8);
    assert_refused("before all types and globals");
    ehc_module_destroy(module);
    module = ehc_module_create(context, EHC_TARGET_X64);
    ehc_module_set_alignments(module, 16, 16, 8);
    assert_refused("8 bytes cannot be aligned to 16");
}

/* Ends the current block or adds to it, heedless of types and forms. */
static ehc_value build_anything(Random *random, ehc_value a, ehc_value b, ehc_block to,
                                ehc_block unwind)
{
    const ehc_type type = ehc_value_type(builder, b);
    const ehc_global function = ehc_global_find(module, "main");
    const ehc_catch clause = {.object = b};
    /* clang-format off */
    switch (random_below(random, 35)) {
    case 0: return ehc_build_binary(builder, (ehc_binary)random_below(random, 19), a, b);
    case 1: return ehc_build_cast(builder, (ehc_cast)random_below(random, 13), a, type);
    case 2: return ehc_build_load(builder, type, a, false);
    case 3: return ehc_build_store(builder, a, b, false);
    case 4: return ehc_build_compare_exchange(builder, a, b, b);
    case 5: return ehc_build_phi(builder, type);
    case 6: return ehc_build_call(builder, &(ehc_call){.function = function, .normal = to, .unwind = unwind});
    case 7: return ehc_build_catchswitch(builder, a, &to, random_below(random, 2), unwind);
    case 8: return ehc_build_catchpad(builder, a, clause);
    case 9: return ehc_build_cleanuppad(builder, a);
    case 10: return ehc_build_chained_catchpad(builder, clause, to, unwind);
    case 11: return ehc_build_parentless_cleanuppad(builder);
    case 12: return ehc_build_landingpad(builder, &function, random_below(random, 2), true);
    case 13: return ehc_build_matches(builder, a, function);
    case 14: ehc_build_catchret(builder, a, to); break;
    case 15: ehc_build_cleanupret(builder, a, unwind); break;
    case 16: ehc_build_catchendpad(builder, unwind); break;
    case 17: ehc_build_cleanupendpad(builder, a, unwind); break;
    case 18: ehc_build_terminatepad(builder, function, unwind); break;
    case 19: ehc_build_resume(builder, a); break;
    case 20: ehc_build_begin_catch(builder, a, b); break;
    case 21: ehc_build_end_catch(builder); break;
    case 22: ehc_set_funclet(builder, a); break;
    case 23: ehc_escape_local(builder, a); break;
    case 24: ehc_build_indirect_branch(builder, ehc_const_block_address(builder, to), &unwind, 1); break;
    case 25: ehc_pad_set_arguments(builder, a, (ehc_value[]){b, b}, random_below(random, 3)); break;
    case 26: ehc_build_wide_switch(builder, a, to, &b, &unwind, 1); break;
    case 27: ehc_phi_add(builder, a, b, to); break;
    case 28: return ehc_build_extract_lane(builder, a, b);
    case 29: return ehc_build_insert_lane(builder, a, INT(1), b);
    case 30: return ehc_build_shuffle(builder, a, b, (int32_t[]){3, -1}, random_below(random, 3));
    case 31: return ehc_build_splat(builder, a, random_below(random, 3));
    case 32: return ehc_build_offset(builder, a, b);
    case 33: return ehc_build_icmp(builder, EHC_EQ, a, b);
    default: ehc_build_jump(builder, to);
    }
    /* clang-format on */
    return a;
}

static void build_random_function(Random *random)
{
    const ehc_block blocks[] = {ehc_block_add(builder, NULL), ehc_block_add(builder, NULL), {0}};
    ehc_value values[] = {NOTHING, INT(1), ehc_build_local(builder, I32), NOTHING};
    if (random_below(random, 3) == 0)
        values[1] = ehc_const_integer(
            builder,
            random_below(random, 3) ? ehc_type_vector(module, I32, 2) : ehc_type_integer(200), 1);
    ehc_set_personality(
        builder, ehc_personality_declare(module, (ehc_personality_kind)random_below(random, 2)));
    ehc_build_call(
        builder,
        &(ehc_call){.function = declare("f", EHC_CDECL), .normal = blocks[1], .unwind = blocks[0]});
    for (int i = 0; i < 2; i++) {
        ehc_set_block(builder, blocks[i]);
        for (uint32_t n = random_below(random, 3); n > 0 && !ehc_block_is_ended(builder); n--) {
            const uint32_t pick = (uint32_t)random_bits(random);
            values[3] = build_anything(random, values[pick & 3], values[pick >> 2 & 3],
                                       blocks[pick >> 4 & 1], blocks[(pick >> 5) % 3]);
        }
        if (!ehc_block_is_ended(builder))
            ehc_build_unreachable(builder);
    }
}

static void random_calls_give_an_object_or_one_error(Fixture *fixture)
{
    (void)fixture;
    Random random = random_start(1);
    unsigned objects = 0;
    for (int round = 0; round < 10000; round++) {
        start(round & 1 ? EHC_TARGET_X64 : EHC_TARGET_X86);
        build_random_function(&random);
        if (round & 4)
            ehc_module_print(module);
        const bool is_compiled =
            ehc_module_compile(module, &(ehc_compile_options){.level = round & 2}).bytes;
        assert_int_equal(errors, !is_compiled);
        objects += is_compiled;
    }
    assert_true(objects > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(foreign_and_stale_handles_are_refused),
                                       TEST(misuse_is_reported),
                                       TEST(careless_arguments_are_named),
                                       TEST(thrown_types_suit_the_runtime),
                                       TEST(a_funclet_that_is_left_set_is_reported),
                                       TEST(a_compiled_module_cannot_be_changed),
                                       TEST(the_callback_finds_the_module_broken),
                                       TEST(misuse_of_rarer_forms_is_reported),
                                       TEST(misuse_of_vectors_is_reported),
                                       TEST(misuse_of_attributes_is_reported),
                                       TEST(random_calls_give_an_object_or_one_error)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
