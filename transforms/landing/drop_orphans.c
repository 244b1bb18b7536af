/* Dropping the handlers that no list of actions names any more.
 *
 * A pad can become unreachable after it has been outlined, and its handlers are then left over. One
 * that has pads of its own would pass for a parent, though its locals are in another's frame. */
#include "transforms/landing/landing.h"

typedef struct {
    Module *module;
    bool *changed;       /* by global */
    int32_t *references; /* by global: how many others name it */
    GlobalList pending;
} Census;

/* A label keeps its function alive. */
static void count_reference(Census *census, GlobalId id, int32_t change)
{
    const Global *global = global_at(census->module, id);
    census->references[global->kind == GLOBAL_LABEL ? global->label.function : id] += change;
}

/* A catch returns a label of its owner, which is no reason to keep that owner. */
static bool returns_a_label(const Function *function, const Value *value)
{
    if (value->opcode != OP_RET || value->operand_count == 0)
        return false;
    const Global *result = global_at(function->module, ehc_global_of(function, value->operands[0]));
    return result->kind == GLOBAL_LABEL && result->label.function != function->global;
}

static void count_code(Census *census, const Function *function, int32_t change)
{
    count_reference(census, function->personality, change);
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (id, function, block) {
            const Value *value = value_at(function, id);
            for (uint32_t i = 0; i < value->operand_count && !returns_a_label(function, value); i++)
                count_reference(census, ehc_global_of(function, value->operands[i]), change);
        }
}

static void count_global(Census *census, GlobalId id)
{
    const Global *global = global_at(census->module, id);
    if (is_comdat_key(census->module, global))
        count_reference(census, id, 1); /* the rest of a comdat needs its key */
    if (global->kind == GLOBAL_ALIAS)
        count_reference(census, global->alias.target.global, 1);
    else if (global->kind == GLOBAL_FUNCTION && global->function.body)
        count_code(census, global->function.body, 1);
    else if (global->kind == GLOBAL_VARIABLE)
        FOR_EACH (const DataPointer, pointer, &global->variable.pointers)
            count_reference(census, pointer->target, 1);
}

/* It starts by asking for its caller's frame, which WebAssembly could not compile. */
static bool is_x86_cleanup(const Function *function)
{
    const Value *first = value_at(function, block_at(function, ENTRY_BLOCK)->first);
    return signature_of(function)->result.type == TYPE_VOID &&
           ehc_called_intrinsic(function, first) == INTRINSIC_FRAME_ADDRESS;
}

static bool may_be_a_handler(const Function *function)
{
    if (signature_of(function)->result.type != TYPE_POINTER)
        return function->form == EH_ACTIONS /* a cleanup that holds a try */ ||
               is_x86_cleanup(function);
    FOR_EACH_BLOCK (block, function)
        if (returns_a_label(function, terminator_of(function, block)))
            return true;
    return function->form == EH_ACTIONS;
}

void ehc_drop_definition(Module *module, GlobalId id)
{
    Global *global = global_at(module, id);
    global->linkage = LINKAGE_EXTERNAL;
    global->comdat = NO_COMDAT;
    global->section = NO_NAME;
    if (global->kind == GLOBAL_FUNCTION)
        global->function.body = NULL;
    else
        global->variable = (Variable){.type = global->variable.type};
}

static void drop_if_unused(Census *census, GlobalId id)
{
    const Function *body = global_body(census->module, id);
    if (!body || census->references[id] > 0 ||
        global_at(census->module, id)->linkage != LINKAGE_INTERNAL)
        return;
    count_code(census, body, -1);
    FOR_EACH_BLOCK (block, body) {
        const ActionList actions = ehc_read_entries(body, ehc_actions_call(body, block));
        FOR_EACH (const Action, action, &actions)
            PUSH(scratch_of(body), &census->pending, action->handler);
    }
    ehc_drop_definition(census->module, id);
    census->changed[id] = true;
}

static void count_all(Census *census)
{
    Module *module = census->module;
    census->references = NEW_ARRAY(&module->context->scratch, int32_t, module->globals.count);
    FOR_EACH_GLOBAL (id, module)
        count_global(census, id);
}

void ehc_drop_orphans(Module *module, bool *changed)
{
    Arena *scratch = &module->context->scratch;
    Census census = {.module = module};
    census.changed = changed;
    FOR_EACH_BODY (body, module)
        if (global_at(module, body->global)->linkage == LINKAGE_INTERNAL && may_be_a_handler(body))
            PUSH(scratch, &census.pending, body->global);
    if (census.pending.count == 0)
        return;
    count_all(&census);
    for (uint32_t i = 0; i < census.pending.count; i++)
        drop_if_unused(&census, census.pending.items[i]);
}

void ehc_refuse_uses_of_handlers(Module *module, const bool *is_adopted, uint32_t count)
{
    Census census = {.module = module};
    count_all(&census);
    for (GlobalId id = NO_GLOBAL + 1; id < count; id++)
        if (is_adopted[id] && census.references[id] > 0)
            ehc_fail(module->context, global_at(module, id)->location,
                     "@%s becomes part of its parent, so only a list of actions may name it",
                     global_name(module, id));
}
