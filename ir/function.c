/* Questions about a function and its values. */
#include "ir/function.h"

#include "ir/edit.h"

Function *ehc_define_function(Module *module, GlobalId global, Arena *arena)
{
    Function *function = NEW(arena, Function);
    *function = (Function){.module = module, .arena = arena, .global = global};
    global_at(module, global)->function.body = function;
    ehc_start_body(function);
    return function;
}

void ehc_fit_body(Function *function)
{
    const Function old = *function;
    function->values.count = function->values.capacity = 0;
    function->blocks.count = function->blocks.capacity = 0;
    RESERVE(old.arena, &function->values, old.values.count + old.values.count / 16);
    RESERVE(old.arena, &function->blocks, old.blocks.count + old.blocks.count / 8);
    function->values.count = old.values.count;
    function->blocks.count = old.blocks.count;
    memcpy(function->values.items, old.values.items, old.values.count * sizeof(Value));
    memcpy(function->blocks.items, old.blocks.items, old.blocks.count * sizeof(Block));
}

Function *ehc_next_body(const Module *module, GlobalId after)
{
    while (++after < module->globals.count)
        if (global_body(module, after))
            return global_body(module, after);
    return NULL;
}

const Function *ehc_other_body(const Module *module, GlobalId global)
{
    const Function *body = global_body(module, global);
    if (body && !body->arena)
        ehc_abandon(module->context);
    return body;
}

Personality ehc_personality(const Function *function)
{
    static const struct {
        const char *name;
        Personality personality;
    } known[] = {{"__CxxFrameHandler3", PERSONALITY_CXX},
                 {"__CxxFrameHandler4", PERSONALITY_CXX}, /* the same model, in another encoding */
                 {"__C_specific_handler", PERSONALITY_SEH_X64},
                 {"_except_handler3", PERSONALITY_SEH_HANDLER3},
                 {"_except_handler4", PERSONALITY_SEH_HANDLER4}};
    if (function->personality == NO_GLOBAL)
        return PERSONALITY_NONE;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strcmp(global_name(function->module, function->personality), known[i].name) == 0)
            return known[i].personality;
    return PERSONALITY_FOREIGN;
}

void ehc_notice_outlining(Function *function)
{
    if (function->form != EH_LANDING_PADS)
        return;
    FOR_EACH (const Value, value, &function->values)
        if (value->opcode == OP_INDIRECTBR &&
            ehc_called_intrinsic(function, value_at(function, value->operands[0])) ==
                INTRINSIC_ACTIONS)
            function->form = EH_ACTIONS;
}

bool ehc_is_underaligned(const Function *function, const Value *access)
{
    const ValueId moved =
        access->operands[access->opcode == OP_STORE ? 0 : access->operand_count - 1];
    const TypeId type = access->opcode == OP_LOAD ? access->type : type_of(function, moved);
    return alignment_of(access) < stored_size(function->module, type);
}

bool ehc_has_pads(const Function *function)
{
    FOR_EACH_BLOCK (block, function)
        if (ehc_pad_of(function, block) != NO_VALUE)
            return true;
    return false;
}

ValueId ehc_first_non_phi(const Function *function, BlockId block)
{
    ValueId id = block_at(function, block)->first;
    while (opcode_of(function, id) == OP_PHI)
        id = value_at(function, id)->next;
    return id;
}

ValueId ehc_pad_of(const Function *function, BlockId block)
{
    const ValueId first = ehc_first_non_phi(function, block);
    return opcode_has(opcode_of(function, first), IS_PAD) ? first : NO_VALUE;
}

BlockId ehc_unwind_target(const Function *function, const Value *terminator)
{
    if (terminator->target_count == 0)
        return NO_BLOCK;
    const BlockId last = targets_of(terminator)[terminator->target_count - 1];
    if (terminator->opcode == OP_CATCHSWITCH)
        return opcode_of(function, ehc_pad_of(function, last)) == OP_CATCHPAD ? NO_BLOCK : last;
    const bool unwinds = terminator->opcode == OP_INVOKE || terminator->opcode == OP_CLEANUPRET ||
                         opcode_has((Opcode)terminator->opcode, IS_PAD);
    return unwinds ? last : NO_BLOCK;
}

GlobalId ehc_global_of(const Function *function, ValueId value)
{
    const Value *found = value_at(function, value);
    return found->opcode == OP_ADDRESS && found->address.offset == 0 ? found->address.global
                                                                     : NO_GLOBAL;
}

static const Global *known_callee(const Function *function, const Value *call)
{
    const GlobalId callee = ehc_global_of(function, call->operands[CALL_CALLEE]);
    const Global *global = global_at(function->module, callee);
    return global->kind == GLOBAL_FUNCTION ? global : NULL;
}

unsigned ehc_call_attributes(const Function *function, const Value *call)
{
    const unsigned all = ATTRIBUTE_NOUNWIND | ATTRIBUTE_NORETURN | ATTRIBUTE_RETURNS_TWICE;
    const Global *callee = known_callee(function, call);
    return (call->flags & all) | (callee ? callee->function.attributes : 0U);
}

Intrinsic ehc_called_intrinsic(const Function *function, const Value *value)
{
    const Global *callee = is_call(value) ? known_callee(function, value) : NULL;
    return callee ? callee->function.intrinsic : NOT_INTRINSIC;
}

bool ehc_same_value(const Function *function, ValueId left, ValueId right)
{
    const Value *one = value_at(function, left);
    const Value *other = value_at(function, right);
    if (left == right)
        return true;
    if (!is_constant(function, left) || one->opcode != other->opcode || one->type != other->type ||
        one->operand_count != other->operand_count)
        return false;
    if (one->opcode == OP_WIDE_INTEGER)
        return !memcmp(one->words, other->words, count_integer_words(one->type) * sizeof(uint64_t));
    for (uint32_t i = 0; i < one->operand_count; i++)
        if (!ehc_same_value(function, one->operands[i], other->operands[i]))
            return false;
    return one->bits == other->bits;
}

uint64_t ehc_alloca_size(const Function *function, const Value *alloca)
{
    const Value *count = value_at(function, alloca->operands[0]);
    const uint64_t elements = zero_extend(count->bits, (uint32_t)count->type);
    return MIN(elements, UINT32_MAX) * type_at(function->module, alloca->allocated)->size;
}

bool ehc_is_static_alloca(const Function *function, const Value *value)
{
    return value->opcode == OP_ALLOCA && value->block == ENTRY_BLOCK &&
           !(value->flags & FLAG_INALLOCA) && opcode_of(function, value->operands[0]) == OP_INTEGER;
}
