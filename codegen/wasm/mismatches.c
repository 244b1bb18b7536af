/* Mending unwind mismatches.
 *
 * An exception goes to the innermost `try` whose body it is in, and the nesting may make that the
 * wrong one in two ways. A call can be inside a `try` that is not its destination. And what a
 * `catch` does not take goes on to the `try` around it, which need not be the next pad. `delegate`
 * sends all that leaves a range to a `try` further out, or to the caller.
 *
 *   before                            after
 *   try outer                         try outer
 *     try inner                         try inner
 *       call f    ; to inner              call f
 *       call g    ; to outer              try; call g; delegate outer
 *     catch ... end                     catch ... end
 *   catch ... end                     catch ... end */
#include "codegen/wasm/flow.h"

typedef struct {
    NodeId outside;  /* where exceptions go from just outside it */
    NodeId around;   /* where they go from its handler: `outside`, unless it is wrapped */
    bool is_wrapped; /* in a try that delegates to `around` */
} Scope;

typedef struct {
    const Flow *flow;
    WasmCode code;
    VECTOR(Scope) scopes;
    NodeId destination; /* where an exception would go from here */
} Mender;

static void open_scope(Mender *mender, NodeId wanted)
{
    const Scope scope = {mender->destination, wanted, wanted != mender->destination};
    PUSH(mender->flow->arena, &mender->scopes, scope);
    if (scope.is_wrapped)
        append(mender->flow->arena, &mender->code, W_TRY, NO_NODE);
    mender->destination = wanted;
}

static void close_scope(Mender *mender)
{
    if (mender->scopes.count == 0)
        return;
    const Scope scope = POP(&mender->scopes);
    if (scope.is_wrapped)
        append(mender->flow->arena, &mender->code, W_DELEGATE, (uint64_t)scope.around);
    mender->destination = scope.outside;
}

static void mend(Mender *mender, WasmInstruction instruction)
{
    const WasmOperation operation = instruction.operation;
    const NodeId label = (NodeId)instruction.operand;
    if (operation == W_RANGE)
        open_scope(mender, label);
    else if (operation == W_TRY && !node_at(mender->flow, label)->takes_all)
        open_scope(mender, node_at(mender->flow, label)->unwind);
    else if (opens_scope(operation))
        open_scope(mender, mender->destination);

    if (operation != W_RANGE && operation != W_RANGE_END)
        PUSH(mender->flow->arena, &mender->code, instruction);

    if (operation == W_TRY)
        mender->destination = label;
    else if (starts_handler(operation) && mender->scopes.count > 0)
        mender->destination = LAST(&mender->scopes).around;
    else if (operation == W_END || operation == W_RANGE_END)
        close_scope(mender);
}

WasmCode ehc_wasm_mend_mismatches(const Flow *flow, WasmCode code)
{
    Mender mender = {.flow = flow};
    FOR_EACH (const WasmInstruction, instruction, &code)
        mend(&mender, *instruction);
    return mender.code;
}
