/* Finding the body of a catch: all from where its test leads up to its endcatches. */
#include "analysis/landing/actions.h"

static void add_once(ActionMap *map, CatchBody *body, BlockList *list, BlockId block)
{
    if (add_key(&map->in_body, pair_key(body->number, (uint32_t)block)))
        PUSH(map->in_body.arena, list, block);
}

static void note_object(const ActionMap *map, CatchBody *body, BlockId block)
{
    const Function *function = map->classes.function;
    const ValueId slot =
        value_at(function, block_at(function, block)->first)->operands[CALL_ARGUMENTS + 1];
    const bool is_null = opcode_of(function, slot) == OP_INTEGER;
    body->names_none |= is_null;
    body->names_object |= !is_null;
    if (!body->names_object || body->selector == NO_GLOBAL)
        return;
    if (body->names_none || !ehc_is_static_alloca(function, value_at(function, slot)) ||
        (body->object != NO_VALUE && body->object != slot))
        ehc_refuse_shape(map, block, "a catch has one object, at a fixed place in the frame");
    body->object = slot;
}

static void note_pad(ActionMap *map, CatchBody *body, BlockId block)
{
    const Function *function = map->classes.function;
    const BlockId pad = ehc_unwind_target(function, terminator_of(function, block));
    if (pad == body->start)
        ehc_refuse_shape(map, block, "a catch cannot unwind to the pad that it starts at");
    add_once(map, body, &body->pads, pad);
}

/* In a branch, or as a value. */
static bool uses_test(const Classes *classes, BlockId block)
{
    FOR_EACH_INSTRUCTION (id, classes->function, block) {
        const Value *value = value_at(classes->function, id);
        for (uint32_t i = 0; i < value->operand_count; i++)
            if (pad_kind(&classes->values, value->operands[i]) == PAD_TEST)
                return true;
    }
    return false;
}

void ehc_check_catch_block(const ActionMap *map, BlockId block)
{
    const Opcode last = (Opcode)terminator_of(map->classes.function, block)->opcode;
    if (last == OP_RET || !has_class(&map->classes, block, BLOCK_IS_EXCEPTIONAL))
        ehc_refuse_shape(
            map, block,
            "a catch must call llvm.eh.endcatch before it returns or rejoins normal code");
    if (last == OP_RESUME)
        ehc_refuse_shape(map, block,
                         "once a catch has been chosen it cannot resume; rethrow instead");
}

void ehc_extend_catch(ActionMap *map, CatchBody *body, BlockId from)
{
    const Classes *classes = &map->classes;
    const Function *function = classes->function;
    BlockList pending = {0};
    add_once(map, body, &pending, from);
    while (pending.count > 0) {
        const BlockId block = POP(&pending);
        const BlockSpan successors = normal_successors(function, block);
        ehc_check_catch_block(map, block);
        if (ends_catch(function, block) && has_class(classes, block, BLOCK_IS_UNWINDING) &&
            dominates(classes->dominators, body->start, block))
            ehc_refuse_shape(
                map, block,
                "the catch that an exception leaves must end before the next is chosen");
        if (begins_catch(function, block))
            note_object(map, body, block);
        if (terminator_of(function, block)->opcode == OP_INVOKE)
            note_pad(map, body, block);
        body->has_tests |= uses_test(classes, block);
        if (ends_in_test(&classes->values, block)) {
            add_once(map, body, &pending, side_taken(&classes->values, block, body->selector));
            continue;
        }
        FOR_EACH (const BlockId, next, &successors)
            add_once(map, body, ends_catch(function, block) ? &body->continuations : &pending,
                     *next);
    }
}

enum { MOST_EMPTY_BLOCKS = 4 }; /* they may form a loop */

/* Tests in different places may lead to one catch, each through an empty block of its own. */
static BlockId skip_empty_blocks(const Function *function, BlockId block)
{
    for (int i = 0;
         i < MOST_EMPTY_BLOCKS && opcode_of(function, block_at(function, block)->first) == OP_JUMP;
         i++)
        block = successors_of(function, block).items[0];
    return block;
}

CatchBody *ehc_find_catch(ActionMap *map, BlockId start, GlobalId selector)
{
    const Function *function = map->classes.function;
    Arena *scratch = scratch_of(function);
    if (!map->classes.is_seh)
        start = skip_empty_blocks(function, start);
    uint32_t *number =
        ehc_map_slot(&map->catch_numbers, pair_key((uint32_t)start, (uint32_t)selector));
    if (*number != 0)
        return map->catches.items[*number - 1];

    CatchBody *body = NEW(scratch, CatchBody);
    *number = 1 + PUSH(scratch, &map->catches, body);
    *body = (CatchBody){.number = *number, .start = start, .selector = selector};
    if (map->classes.is_seh)
        PUSH(scratch, &body->continuations, start);
    else
        ehc_extend_catch(map, body, start);
    return body;
}
