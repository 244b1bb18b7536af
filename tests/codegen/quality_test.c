/* What the code looks like at -O2, in a hot loop and in places where it can be short. */
#include "inspect/listing/listing.h"
#include "tests/harness/harness.h"

/* Brackets mark a use of the frame. */
static const char *mnemonics(Fixture *fixture, const ListedInstruction *line,
                             const ListedInstruction *last)
{
    Buffer words = {.arena = &fixture->arena};
    for (; line <= last; line++)
        ehc_put_format(&words, "%.*s%s ", (int)strcspn(line->text, " "), line->text,
                       line->slot ? "[]" : "");
    return ehc_buffer_string(&words);
}

static const ListedFunction *list_first(Fixture *fixture, Target target, const char *ir)
{
    Module *module = parse_unverified(fixture, source_of(fixture, ir), target);
    return ehc_list_module(module, (CompileOptions){.level = LEVEL_O2}, false, &fixture->arena)
        ->functions.items;
}

static const char *code_of(Fixture *fixture, Target target, const char *ir)
{
    const ListedFunction *listed = list_first(fixture, target, ir);
    return mnemonics(fixture, listed->instructions.items, &LAST(&listed->instructions));
}

static int count_in(const char *code, const char *mnemonic)
{
    int count = 0;
    for (; (code = strstr(code, mnemonic)) != NULL; code++)
        count++;
    return count;
}

/* The mnemonics from the first label that a jump goes back to, up to that jump. */
static const char *loop_of(Fixture *fixture, Target target, const char *ir)
{
    const ListedFunction *listed = list_first(fixture, target, ir);
    const ListedInstruction *first = listed->instructions.items;
    FOR_EACH (const ListedInstruction, jump, &listed->instructions)
        for (const ListedInstruction *head = first; jump->text[0] == 'j' && head < jump; head++)
            if (head->label && strcmp(head->label, strchr(jump->text, ' ') + 1) == 0)
                return mnemonics(fixture, head, jump);
    fail_test("there is no loop");
}

static const char *summing_loop(Fixture *fixture, const char *call, const char *handler)
{
    return format_string(fixture,
                         "declare i32 @__CxxFrameHandler3(...)\n"
                         "declare i32 @work(i32)\n"
                         "define i32 @f(i32 %%n) personality ptr @__CxxFrameHandler3 {\n"
                         "entry:\n  br label %%loop\n"
                         "loop:\n"
                         "  %%i = phi i32 [0, %%entry], [%%next, %%loop.end]\n"
                         "  %%sum = phi i32 [0, %%entry], [%%more, %%loop.end]\n"
                         "  %%part = %s\n"
                         "loop.end:\n"
                         "  %%more = add i32 %%sum, %%part\n"
                         "  %%next = add i32 %%i, 1\n"
                         "  %%goes.on = icmp ne i32 %%next, %%n\n"
                         "  br i1 %%goes.on, label %%loop, label %%done\n"
                         "done:\n  ret i32 %%more\n%s}\n",
                         call, handler);
}

static const char *loop_in_try(Fixture *fixture, const char *result)
{
    return loop_of(
        fixture, TARGET_X64,
        summing_loop(
            fixture, "invoke i32 @work(i32 %i) to label %loop.end unwind label %try",
            format_string(fixture,
                          "try:\n  %%s = catchswitch within none [label %%catch] unwind to caller\n"
                          "catch:\n  %%p = catchpad within %%s [ptr null, i32 64, ptr null]\n"
                          "  catchret from %%p to label %%caught\n"
                          "caught:\n  ret i32 %s\n",
                          result)));
}

static void a_try_costs_only_the_stores_that_its_handler_needs(Fixture *fixture)
{
    const char *plain = summing_loop(fixture, "call i32 @work(i32 %i)\n  br label %loop.end", "");
    assert_string_equal(loop_of(fixture, TARGET_X64, plain), "mov call add inc cmp jne ");
    assert_string_equal(loop_in_try(fixture, "-1"), "mov call add inc cmp jne ");
    assert_string_equal(loop_in_try(fixture, "%sum"), "mov[] mov call add inc cmp jne ");
}

static void copies_on_a_back_edge_need_no_second_jump(Fixture *fixture)
{
    const char *ir = "define i32 @f(i32 %n) {\n"
                     "entry:\n  br label %loop\n"
                     "loop:\n"
                     "  %i = phi i32 [1, %entry], [%next, %loop]\n"
                     "  %next = mul i32 %i, 7\n"
                     "  %goes.on = icmp ult i32 %i, %n\n"
                     "  br i1 %goes.on, label %loop, label %done\n"
                     "done:\n  ret i32 %next\n}\n";
    assert_string_equal(loop_of(fixture, TARGET_X64, ir), "imul cmp mov jb ");
}

static void arithmetic_sets_the_flags_for_its_own_test(Fixture *fixture)
{
    const char *ir = "define void @f(ptr %first, i32 %n) {\n"
                     "entry:\n  br label %loop\n"
                     "loop:\n"
                     "  %p = phi ptr [%first, %entry], [%next, %loop]\n"
                     "  %left = phi i32 [%n, %entry], [%fewer, %loop]\n"
                     "  %next = getelementptr i8, ptr %p, i32 4\n"
                     "  store i32 0, ptr %next\n"
                     "  %fewer = add i32 %left, -1\n"
                     "  %goes.on = icmp ne i32 %fewer, 0\n"
                     "  br i1 %goes.on, label %loop, label %done\n"
                     "done:\n  ret void\n}\n";
    assert_string_equal(loop_of(fixture, TARGET_X86, ir), "mov add dec jne ");
}

/* On x86 a call clobbers every register for floats. */
static void a_value_that_crosses_a_call_has_a_register_in_the_loop(Fixture *fixture)
{
    const char *ir = "declare void @work(ptr)\n"
                     "define void @f(ptr %first, double %step, ptr %end) {\n"
                     "entry:\n"
                     "  call void @work(ptr %first)\n  call void @work(ptr %end)\n"
                     "  call void @work(ptr %first)\n  call void @work(ptr %end)\n"
                     "  br label %loop\n"
                     "loop:\n"
                     "  %p = phi ptr [%first, %entry], [%next, %loop]\n"
                     "  store double %step, ptr %p\n"
                     "  %next = getelementptr i8, ptr %p, i32 8\n"
                     "  %goes.on = icmp ne ptr %next, %end\n"
                     "  br i1 %goes.on, label %loop, label %done\n"
                     "done:\n  ret void\n}\n";
    assert_string_equal(loop_of(fixture, TARGET_X86, ir), "movsd add cmp jne ");
}

static const char *switch_of(Fixture *fixture, const char *cases)
{
    return code_of(fixture, TARGET_X64,
                   format_string(fixture,
                                 "define i32 @f(i64 %%n) {\n"
                                 "entry:\n  switch i64 %%n, label %%no [%s]\n"
                                 "no:\n  ret i32 0\n"
                                 "yes:\n  ret i32 1\n}\n",
                                 cases));
}

static void cases_with_one_target_need_no_table(Fixture *fixture)
{
    assert_string_equal(switch_of(fixture, "i64 0, label %yes i64 1, label %yes i64 2, label %yes "
                                           "i64 3, label %yes i64 4, label %yes"),
                        "cmp jbe xor ret mov ret ");
    assert_string_equal(switch_of(fixture,
                                  "i64 9, label %yes i64 13, label %yes i64 20, label %yes "
                                  "i64 24, label %yes i64 31, label %yes"),
                        "cmp ja mov bt jb xor ret mov ret ");
}

static void calls_share_their_last_pushes(Fixture *fixture)
{
    const char *ir = "declare void @fail(i32, i32, i32)\n"
                     "define void @f(i8 inreg %which) {\n"
                     "entry:\n  switch i8 %which, label %fine [i8 1, label %one i8 5, label %two]\n"
                     "one:\n  call void @fail(i32 7, i32 8, i32 1)\n  unreachable\n"
                     "two:\n  call void @fail(i32 7, i32 8, i32 2)\n  unreachable\n"
                     "fine:\n  ret void\n}\n";
    assert_string_equal(code_of(fixture, TARGET_X86, ir),
                        "movzx cmp je cmp je ret push push push call int3 push jmp ");
}

static const char *distances(Fixture *fixture, const char *use)
{
    return code_of(
        fixture, TARGET_X64,
        format_string(fixture,
                      "define i32 @f(ptr %%p, ptr %%q) {\n"
                      "  %%a = load <4 x i8>, ptr %%p\n"
                      "  %%b = load <4 x i8>, ptr %%q\n"
                      "  %%x = zext <4 x i8> %%a to <4 x i32>\n"
                      "  %%y = zext <4 x i8> %%b to <4 x i32>\n"
                      "  %%less = sub <4 x i32> %%x, %%y\n"
                      "  %%d = call <4 x i32> @llvm.abs.v4i32(<4 x i32> %%less, i1 1)\n"
                      "  %%twice = add <4 x i32> %%d, %%d\n%s"
                      "  %%sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %%twice)\n"
                      "  ret i32 %%sum\n}\n"
                      "declare <4 x i32> @llvm.abs.v4i32(<4 x i32>, i1)\n"
                      "declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)\n",
                      use));
}

static void distances_are_summed_at_once_unless_a_lane_is_wanted(Fixture *fixture)
{
    assert_int_equal(count_in(distances(fixture, ""), "psadbw"), 1);
    assert_int_equal(count_in(distances(fixture, "  store <4 x i32> %twice, ptr %p\n"), "psadbw"),
                     0);
}

static void half_of_a_wide_value_costs_only_that_half(Fixture *fixture)
{
    const char *ir = "define i32 @f(i32 %n) {\n"
                     "  %wide = zext i32 %n to i64\n"
                     "  %raised = shl i64 %wide, 3\n"
                     "  %low = trunc i64 %raised to i32\n"
                     "  ret i32 %low\n}\n";
    assert_string_equal(code_of(fixture, TARGET_X86, ir), "mov[] shl ret ");
}

static void a_quotient_and_its_remainder_take_one_division(Fixture *fixture)
{
    const char *ir = "define i32 @f(i32 %a, i32 %b) {\n"
                     "  %remainder = srem i32 %a, %b\n"
                     "  %quotient = sdiv i32 %a, %b\n"
                     "  %both = xor i32 %quotient, %remainder\n"
                     "  ret i32 %both\n}\n";
    assert_int_equal(count_in(code_of(fixture, TARGET_X64, ir), "idiv"), 1);
}

static void packing_does_the_clamping(Fixture *fixture)
{
    const char *ir =
        "define void @f(ptr %p) {\n"
        "  %a = load <8 x i16>, ptr %p\n"
        "  %b = call <8 x i16> @llvm.smax.v8i16(<8 x i16> %a, <8 x i16> splat (i16 0))\n"
        "  %c = call <8 x i16> @llvm.umin.v8i16(<8 x i16> %b, <8 x i16> splat (i16 255))\n"
        "  %d = trunc <8 x i16> %c to <8 x i8>\n"
        "  store <8 x i8> %d, ptr %p\n"
        "  ret void\n}\n"
        "declare <8 x i16> @llvm.smax.v8i16(<8 x i16>, <8 x i16>)\n"
        "declare <8 x i16> @llvm.umin.v8i16(<8 x i16>, <8 x i16>)\n";
    assert_string_equal(code_of(fixture, TARGET_X64, ir), "movups packuswb movsd ret ");
}

static void halves_are_multiplied_by_one_instruction(Fixture *fixture)
{
    const char *ir = "define void @f(ptr %p) {\n"
                     "  %a = load <4 x i32>, ptr %p\n"
                     "  %b = and <4 x i32> %a, <i32 -1, i32 0, i32 -1, i32 0>\n"
                     "  %c = bitcast <4 x i32> %b to <2 x i64>\n"
                     "  %d = mul <2 x i64> %c, %c\n"
                     "  %e = extractelement <2 x i64> %d, i32 0\n"
                     "  store i64 %e, ptr %p\n"
                     "  ret void\n}\n";
    assert_string_equal(code_of(fixture, TARGET_X64, ir), "movups pand pmuludq movsd ret ");
}

/* The second half is still read before the first is written, which may overlap it. */
static void a_wide_vector_is_computed_part_by_part(Fixture *fixture)
{
    const char *ir = "define void @f(ptr inreg %p, ptr inreg %q) {\n"
                     "  %a = load <8 x i32>, ptr %p\n"
                     "  %b = add <8 x i32> %a, %a\n"
                     "  %c = ashr <8 x i32> %b, splat (i32 3)\n"
                     "  store <8 x i32> %c, ptr %q\n"
                     "  ret void\n}\n";
    assert_string_equal(code_of(fixture, TARGET_X86, ir),
                        "movups paddd psrad movups movups paddd psrad movups ret ");
}

static void a_disjoint_or_is_part_of_an_address(Fixture *fixture)
{
    const char *ir = "define void @f(ptr %p, i64 %i) {\n"
                     "  %even = shl i64 %i, 1\n"
                     "  %odd = or disjoint i64 %even, 1\n"
                     "  %at = getelementptr i16, ptr %p, i64 %odd\n"
                     "  store i16 0, ptr %at\n"
                     "  ret void\n}\n";
    assert_string_equal(code_of(fixture, TARGET_X64, ir), "mov ret ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_try_costs_only_the_stores_that_its_handler_needs),
        TEST(cases_with_one_target_need_no_table),
        TEST(calls_share_their_last_pushes),
        TEST(distances_are_summed_at_once_unless_a_lane_is_wanted),
        TEST(a_quotient_and_its_remainder_take_one_division),
        TEST(packing_does_the_clamping),
        TEST(halves_are_multiplied_by_one_instruction),
        TEST(a_wide_vector_is_computed_part_by_part),
        TEST(a_disjoint_or_is_part_of_an_address),
        TEST(half_of_a_wide_value_costs_only_that_half),
        TEST(copies_on_a_back_edge_need_no_second_jump),
        TEST(arithmetic_sets_the_flags_for_its_own_test),
        TEST(a_value_that_crosses_a_call_has_a_register_in_the_loop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
