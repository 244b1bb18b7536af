/* The public builder: what it makes means what it should. */
#include "codegen/wasm/wasm.h"
#include "tests/api/building.h"

static void atomics_compute(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    const ehc_value cell = ehc_aligned(builder, 16, ehc_build_local(builder, I32));
    ehc_ordered(builder, EHC_ORDER_RELEASE, ehc_build_store(builder, INT(50), cell, true));
    ehc_build_atomic_update(builder, EHC_ATOMIC_SUB, cell, INT(8));
    ehc_build_fence(builder, EHC_ORDER_SEQ_CST);
    const ehc_value old =
        ehc_build_extract(builder, ehc_build_compare_exchange(builder, cell, INT(42), INT(7)), 0);
    const ehc_value now =
        ehc_ordered(builder, EHC_ORDER_ACQUIRE, ehc_build_load(builder, I32, cell, false));
    ehc_build_return(builder, ehc_build_binary(builder, EHC_ADD, old, now));
    const char *text = (const char *)ehc_module_print(module).bytes;
    assert_contains(text, "store atomic volatile");
    assert_contains(text, "align 16");
    assert_runs_and_compiles(49);
}

static void tail_calls_and_linkage(Fixture *fixture)
{
    (void)fixture;
    for (ehc_target target = EHC_TARGET_X64; target <= EHC_TARGET_X86; target++) {
        start(target);
        const ehc_global last = declare("last", EHC_VECTORCALL);
        const ehc_global first = declare("first", EHC_VECTORCALL);
        const ehc_global own = ehc_variable_add(module, "own", I32, EHC_THREAD_LOCAL);
        ehc_variable_set_bytes(module, own, 0, "\5", 1);
        ehc_global_set_linkage(module, last, EHC_LINKAGE_WEAK_ODR);
        ehc_global_set_comdat(module, last, EHC_SELECT_LARGEST);
        ehc_global_join_comdat(module, first, last);
        ehc_alias_add(module, "other", first, 0);
        ehc_build_return(builder, ehc_build_call(builder, &(ehc_call){.function = first}));
        builder = ehc_function_define(module, first);
        ehc_build_return(builder,
                         ehc_build_call(builder, &(ehc_call){.function = last, .must_tail = true}));
        builder = ehc_function_define(module, last);
        ehc_build_return(builder,
                         ehc_build_load(builder, I32, ehc_const_address(builder, own), false));
        const char *text = (const char *)ehc_module_print(module).bytes;
        assert_string_equal(message, "");
        assert_contains(text, "musttail call x86_vectorcallcc");
        assert_contains(text, "comdat largest");
        assert_contains(text, "thread_local");
        assert_contains(text, "weak_odr");
        assert_runs_and_compiles(5);
    }
}

static void structs_are_passed_by_value(Fixture *fixture)
{
    (void)fixture;
    for (ehc_target target = EHC_TARGET_X64; target <= EHC_TARGET_X86; target++) {
        start(target);
        const ehc_type pointer = ehc_type_pointer();
        const ehc_type packed =
            ehc_type_packed_struct(module, "Packed", (ehc_type[]){I32, ehc_type_integer(8)}, 2);
        assert_int_equal(ehc_type_size(module, packed), 5);
        const bool is_x86 = target == EHC_TARGET_X86;
        const ehc_signature signature = ehc_signature_with_passing(
            module, ehc_signature_create(module, EHC_CDECL, I32, &pointer, 1, false), 0,
            is_x86 ? EHC_INALLOCA : EHC_BYVAL, packed);
        const ehc_global first = ehc_function_declare(module, "first", signature, EHC_DLL_EXPORT);
        ehc_global_set_section(module, first, ".mine");
        ehc_global_set_alignment(module, first, 64);
        const ehc_value object =
            is_x86 ? ehc_build_inalloca(builder, packed) : ehc_build_local(builder, packed);
        const ehc_type wide = ehc_type_integer(128);
        const ehc_value high =
            ehc_build_binary(builder, EHC_LSHR, ehc_const_wide_integer(builder, wide, 1, 9),
                             ehc_const_integer(builder, wide, 64));
        ehc_build_store(builder, ehc_build_cast(builder, EHC_TRUNC, high, I32), object, false);
        ehc_build_return(builder, ehc_build_call(builder, &(ehc_call){.function = first,
                                                                      .arguments = &object,
                                                                      .count = 1}));
        builder = ehc_function_define(module, first);
        ehc_build_return(builder,
                         ehc_build_load(builder, I32, ehc_function_argument(builder, 0), false));
        const char *text = (const char *)ehc_module_print(module).bytes;
        assert_string_equal(message, "");
        assert_contains(text, is_x86 ? "inalloca(%Packed)" : "byval(%Packed)");
        assert_contains(text, "section \".mine\"");
        assert_contains(text, "dllexport");
        assert_runs_and_compiles(9);
    }
}

static void a_parsed_struct_keeps_its_name(Fixture *fixture)
{
    (void)fixture;
    static const char text[] = "%T = type { i32 }\n@t = global %T zeroinitializer\n";
    start(EHC_TARGET_X64);
    ehc_module_destroy(module);
    module = ehc_module_parse(context, EHC_TARGET_X64, NULL, text, sizeof text - 1);
    assert_int_equal(ehc_type_size(module, ehc_type_struct(module, "T", (ehc_type[]){I32}, 1)), 4);
    ehc_type_struct(module, "T", NULL, 0);
    assert_refused("two different structs");
}

static void addresses_keep_their_place_in_a_variable(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    ehc_global table = ehc_variable_add(module, "table", ehc_type_array(module, I32, 3), 0);
    ehc_variable_set_reference(module, table, 4, (ehc_reference){.target = table});
    assert_refused("cannot hold that kind of address");

    table = ehc_variable_add(module, "table", ehc_type_array(module, I32, 3), 0);
    ehc_variable_set_reference(module, table, 4, (ehc_reference){table, 9, EHC_FROM_VARIABLE});
    ehc_variable_set_bytes(module, table, 0, "1234", 4);
    ehc_variable_set_bytes(module, table, 8, "1234", 4);
    assert_int_equal(errors, 0);
    ehc_variable_set_bytes(module, table, 7, "12", 2);
    assert_refused("would overwrite an address");

    table = ehc_variable_add(module, "table", ehc_type_array(module, I32, 3), 0);
    ehc_variable_set_reference(module, table, 4, (ehc_reference){table, 9, EHC_FROM_VARIABLE});
    const ehc_value second = ehc_const_offset(builder, ehc_type_pointer(), table, 4);
    ehc_build_return(builder, ehc_build_load(builder, I32, second, false));
    assert_runs_and_compiles(9);
}

/* Were its lists copied for each edge, this phi would take 40 GB. */
static void a_phi_takes_many_edges(Fixture *fixture)
{
    enum { EDGES = 100000, TAKEN = 77 };
    start(EHC_TARGET_X64);
    int64_t *cases = NEW_UNSET(&fixture->arena, int64_t, EDGES);
    ehc_block *blocks = NEW_UNSET(&fixture->arena, ehc_block, EDGES);
    for (int i = 0; i < EDGES; i++) {
        cases[i] = i;
        blocks[i] = ehc_block_add(builder, NULL);
    }
    ehc_build_switch(builder, INT(TAKEN), blocks[0], cases, blocks, EDGES);
    const ehc_block join = ehc_block_add(builder, "join");
    ehc_set_block(builder, join);
    const ehc_value phi = ehc_build_phi(builder, I32);
    ehc_build_return(builder, phi);
    for (int i = 0; i < EDGES; i++) {
        ehc_set_block(builder, blocks[i]);
        ehc_build_jump(builder, join);
        ehc_phi_add(builder, phi, INT(i + 1), blocks[i]);
    }
    assert_runs_and_compiles(TAKEN + 1);
}

static void webassembly_is_what_the_command_writes(Fixture *fixture)
{
    start(EHC_TARGET_X86);
    ehc_build_return(builder, INT(3));
    Buffer expected = {.arena = &fixture->arena};
    ehc_compile_wasm(parse_ir(fixture, (const char *)ehc_module_print(module).bytes), LEVEL_O2,
                     WASM_BINARY, &expected);
    const ehc_output output = ehc_module_compile_wasm(module, 2);
    assert_int_equal(output.size, expected.count);
    assert_memory_equal(output.bytes, expected.items, expected.count);
    assert_refused("has been compiled");
}

static ehc_value reduce_by_adding(ehc_value vector)
{
    const ehc_type type = ehc_value_type(builder, vector);
    const ehc_global add =
        ehc_function_declare(module, "llvm.vector.reduce.add.v3i32",
                             ehc_signature_create(module, EHC_CDECL, I32, &type, 1, false), 0);
    return ehc_build_call(builder, &(ehc_call){.function = add, .arguments = &vector, .count = 1});
}

static void vectors_compute(Fixture *fixture)
{
    (void)fixture;
    for (ehc_target target = EHC_TARGET_X64; target <= EHC_TARGET_X86; target++) {
        start(target);
        const ehc_type four = ehc_type_vector(module, I32, 4);
        const ehc_value counts =
            ehc_const_aggregate(builder, four, (ehc_value[]){INT(1), INT(2), INT(3), INT(4)}, 4);
        const ehc_value tens =
            ehc_build_binary(builder, EHC_MUL, counts, ehc_const_integer(builder, four, 10));
        const ehc_value twenty =
            ehc_build_splat(builder, ehc_build_extract_lane(builder, tens, INT(1)), 4);
        const ehc_value capped =
            ehc_build_select(builder, ehc_build_icmp(builder, EHC_SLT, tens, twenty), tens, twenty);
        const ehc_value halves = ehc_build_cast(
            builder, EHC_FPTOSI,
            ehc_const_real(builder, ehc_type_vector(module, ehc_type_float(), 4), 3.5), four);
        const ehc_value picked =
            ehc_build_shuffle(builder, capped, halves, (int32_t[]){3, EHC_ANY_LANE, 6}, 3);
        ehc_build_return(
            builder, reduce_by_adding(ehc_build_insert_lane(builder, picked, INT(1), INT(100))));
        assert_int_equal(ehc_type_offset(module, four, 3), 12);
        assert_runs_and_compiles(20 + 100 + 3);
    }
}

static void a_vector_of_offsets_gives_pointers(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    const ehc_value text = ehc_const_address(builder, ehc_string_add(module, "text", "abcd", 4));
    const ehc_value offsets =
        ehc_build_splat(builder, ehc_const_integer(builder, ehc_type_word(module), 2), 5);
    const ehc_value last =
        ehc_build_extract_lane(builder, ehc_build_offset(builder, text, offsets), INT(4));
    const ehc_value letter = ehc_build_load(builder, ehc_type_integer(8), last, false);
    ehc_build_return(builder, ehc_build_cast(builder, EHC_ZEXT, letter, I32));
    assert_runs_and_compiles('c');
}

/* (91 * 2^192 + 5) / 2^192, plus what lies above a constant that is zero-extended. */
static void wide_integers_compute(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X86);
    const ehc_type wide = ehc_type_integer(300);
    const ehc_value dividend = ehc_const_integer_words(builder, wide, (uint64_t[]){5, 0, 0, 91}, 4);
    const ehc_value divisor =
        ehc_const_integer_words(builder, wide, (uint64_t[]){0, 0, 0, 1, 0, 7, 7}, 7);
    const ehc_value above =
        ehc_build_binary(builder, EHC_LSHR, ehc_const_wide_integer(builder, wide, 0, UINT64_MAX),
                         ehc_const_integer(builder, wide, 126));
    const ehc_value sum = ehc_build_binary(
        builder, EHC_ADD, ehc_build_binary(builder, EHC_UDIV, dividend, divisor), above);
    ehc_build_return(builder, ehc_build_cast(builder, EHC_TRUNC, sum, I32));
    assert_int_equal(ehc_type_size(module, wide), 48);
    assert_runs_and_compiles(91 + 3);
}

static size_t size_of_object(int level, bool has_function_sections, bool has_data_sections)
{
    start(ehc_triple_target("i686-pc-windows-msvc"));
    ehc_variable_add(module, "one", I32, 0);
    ehc_variable_add(module, "other", I32, 0);
    ehc_build_return(builder, ehc_build_binary(builder, EHC_ADD, INT(1), INT(2)));
    builder = ehc_function_define(module, declare("unused", EHC_TAILCC));
    ehc_build_return(builder, INT(1));
    ehc_module_split_sections(module, has_function_sections, has_data_sections);
    return ehc_module_compile(module, &(ehc_compile_options){.level = level}).size;
}

static bool holds_bytes(ehc_output object, const char *bytes, size_t count)
{
    for (size_t i = 0; i + count <= object.size; i++)
        if (memcmp((const char *)object.bytes + i, bytes, count) == 0)
            return true;
    return false;
}

static void positions_reach_codeview(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X64);
    ehc_module_set_flag(module, "CodeView", 1);
    ehc_set_position(builder, "C:\\far\\away.lang", 0x123456, 9);
    ehc_build_return(builder, INT(0));
    const ehc_output object = ehc_module_compile(module, NULL);
    assert_true(holds_bytes(object, "C:\\far\\away.lang", 17));
    assert_true(holds_bytes(object, "\x56\x34\x12\x80", 4)); /* the line, marked as a statement */
}

static void the_options_of_llc_are_there(Fixture *fixture)
{
    (void)fixture;
    const size_t plain = size_of_object(2, false, false);
    assert_int_equal(ehc_module_target(module), EHC_TARGET_X86);
    assert_int_equal(size_of_object(1, false, false), plain);
    assert_int_equal(size_of_object(3, false, false), plain);
    assert_true(size_of_object(2, true, false) > plain);
    assert_true(size_of_object(2, false, true) > plain);
    assert_int_equal(size_of_object(4, false, false), 0);
    assert_refused("from 0 to 3");
    assert_int_equal(ehc_triple_target("x86_64-pc-windows-msvc19.33.0"), EHC_TARGET_X64);
    assert_int_equal(ehc_triple_target(NULL), EHC_TARGET_OTHER);
    assert_null(ehc_module_create(context, ehc_triple_target("x86_64-pc-linux-gnu")));
    assert_contains(message, "x86_64-pc-windows-msvc and");
}

static bool object_has(ehc_output object, const char *name)
{
    for (size_t at = 0; at + strlen(name) <= object.size; at++)
        if (memcmp(object.bytes + at, name, strlen(name)) == 0)
            return true;
    return false;
}

/* The object of a function that has an array, and calls through a pointer. */
static ehc_output compile_guarded(const char *attribute, uint32_t guard, unsigned call_flags)
{
    start(EHC_TARGET_X64);
    ehc_module_set_flag(module, "cfguard", guard);
    ehc_function_set_attribute(module, ehc_global_find(module, "main"), attribute, NULL);
    const ehc_value array = ehc_build_local(builder, ehc_type_array(module, I32, 9));
    const ehc_value callee = ehc_build_load(builder, ehc_type_pointer(), array, true);
    ehc_build_return(builder,
                     ehc_build_call(builder, &(ehc_call){.pointer = callee,
                                                         .signature = taking_integer(true),
                                                         .arguments = (ehc_value[]){INT(1), array},
                                                         .count = 2,
                                                         .flags = call_flags}));
    const ehc_output object = ehc_module_compile(module, NULL);
    assert_string_equal(message, "");
    return object;
}

static void attributes_and_flags_change_the_code(Fixture *fixture)
{
    (void)fixture;
    assert_true(object_has(compile_guarded("sspstrong", 0, 0), "__security_cookie"));
    assert_false(object_has(compile_guarded("no-trapping-math", 0, 0), "__security_cookie"));
    assert_true(object_has(compile_guarded("ssp", 2, 0), "__guard_dispatch_icall_fptr"));
    assert_false(
        object_has(compile_guarded("ssp", 2, EHC_UNGUARDED), "__guard_dispatch_icall_fptr"));
}

static void a_later_attribute_replaces_an_earlier_one(Fixture *fixture)
{
    (void)fixture;
    start(EHC_TARGET_X86);
    const ehc_global function = ehc_global_find(module, "main");
    ehc_function_set_attribute(module, function, "frame-pointer", "all");
    ehc_function_set_attribute(module, function, "alignstack", "16");
    ehc_function_set_attribute(module, function, "alignstack", "64");
    ehc_function_set_attribute(module, function, "frame-pointer", "none");
    ehc_build_return(builder, INT(4));
    assert_contains((const char *)ehc_module_print(module).bytes, "@main() alignstack(64) {");
    assert_runs_and_compiles(4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(atomics_compute),
                                       TEST(tail_calls_and_linkage),
                                       TEST(structs_are_passed_by_value),
                                       TEST(a_parsed_struct_keeps_its_name),
                                       TEST(addresses_keep_their_place_in_a_variable),
                                       TEST(a_phi_takes_many_edges),
                                       TEST(webassembly_is_what_the_command_writes),
                                       TEST(vectors_compute),
                                       TEST(a_vector_of_offsets_gives_pointers),
                                       TEST(wide_integers_compute),
                                       TEST(positions_reach_codeview),
                                       TEST(the_options_of_llc_are_there),
                                       TEST(attributes_and_flags_change_the_code),
                                       TEST(a_later_attribute_replaces_an_earlier_one)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
