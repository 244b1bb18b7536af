/* Finding how far a cleanup reaches.
 *
 * It ends where other paths join if it can, so that a cleanup that runs on into another is two
 * actions, and the second is shared. If it has several ways on, it takes in all up to the next
 * test, begincatch or resume. */
#include "analysis/landing/actions.h"
#include "support/buffer.h"

typedef enum { STOP_AT_JOINS, PASS_JOINS } JoinRule;

typedef struct {
    BlockList blocks;
    BlockId next;
    bool resumes, has_several_exits, ends_catch, branches;
} Extent;

static bool is_boundary(const Classes *classes, BlockId from, BlockId to)
{
    return ends_in_test(&classes->values, to) || begins_catch(classes->function, to) ||
           ends_catch(classes->function, from) || !has_class(classes, to, BLOCK_IS_EXCEPTIONAL);
}

static Extent find_extent(const ActionMap *map, BlockId start, JoinRule rule)
{
    const Classes *classes = &map->classes;
    const Function *function = classes->function;
    Map seen = {.arena = scratch_of(function)};
    Extent extent = {0};
    PUSH(seen.arena, &extent.blocks, start);
    add_key(&seen, start);
    for (uint32_t i = 0; i < extent.blocks.count; i++) {
        const BlockId block = extent.blocks.items[i];
        const BlockSpan successors = normal_successors(function, block);
        extent.resumes |= terminator_of(function, block)->opcode == OP_RESUME;
        extent.ends_catch |= ends_catch(function, block);
        extent.branches |= successors.count > 1;
        FOR_EACH (const BlockId, next, &successors) {
            if (is_boundary(classes, block, *next) ||
                (rule == STOP_AT_JOINS && classes->segment[*next] != classes->segment[start])) {
                extent.has_several_exits |= extent.next != NO_BLOCK && extent.next != *next;
                extent.next = *next;
            } else if (add_key(&seen, *next)) {
                PUSH(seen.arena, &extent.blocks, *next);
            } else {
                extent.branches = true;
            }
        }
    }
    extent.has_several_exits |= extent.resumes && extent.next != NO_BLOCK;
    return extent;
}

/* What a cleanup does not carry over into its handler. */
static bool is_dropped(const Classes *classes, ValueId id)
{
    const Value *value = value_at(classes->function, id);
    const Intrinsic intrinsic = ehc_called_intrinsic(classes->function, value);
    return pad_kind(&classes->values, id) != PAD_UNRELATED || value->opcode == OP_JUMP ||
           value->opcode == OP_RESUME || intrinsic == INTRINSIC_END_CATCH ||
           is_hint_intrinsic(intrinsic) ||
           (intrinsic != NOT_INTRINSIC && value->opcode == OP_INVOKE);
}

static bool has_effect(const Function *function, const Value *value)
{
    if (!is_call(value))
        return opcode_has((Opcode)value->opcode, HAS_EFFECT) || (value->flags & FLAG_VOLATILE);
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value);
    return ehc_intrinsics[intrinsic].kind == INTRINSIC_HAS_EFFECT &&
           intrinsic != INTRINSIC_LOCAL_ADDRESS;
}

/* The callee, if this is `call @finally(1, llvm.localaddress())`. */
static GlobalId finally_called_by(const Classes *classes, const Value *call)
{
    const Function *function = classes->function;
    if (!classes->is_seh || function->module->target != TARGET_X64 || !is_call(call) ||
        call->operand_count != CALL_ARGUMENTS + 2)
        return NO_GLOBAL;
    const Value *is_abnormal = value_at(function, call->operands[CALL_ARGUMENTS]);
    const GlobalId callee = ehc_global_of(function, call->operands[CALL_CALLEE]);
    const Global *global = global_at(function->module, callee);
    const bool matches =
        is_abnormal->opcode == OP_INTEGER && is_integer_type(is_abnormal->type) &&
        zero_extend(is_abnormal->bits, (uint32_t)is_abnormal->type) == 1 &&
        calls_intrinsic(function, call->operands[CALL_ARGUMENTS + 1], INTRINSIC_LOCAL_ADDRESS) &&
        global->kind == GLOBAL_FUNCTION && global->function.signature == call->signature;
    return matches ? callee : NO_GLOBAL;
}

/* Writes an instruction so that two copies of it, in two copies of a cleanup, read the same. */
static void describe(const Function *function, ValueId id, Map *numbers, Buffer *out)
{
    const Value *value = value_at(function, id);
    put_byte(out, value->opcode == OP_INVOKE ? OP_CALL : value->opcode);
    put_byte(out, value->variant);
    put_byte(out, value->flags);
    put_byte(out, value->opcode == OP_ALLOCA ? value->alignment_log2 : 0);
    ehc_put_integer(out, pair_key((uint32_t)value->type, value->field), 8);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const Value *operand = value_at(function, value->operands[i]);
        const uint32_t number = ehc_map_get(numbers, value->operands[i]);
        const bool is_literal = operand->opcode == OP_INTEGER || operand->opcode == OP_FLOAT ||
                                operand->opcode == OP_ADDRESS;
        put_byte(out, operand->opcode);
        ehc_put_integer(out, operand->type, 4);
        ehc_put_integer(out,
                        is_literal ? operand->bits
                                   : pair_key(number, number ? 0 : (uint32_t)value->operands[i]),
                        8);
    }
    const uint32_t own_number = numbers->count + 1;
    *ehc_map_slot(numbers, id) = own_number;
}

/* Some front ends write a cleanup out again for each pad. So one without branches is known by its
 * code, and only the others by where they start. */
static void read_contents(ActionMap *map, Cleanup *cleanup, const Extent *extent)
{
    const Function *function = map->classes.function;
    Buffer text = {.arena = scratch_of(function)};
    Map numbers = {.arena = text.arena};
    uint32_t effects = 0;
    const Value *last_effect = NULL;
    ehc_put_integer(&text, extent->branches ? cleanup->start : NO_BLOCK, 4);
    FOR_EACH (const BlockId, block, &extent->blocks) {
        if (terminator_of(function, *block)->opcode == OP_RET)
            ehc_refuse_shape(map, cleanup->start,
                             "a cleanup must end in a selector test, a begincatch or a resume, but "
                             "this one can return");
        FOR_EACH_INSTRUCTION (id, function, *block) {
            const Value *value = value_at(function, id);
            if (is_dropped(&map->classes, id))
                continue;
            describe(function, id, &numbers, &text);
            if (value->opcode == OP_INVOKE)
                PUSH(text.arena, &cleanup->pads, targets_of(value)[1]);
            if (has_effect(function, value)) {
                effects++;
                last_effect = value;
            }
        }
    }
    cleanup->has_effect = effects > 0;
    if (effects == 1 && !extent->branches)
        cleanup->finally = finally_called_by(&map->classes, last_effect);
    cleanup->identity = ehc_intern(&map->identities, buffer_text(&text));
}

Cleanup *ehc_find_cleanup(ActionMap *map, BlockId start)
{
    if (map->cleanups[start])
        return map->cleanups[start];
    Extent extent = find_extent(map, start, STOP_AT_JOINS);
    if (extent.has_several_exits)
        extent = find_extent(map, start, PASS_JOINS);
    if (extent.has_several_exits)
        ehc_refuse_shape(map, start,
                         "the actions that follow a cleanup must not depend on what it computes");
    Cleanup *cleanup = map->cleanups[start] = NEW(scratch_of(map->classes.function), Cleanup);
    *cleanup = (Cleanup){.start = start,
                         .next = extent.next,
                         .has_exit = extent.resumes || extent.next != NO_BLOCK,
                         .ends_catch = extent.ends_catch};
    read_contents(map, cleanup, &extent);
    return cleanup;
}
