/* A handler is a function of its own, in which some instructions would mean something else. This
 * part of classify-blocks rewrites them as instructions that can move.
 *
 *   before                                after
 *   entry: ...                            entry: llvm.va_start(%first)
 *   catch: llvm.va_start(%list)           catch: store (load %first), %list
 *          indirectbr %to, [a, b]                br (%to == @a.label), a, b
 *
 * A block that is copied has no one address, so each label becomes a byte of data. */
#include "transforms/landing/landing.h"
#include "transforms/funclets/parent_frame.h"

static GlobalId turn_label_into_byte(Function *function, BlockId block, Map *bytes)
{
    Module *module = function->module;
    const GlobalId label = block_at(function, block)->label;
    if (label == NO_GLOBAL)
        return (GlobalId)ehc_map_get(bytes, block);
    const GlobalId byte = ehc_add_global_for(function, GLOBAL_VARIABLE, "label");
    Global *global = global_at(module, byte);
    global->variable = (Variable){.type = TYPE_I8, .is_defined = true};
    *global_at(module, label) = *global;
    global->kind = GLOBAL_UNDEFINED;
    *ehc_dense_slot(&module->globals_by_name, global->name) = (uint32_t)label;
    block_at(function, block)->label = NO_GLOBAL;
    *ehc_map_slot(bytes, block) = (uint32_t)label;
    return label;
}

/* The edges are split first, so that no phi sees which block they come from. */
static void compare_addresses(Function *function, BlockId block, Map *bytes)
{
    const ValueId id = block_at(function, block)->last;
    const uint32_t count = value_at(function, id)->target_count;
    GlobalId *labels = NEW_ARRAY(scratch_of(function), GlobalId, count);
    for (uint32_t i = 0; i < count; i++) {
        labels[i] = turn_label_into_byte(function, successors_of(function, block).items[i], bytes);
        ehc_split_edge(function, block, i, NO_NAME);
    }
    const Value branch = *value_at(function, id);
    ehc_remove(function, id);
    Builder builder = {function, block, NO_VALUE, branch.location};
    for (uint32_t i = 0; i < count; i++) {
        const ValueId label = address_or_null(function, labels[i]);
        const ValueId is_it = ehc_emit_icmp(&builder, ICMP_EQ, branch.operands[0], label);
        const BlockId targets[] = {targets_of(&branch)[i], ehc_add_block(function, NO_NAME)};
        ehc_emit(&builder, OP_BRANCH, TYPE_VOID, &is_it, 1, targets, COUNT_OF(targets));
        builder.block = targets[1];
    }
    ehc_emit(&builder, OP_UNREACHABLE, TYPE_VOID, NULL, 0, NULL, 0);
}

bool ehc_lower_indirect_branches(Function *function, Analyses *analyses)
{
    Map bytes = {.arena = scratch_of(function)}; /* block -> what stands for its address */
    bool changed = false;
    FOR_EACH_BLOCK (block, function) {
        if (terminator_of(function, block)->opcode == OP_INDIRECTBR) {
            compare_addresses(function, block, &bytes);
            changed = true;
        }
    }
    if (changed)
        forget_analyses(analyses);
    return changed;
}

/* Points a va_start at a new slot, which is copied to the real va_list where the call stood. The
 * call can then move to the entry. On both targets a va_list is one pointer. */
static void start_arguments_early(Function *function, ValueId call)
{
    const ValueId first = ehc_add_slot(function, TYPE_POINTER, NO_NAME);
    const Builder builder = ehc_builder_before(function, call);
    ValueId *list = &value_at(function, call)->operands[CALL_ARGUMENTS];
    ehc_emit_store(&builder, ehc_emit_load(&builder, TYPE_POINTER, first), *list);
    *list = first;
}

static bool ask_in_entry(Function *function, ValueId id)
{
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value_at(function, id));
    if (intrinsic == INTRINSIC_VA_START)
        start_arguments_early(function, id);
    else if (intrinsic != INTRINSIC_FRAME_ADDRESS && intrinsic != INTRINSIC_RETURN_ADDRESS &&
             intrinsic != INTRINSIC_RETURN_SLOT)
        return false;
    ehc_remove(function, id);
    ehc_insert(function, id, ENTRY_BLOCK, block_at(function, ENTRY_BLOCK)->last);
    return true;
}

bool ehc_stay_in_function(Function *function, Analyses *analyses, const Classes *classes)
{
    bool changed = false, has_indirect_branch = false;
    for (ValueId id = NO_VALUE; id < classes->values.count; id++) {
        const Value *value = value_at(function, id);
        if (value->block == NO_BLOCK || !has_class(classes, value->block, BLOCK_IS_EXCEPTIONAL))
            continue;
        has_indirect_branch |= value->opcode == OP_INDIRECTBR;
        changed |= ask_in_entry(function, id);
    }
    return (has_indirect_branch && ehc_lower_indirect_branches(function, analyses)) || changed;
}
