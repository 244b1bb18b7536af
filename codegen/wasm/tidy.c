/* The last steps on nested code: dropping what is needless, typing scopes, and numbering labels.
 *
 *   before                   after
 *   block b                  block
 *     block a                  ...; i32.eqz; br_if 0
 *       ...; br_if a; br b     call f
 *     end; call f; br b      end
 *   end
 *
 * The END of a block names its label. That of any other scope names NO_NODE. */
#include "codegen/wasm/flow.h"

/* Walking backwards, a stretch is a run of places with no work between them: control that is at
 * one might as well be at any other. The end of a try's body is in the stretch of its END. */
typedef struct {
    uint32_t current, count;
    uint32_t *at_ends; /* a stack: the stretch at the end of each scope that is open */
    uint32_t depth;
} Stretches;

enum { LAST_STRETCH = 1 };

static Stretches start_at_end(const Flow *flow, WasmCode code)
{
    return (Stretches){LAST_STRETCH, LAST_STRETCH, NEW_ARRAY(flow->arena, uint32_t, code.count), 0};
}

static void step_back(Stretches *stretches, WasmOperation operation)
{
    if (closes_scope(operation))
        stretches->at_ends[stretches->depth++] = stretches->current;
    else if (starts_handler(operation))
        stretches->current = stretches->at_ends[stretches->depth - 1];
    else
        stretches->current = ++stretches->count;
    if (opens_scope(operation))
        stretches->depth--;
}

/* What is kept is moved towards the end of the array, and the code then starts later. */
static void drop_needless_branches(const Flow *flow, WasmCode *code)
{
    uint32_t *stretch_of = NEW_ARRAY(flow->arena, uint32_t, flow->nodes.count);
    Stretches stretches = start_at_end(flow, *code);
    WasmInstruction *items = code->items;
    uint32_t kept = code->count;
    for (uint32_t i = code->count; i-- > 0;) {
        const bool is_jump = items[i].operation == W_BR;
        if (is_jump && stretch_of[items[i].operand] == stretches.current)
            continue;
        if (is_jump && i > 0 && items[i - 1].operation == W_BR_IF &&
            stretch_of[items[i - 1].operand] == stretches.current) {
            items[i].operation = W_BR_IF;
            items[i - 1] = (WasmInstruction){W_EQZ, WASM_I32, 0};
        }
        if (items[i].operation == W_END)
            stretch_of[items[i].operand] = stretches.current;
        step_back(&stretches, items[i].operation);
        items[--kept] = items[i];
    }
    *code = (WasmCode){items + kept, code->count - kept, code->count - kept};
}

static void drop_needless_blocks(const Flow *flow, WasmCode *code)
{
    bool *is_needed = NEW_ARRAY(flow->arena, bool, flow->nodes.count);
    is_needed[NO_NODE] = true;
    FOR_EACH (const WasmInstruction, instruction, code)
        if (is_branch(instruction->operation))
            is_needed[instruction->operand] = true;
    uint32_t kept = 0;
    FOR_EACH (const WasmInstruction, instruction, code)
        if ((instruction->operation != W_BLOCK && instruction->operation != W_END) ||
            is_needed[instruction->operand])
            code->items[kept++] = *instruction;
    code->count = kept;
}

void ehc_wasm_drop_needless(const Flow *flow, WasmCode *code)
{
    drop_needless_branches(flow, code);
    drop_needless_blocks(flow, code);
}

/* Control never leaves such a scope by its end, but a validator does not know that, and wants the
 * function's result there. */
void ehc_wasm_type_last_scopes(const Flow *flow, WasmCode code, WasmType result)
{
    Stretches stretches = start_at_end(flow, code);
    for (uint32_t i = code.count; i-- > 0;) {
        WasmInstruction *instruction = &code.items[i];
        step_back(&stretches, instruction->operation);
        if (opens_scope(instruction->operation) &&
            stretches.at_ends[stretches.depth] == LAST_STRETCH)
            instruction->type = result;
    }
}

/* The function's body is the outermost scope, and delegating to it reaches the caller. */
void ehc_wasm_number_depths(const Flow *flow, WasmCode code)
{
    uint32_t *level_of = NEW_ARRAY(flow->arena, uint32_t, flow->nodes.count);
    uint32_t level = 0;
    FOR_EACH (WasmInstruction, instruction, &code) {
        if (closes_scope(instruction->operation))
            level--;
        if (opens_scope(instruction->operation))
            level++;
        if (opens_scope(instruction->operation) && instruction->operand != NO_NODE)
            level_of[instruction->operand] = level;
        if (ehc_wasm_operations[instruction->operation].immediate == TAKES_LABEL)
            instruction->operand = level - level_of[instruction->operand];
    }
}
