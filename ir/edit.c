/* The basic changes to a function. */
#include "ir/edit.h"

_Static_assert(sizeof(ValueId) == sizeof(BlockId), "operands and targets share one list");

void ehc_start_body(Function *function)
{
    const Signature *signature = signature_of(function);
    function->values.count = 0;
    function->blocks.count = 0;
    function->form = EH_FUNCLETS;
    function->argument_count = signature->count;
    ehc_add_block(function, NO_NAME);
    ehc_add_value(function, OP_NONE, TYPE_TOKEN, 0, 0);
    for (uint32_t i = 0; i < signature->count; i++)
        ehc_add_value(function, OP_ARGUMENT, signature->parameters[i].type, 0, 0);
}

BlockId ehc_add_block(Function *function, Name name)
{
    return (BlockId)PUSH(function->arena, &function->blocks, (Block){.name = name});
}

OFTEN ValueId ehc_add_value(Function *function, Opcode opcode, TypeId type, uint32_t operand_count,
                            uint32_t target_count)
{
    Arena *arena = function->arena;
    const size_t length = (size_t)operand_count + target_count;
    ValueId *list = NEW_UNSET(arena, ValueId, length);
    for (size_t i = 0; i < length; i++)
        list[i] = NO_VALUE;
    return (ValueId)PUSH(arena, &function->values,
                         (Value){.opcode = (uint8_t)opcode,
                                 .type = type,
                                 .operand_count = operand_count,
                                 .operands = list,
                                 .target_count = target_count});
}

ValueId ehc_copy_value(Function *into, const Function *from, ValueId value)
{
    Arena *arena = into->arena;
    Value copy = *value_at(from, value);
    const uint32_t target_count = is_constant(from, value) ? 0 : copy.target_count;
    copy.operands = DUPLICATE(arena, copy.operands, copy.operand_count + target_count);
    if (copy.opcode == OP_WIDE_INTEGER) /* the original's arena may be emptied first */
        copy.words = DUPLICATE(arena, copy.words, count_integer_words(copy.type));
    copy.block = NO_BLOCK;
    copy.previous = copy.next = NO_VALUE;
    return (ValueId)PUSH(arena, &into->values, copy);
}

/* Makes two instructions neighbours. NO_VALUE stands for that end of the block. */
static void join(Function *function, BlockId block, ValueId previous, ValueId next)
{
    *(previous ? &value_at(function, previous)->next : &block_at(function, block)->first) = next;
    *(next ? &value_at(function, next)->previous : &block_at(function, block)->last) = previous;
}

OFTEN void ehc_insert(Function *function, ValueId instruction, BlockId block, ValueId before)
{
    const ValueId previous =
        before ? value_at(function, before)->previous : block_at(function, block)->last;
    value_at(function, instruction)->block = block;
    join(function, block, previous, instruction);
    join(function, block, instruction, before);
}

void ehc_remove(Function *function, ValueId instruction)
{
    Value *value = value_at(function, instruction);
    join(function, value->block, value->previous, value->next);
    value->block = NO_BLOCK;
}

void ehc_resize(Function *function, ValueId instruction, uint32_t operand_count,
                uint32_t target_count)
{
    Value *value = value_at(function, instruction);
    const Value old = *value;
    if (operand_count > old.operand_count || target_count > old.target_count) {
        value->operands = NEW_ARRAY(function->arena, ValueId, (size_t)operand_count + target_count);
        memcpy(value->operands, old.operands,
               MIN(operand_count, old.operand_count) * sizeof(ValueId));
    }
    value->operand_count = operand_count;
    value->target_count = target_count;
    memmove(targets_of(value), targets_of(&old),
            MIN(target_count, old.target_count) * sizeof(BlockId));
}

/* The end of a chain of replacements. The chain is shortened on the way. */
static ValueId final_replacement(ValueId *replacements, uint32_t count, ValueId value)
{
    ValueId last = value;
    while ((uint32_t)last < count && replacements[last] != NO_VALUE)
        last = replacements[last];
    while (value != last) {
        const ValueId next = replacements[value];
        replacements[value] = last;
        value = next;
    }
    return last;
}

void ehc_replace_uses(Function *function, ValueId *replacements, uint32_t count)
{
    FOR_EACH (Value, value, &function->values)
        for (uint32_t i = 0; value->block != NO_BLOCK && i < value->operand_count; i++)
            value->operands[i] = final_replacement(replacements, count, value->operands[i]);
}

void ehc_move_incoming(Function *function, BlockId block, BlockId from, BlockId to)
{
    FOR_EACH_PHI (id, function, block) {
        const Value *phi = value_at(function, id);
        for (uint32_t i = 0; i < phi->target_count; i++) {
            if (targets_of(phi)[i] == from) {
                targets_of(phi)[i] = to;
                break;
            }
        }
    }
}

static void append_jump(Function *function, BlockId block, BlockId target, Location location)
{
    const ValueId jump = ehc_add_value(function, OP_JUMP, TYPE_VOID, 0, 1);
    targets_of(value_at(function, jump))[0] = target;
    value_at(function, jump)->location = location;
    ehc_insert(function, jump, block, NO_VALUE);
}

BlockId ehc_split_block(Function *function, ValueId first, Name name)
{
    const BlockId head = value_at(function, first)->block;
    const BlockId tail = ehc_add_block(function, name);
    block_at(function, tail)->last = block_at(function, head)->last;
    join(function, head, value_at(function, first)->previous, NO_VALUE);
    join(function, tail, NO_VALUE, first);
    FOR_EACH_INSTRUCTION (id, function, tail)
        value_at(function, id)->block = tail;
    append_jump(function, head, tail, value_at(function, first)->location);

    const Value *terminator = terminator_of(function, tail);
    for (uint32_t i = 0; i < terminator->target_count; i++)
        ehc_move_incoming(function, targets_of(terminator)[i], head, tail);
    return tail;
}

BlockId ehc_split_edge(Function *function, BlockId from, uint32_t index, Name name)
{
    BlockId *edge = &targets_of(terminator_of(function, from))[index];
    const BlockId middle = ehc_add_block(function, name);
    append_jump(function, middle, *edge, terminator_of(function, from)->location);
    ehc_move_incoming(function, *edge, from, middle);
    *edge = middle;
    return middle;
}

void ehc_remove_incoming(Function *function, BlockId block, BlockId from)
{
    FOR_EACH_PHI (id, function, block) {
        const Value *phi = value_at(function, id);
        BlockId *blocks = targets_of(phi);
        uint32_t index = 0;
        while (index < phi->target_count && blocks[index] != from)
            index++;
        if (index == phi->target_count)
            continue;
        const uint32_t count = phi->target_count - 1;
        memmove(&blocks[index], &blocks[index + 1], (count - index) * sizeof(BlockId));
        memmove(&phi->operands[index], &phi->operands[index + 1],
                (count - index) * sizeof(ValueId));
        ehc_resize(function, id, count, count);
    }
}

void ehc_cut_at(Function *function, ValueId instruction)
{
    const BlockId block = value_at(function, instruction)->block;
    const Value *terminator = terminator_of(function, block);
    for (uint32_t i = 0; i < terminator->target_count; i++)
        ehc_remove_incoming(function, targets_of(terminator)[i], block);
    for (ValueId id = instruction; id; id = value_at(function, id)->next)
        ehc_remove(function, id);

    const ValueId end = ehc_add_value(function, OP_UNREACHABLE, TYPE_VOID, 0, 0);
    value_at(function, end)->location = value_at(function, instruction)->location;
    ehc_insert(function, end, block, NO_VALUE);
}

void ehc_clear_block(Function *function, BlockId block)
{
    FOR_EACH_INSTRUCTION (id, function, block)
        value_at(function, id)->block = NO_BLOCK;
    Block *cleared = block_at(function, block);
    if (cleared->label != NO_GLOBAL)
        global_at(function->module, cleared->label)->label.block = NO_BLOCK;
    *cleared = (Block){0};
}

static void renumber_targets(Function *function, ValueId id, const BlockId *renumbered)
{
    const Value *value = value_at(function, id);
    BlockId *targets = targets_of(value);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < value->target_count; i++) {
        const BlockId target = renumbered[targets[i]];
        if (value->opcode == OP_PHI && target == NO_BLOCK)
            continue;
        if (value->opcode == OP_PHI)
            value->operands[kept] = value->operands[i];
        targets[kept++] = target;
    }
    if (kept != value->target_count)
        ehc_resize(function, id, kept, kept);
}

void ehc_reorder_blocks(Function *function, const BlockId *order, uint32_t count)
{
    Arena *scratch = scratch_of(function);
    const ArenaMark mark = ehc_arena_mark(scratch);
    BlockId *renumbered = NEW_ARRAY(scratch, BlockId, function->blocks.count);
    for (uint32_t i = 0; i < count; i++)
        renumbered[order[i]] = (BlockId)(ENTRY_BLOCK + i);
    FOR_EACH_BLOCK (block, function)
        if (renumbered[block] == NO_BLOCK)
            ehc_clear_block(function, block);

    const Block *old = DUPLICATE(scratch, function->blocks.items, function->blocks.count);
    function->blocks.count = count + 1;
    for (uint32_t i = 0; i < count; i++) {
        const Block moved = *block_at(function, renumbered[order[i]]) = old[order[i]];
        if (moved.label != NO_GLOBAL)
            global_at(function->module, moved.label)->label.block = renumbered[order[i]];
    }
    for (ValueId id = NO_VALUE; id < function->values.count; id++) {
        Value *value = value_at(function, id);
        value->block = renumbered[value->block];
        if (value->block != NO_BLOCK && value->target_count > 0)
            renumber_targets(function, id, renumbered);
    }
    ehc_arena_release(scratch, mark);
}

/* The recursion is as deep as a constant's type. */
static void keep_with_constants(const Function *function, ValueId id, bool *is_kept)
{
    const Value *value = value_at(function, id);
    is_kept[id] = true;
    for (uint32_t i = 0; i < value->operand_count; i++)
        if (!is_kept[value->operands[i]] && is_constant(function, value->operands[i]))
            keep_with_constants(function, value->operands[i], is_kept);
}

void ehc_compact_body(Function *function, Arena *arena)
{
    const Function old = *function;
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    bool *is_kept = NEW_ARRAY(scratch_of(function), bool, old.values.count);
    for (ValueId id = NO_VALUE; id < old.values.count; id++)
        if (id < FIRST_ARGUMENT + old.argument_count || value_at(&old, id)->block != NO_BLOCK)
            keep_with_constants(&old, id, is_kept);
    ValueId *numbers = NEW_UNSET(scratch_of(function), ValueId, old.values.count);
    uint32_t count = 0;
    for (ValueId id = NO_VALUE; id < old.values.count; count += is_kept[id++])
        numbers[id] = (ValueId)count;

    function->arena = arena;
    function->values.count = function->values.capacity = 0;
    RESERVE(arena, &function->values, count + count / 16);
    for (ValueId id = NO_VALUE; id < old.values.count; id++) {
        if (!is_kept[id])
            continue;
        const Value *model = value_at(&old, id);
        Value *copy = value_at(function, ehc_copy_value(function, &old, id));
        copy->block = model->block;
        copy->previous = numbers[model->previous];
        copy->next = numbers[model->next];
        for (uint32_t i = 0; i < copy->operand_count; i++)
            copy->operands[i] = numbers[copy->operands[i]];
    }
    function->blocks.items = DUPLICATE(arena, old.blocks.items, old.blocks.count);
    function->blocks.capacity = old.blocks.count;
    FOR_EACH (Block, block, &function->blocks)
        *block = (Block){numbers[block->first], numbers[block->last], block->name, block->label};
    ehc_arena_release(scratch_of(function), mark);
}

GlobalId ehc_block_label(Function *function, BlockId block)
{
    GlobalId *label = &block_at(function, block)->label;
    if (*label == NO_GLOBAL)
        *label = ehc_add_label(function->module, function->global, block, NO_LOCATION);
    return *label;
}
