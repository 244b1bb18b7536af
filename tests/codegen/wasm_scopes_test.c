/* The steps from a graph to nested WebAssembly scopes, each on a small graph. */
#include "codegen/wasm/flow.h"
#include "tests/harness/harness.h"

enum { A = ENTRY_NODE, B, C, D, E, F };

/* A letter for each node: c is code, and l and a are landings for `catch` and `catch_all`. */
static Flow graph(Fixture *fixture, const char *kinds)
{
    Flow flow = {.arena = &fixture->arena};
    for (const char *kind = kinds; *kind; kind++) {
        const NodeId id =
            ehc_wasm_add_node(&flow, *kind == 'c' ? NODE_CODE : NODE_LANDING, NO_NODE);
        node_at(&flow, id)->takes_all = *kind == 'a';
    }
    return flow;
}

static void put(Flow *flow, uint32_t node, WasmOperation operation, uint32_t operand)
{
    append(flow->arena, &node_at(flow, (NodeId)node)->code, operation, operand);
}

static void call_then_go(Flow *flow, uint32_t node, uint32_t unwind, uint32_t next)
{
    node_at(flow, (NodeId)node)->may_throw = true;
    node_at(flow, (NodeId)node)->unwind = (NodeId)unwind;
    put(flow, node, W_CALL, node);
    put(flow, node, next ? W_BR : W_RETURN, next);
}

static WasmCode marked(Flow *flow)
{
    assert_true(ehc_wasm_find_loops(flow));
    ehc_wasm_order_nodes(flow);
    return ehc_wasm_mend_mismatches(flow, ehc_wasm_place_markers(flow));
}

static WasmCode finished(Flow *flow, WasmType result)
{
    WasmCode code = marked(flow);
    ehc_wasm_drop_needless(flow, &code);
    ehc_wasm_type_last_scopes(flow, code, result);
    ehc_wasm_number_depths(flow, code);
    return code;
}

/* A call is spelled as the letter of its node, and a scope with a result has a star. */
static void assert_code(Fixture *fixture, WasmCode code, const char *expected)
{
    Buffer text = {.arena = &fixture->arena};
    FOR_EACH (const WasmInstruction, instruction, &code) {
        const WasmOperationInfo *info = &ehc_wasm_operations[instruction->operation];
        if (instruction->operation == W_CALL)
            ehc_put_format(&text, " %c", 'A' + (int)instruction->operand - A);
        else if (instruction->operation != W_LOCAL_SET)
            ehc_put_format(&text, " %s", info->name);
        if (info->immediate == TAKES_LABEL)
            ehc_put_format(&text, ":%d", (int)instruction->operand);
        if (info->immediate == TAKES_RESULT && instruction->type != WASM_VOID)
            put_byte(&text, '*');
    }
    assert_string_equal(ehc_buffer_string(&text) + 1, expected);
}

static void each_node_gets_a_block_that_is_dropped_if_needless(Fixture *fixture)
{
    Flow flow = graph(fixture, "ccc");
    put(&flow, A, W_BR_IF, B);
    put(&flow, A, W_BR, C);
    call_then_go(&flow, B, 0, C);
    call_then_go(&flow, C, 0, 0);
    WasmCode code = marked(&flow);
    assert_code(fixture, code, "block block br_if:2 br:3 end B br:3 end C return");
    ehc_wasm_drop_needless(&flow, &code);
    assert_code(fixture, code, "block eqz br_if:3 B end C return");
    ehc_wasm_number_depths(&flow, code);
    assert_code(fixture, code, "block eqz br_if:0 B end C return");
}

static void an_exit_comes_after_its_loop(Fixture *fixture)
{
    Flow flow = graph(fixture, "cccc");
    put(&flow, A, W_BR, B);
    put(&flow, B, W_BR_IF, C);
    put(&flow, B, W_BR, D);
    call_then_go(&flow, C, 0, 0);
    call_then_go(&flow, D, 0, B);
    assert_code(fixture, finished(&flow, WASM_VOID), "block loop br_if:1 D br:0 end end C return");
}

static void an_irreducible_loop_gets_one_header(Fixture *fixture)
{
    Flow flow = graph(fixture, "ccc");
    put(&flow, A, W_BR_IF, B);
    put(&flow, A, W_BR, C);
    call_then_go(&flow, B, 0, C);
    call_then_go(&flow, C, 0, B);
    assert_code(fixture, finished(&flow, WASM_VOID),
                "block block eqz br_if:0 const br:1 end const end "
                "loop block block local.get br_table :0 :1 end B const br:1 end C const br:0 end");
}

static void a_call_in_the_wrong_try_delegates(Fixture *fixture)
{
    Flow flow = graph(fixture, "cccaa");
    call_then_go(&flow, A, E, B);
    call_then_go(&flow, B, D, C);
    call_then_go(&flow, C, 0, 0);
    put(&flow, D, W_RETURN, 0);
    put(&flow, E, W_RETURN, 0);
    assert_code(fixture, finished(&flow, WASM_VOID),
                "try A try B try C return delegate:2 catch_all return end catch_all return end");
}

static void a_catch_in_the_wrong_try_delegates(Fixture *fixture)
{
    Flow flow = graph(fixture, "ccla");
    call_then_go(&flow, A, D, B);
    call_then_go(&flow, B, C, 0);
    put(&flow, C, W_RETURN, 0);
    put(&flow, D, W_RETURN, 0);
    assert_code(fixture, finished(&flow, WASM_VOID),
                "try A try try B return catch return end delegate:1 catch_all return end");
}

static void only_the_last_scopes_have_a_result(Fixture *fixture)
{
    Flow flow = graph(fixture, "cacc");
    call_then_go(&flow, A, B, C);
    put(&flow, B, W_BR, C);
    put(&flow, C, W_BR, D);
    call_then_go(&flow, D, 0, D);
    assert_code(fixture, finished(&flow, WASM_I32), "try A catch_all end loop* D br:0 end");
}

static void a_handler_holds_its_own_code_alone(Fixture *fixture)
{
    Flow flow = graph(fixture, "cacccc");
    call_then_go(&flow, A, B, F);
    put(&flow, B, W_BR, C);
    put(&flow, C, W_BR_IF, E);
    put(&flow, C, W_BR, D);
    put(&flow, D, W_RETHROW, B);
    node_at(&flow, (NodeId)C)->handler = node_at(&flow, (NodeId)D)->handler = (NodeId)B;
    put(&flow, F, W_RETURN, 0);
    call_then_go(&flow, E, 0, F);
    assert_code(fixture, finished(&flow, WASM_VOID),
                "block block try A br:2 catch_all br_if:1 rethrow:0 end end E end return");
}

/* B is the cleanup and C its code, D the catch that follows, and E its code. F throws again. */
static void a_cleanup_that_heads_a_loop_is_copied_whole(Fixture *fixture)
{
    Flow flow = graph(fixture, "caclcc");
    call_then_go(&flow, A, B, 0);
    put(&flow, B, W_BR, C);
    put(&flow, C, W_CALL, C);
    put(&flow, C, W_RETHROW, B);
    node_at(&flow, (NodeId)C)->handler = (NodeId)B;
    node_at(&flow, (NodeId)C)->may_throw = true;
    node_at(&flow, (NodeId)B)->unwind = node_at(&flow, (NodeId)C)->unwind = (NodeId)D;
    put(&flow, D, W_BR, E);
    put(&flow, E, W_BR, F);
    call_then_go(&flow, F, B, 0);
    assert_code(fixture, finished(&flow, WASM_VOID),
                "try try A return catch_all C rethrow:0 end catch end "
                "loop try try F return catch_all C rethrow:0 end catch br:1 end end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_node_gets_a_block_that_is_dropped_if_needless),
        TEST(an_exit_comes_after_its_loop),
        TEST(an_irreducible_loop_gets_one_header),
        TEST(a_call_in_the_wrong_try_delegates),
        TEST(a_catch_in_the_wrong_try_delegates),
        TEST(only_the_last_scopes_have_a_result),
        TEST(a_handler_holds_its_own_code_alone),
        TEST(a_cleanup_that_heads_a_loop_is_copied_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
