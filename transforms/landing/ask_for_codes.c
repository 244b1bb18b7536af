/* ask-for-codes: under SEH a pad's first field is the exception code. The pad will not run, so an
 * __except block asks for the code itself.
 *
 *   before                                  after
 *   pad:    %e = extractvalue %pair, 0      pad:    ...
 *   except: call @show(ptr %e)              except: %c = llvm.eh.exceptioncode()
 *                                                   call @show(ptr inttoptr %c) */
#include "transforms/landing/landing.h"
#include "transforms/ssa.h"

typedef struct {
    Function *function;
    Classes classes;
    ValueId *code_in; /* by block */
    Staleness staleness;
} Asker;

/* Where to ask: the first normal block on the dominator tree's path from a value to its use. The
 * earlier it is, the less likely that another exception has landed. */
static BlockId first_normal_block(const Classes *classes, BlockId definition, BlockId use)
{
    BlockId first = use;
    for (BlockId block = use; block != NO_BLOCK; block = classes->dominators->nodes[block].parent) {
        if (!has_class(classes, block, BLOCK_IS_EXCEPTIONAL))
            first = block;
        if (block == definition)
            break;
    }
    return first;
}

static ValueId code_as(Asker *asker, BlockId block, TypeId type)
{
    Function *function = asker->function;
    if (asker->code_in[block] == NO_VALUE) {
        const Builder top = ehc_builder_at_top(function, block);
        asker->code_in[block] =
            ehc_emit_named_call(&top, "llvm.eh.exceptioncode", TYPE_I32, NULL, 0);
    }
    const ValueId code = asker->code_in[block];
    const Builder after = ehc_builder_before(function, value_at(function, code)->next);
    return type == TYPE_POINTER ? ehc_emit_unary(&after, OP_INTTOPTR, type, code)
                                : ehc_emit_resize(&after, OP_ZEXT, type, code);
}

/* Whether an operand is the pad's first field, and is to be replaced. A cast or phi of the field in
 * normal code is not: its own operand is replaced, which makes it an ordinary value. */
static bool wants_code(const Classes *classes, ValueId user, uint32_t index)
{
    const SsaUse use = use_of_operand(value_at(classes->function, user), index);
    const Value *source = value_at(classes->function, *use.answer);
    if (pad_kind(&classes->values, *use.answer) != PAD_EXCEPTION)
        return false;
    if (has_class(classes, use.block, BLOCK_IS_EXCEPTIONAL))
        return ehc_reads_pad_value(&classes->values, user, index);
    return source->opcode == OP_EXTRACTVALUE ||
           has_class(classes, source->block, BLOCK_IS_EXCEPTIONAL);
}

static void replace_operands(Asker *asker, ValueId id)
{
    const Function *function = asker->function;
    const Classes *classes = &asker->classes;
    for (uint32_t i = 0; i < value_at(function, id)->operand_count; i++) {
        if (!wants_code(classes, id, i))
            continue;
        const SsaUse use = use_of_operand(value_at(function, id), i);
        const Value source = *value_at(function, *use.answer);
        const BlockId asking = first_normal_block(classes, source.block, use.block);
        if (!ehc_is_stale_in(&asker->staleness, *use.answer, asking))
            *use.answer = code_as(asker, asking, source.type);
    }
}

/* A code that is read after the next exception has landed is asked for in the pad itself. */
bool ehc_ask_for_exception_codes(Function *function, Analyses *analyses)
{
    if (!is_seh(ehc_personality(function)))
        return false;
    const uint32_t count = function->values.count;
    Asker asker = {.function = function,
                   .classes = *ehc_classes_of(analyses),
                   .code_in = NEW_ARRAY(scratch_of(function), ValueId, function->blocks.count)};
    asker.staleness = ehc_find_stale_values(&asker.classes, UNTIL_NEXT_PAD);
    for (ValueId id = NO_VALUE; id < count; id++)
        if (value_at(function, id)->block != NO_BLOCK)
            replace_operands(&asker, id);
    const bool has_asked = function->values.count != count;
    if (has_asked)
        forget_analyses(analyses);
    return ehc_keep_pad_values(function, ehc_classes_of(analyses), NULL) || has_asked;
}
