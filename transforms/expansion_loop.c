/* A loop of one block in the middle of an expansion.
 *
 *   before:  ...                  before:  ...
 *            the instruction      loop:    variables, as phis
 *                                          ...
 *                                          br %is_done, after, loop
 *                                 after:   the instruction */
#include "transforms/expansion.h"

/* What has a place in the frame must stay in the entry block. */
static void keep_slots_in_entry(Function *function, ValueId cut)
{
    for (ValueId id = cut, next; id != NO_VALUE; id = next) {
        const Value *value = value_at(function, id);
        next = value->next;
        if (ehc_is_static_alloca(function, value) ||
            ehc_called_intrinsic(function, value) == INTRINSIC_LOCAL_ESCAPE) {
            ehc_remove(function, id);
            ehc_insert(function, id, ENTRY_BLOCK, cut);
        }
    }
}

ExpansionLoop ehc_open_loop(Expansion *call)
{
    Builder *builder = &call->builder;
    Function *function = builder->function;
    ExpansionLoop loop = {.inside = *call, .before = builder->block};
    if (loop.before == ENTRY_BLOCK)
        keep_slots_in_entry(function, builder->before);
    builder->block = loop.after = ehc_split_block(function, builder->before, NO_NAME);
    loop.inside.builder.block = ehc_add_block(function, NO_NAME);
    loop.inside.builder.before = NO_VALUE;
    targets_of(terminator_of(function, loop.before))[0] = loop.inside.builder.block;
    return loop;
}

ValueId ehc_loop_variable(const ExpansionLoop *loop, ValueId first)
{
    const Builder *builder = &loop->inside.builder;
    return ehc_emit(builder, OP_PHI, type_of(builder->function, first), (ValueId[]){first, first},
                    2, (BlockId[]){loop->before, builder->block}, 2);
}

ValueId ehc_advance(const ExpansionLoop *loop, ValueId variable, ValueId next)
{
    value_at(loop->inside.builder.function, variable)->operands[1] = next;
    return next;
}

void ehc_close_loop(const ExpansionLoop *loop, ValueId is_done)
{
    const Builder *builder = &loop->inside.builder;
    ehc_emit(builder, OP_BRANCH, TYPE_VOID, &is_done, 1, (BlockId[]){loop->after, builder->block},
             2);
}
