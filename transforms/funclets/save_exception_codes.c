/* save-exception-codes: replace llvm.eh.exceptioncode by a slot that the filter fills.
 *
 * Only a filter can count on seeing the code. On x86 the __except block is never told it, and on
 * x64 Wine does not pass it on as Windows does. So a new filter stores it in the parent's frame.
 *
 *   before                               after
 *   %p = catchpad [@filter]              %slot = alloca i32
 *   %c = llvm.eh.exceptioncode(%p)       llvm.localescape(%slot)
 *                                        %p = catchpad [@f.filter]
 *                                        %c = load %slot
 *
 *                                        @f.filter: store the code, llvm.localrecover(@f, 0)
 *                                                   musttail call @filter
 *
 * The tail call is for x86, where the old filter finds the parent's frame in EBP and so must start
 * just as if the runtime had called it. On x64 the code is stored afterwards, and only if the old
 * filter takes the exception: it may be asked about another while the first is being unwound. */
#include "analysis/catch_arguments.h"
#include "transforms/funclets/parent_frame.h"
#include "transforms/funclets/funclets.h"
#include "analysis/queries.h"

/* Stores the code, and returns the old filter's verdict. */
static ValueId store_and_ask(const Builder *builder, ValueId code, ValueId slot,
                             GlobalId old_filter)
{
    Function *filter = builder->function;
    if (filter->module->target == TARGET_X86 || old_filter == NO_GLOBAL) {
        ehc_emit_store(builder, code, slot);
        return ehc_emit_verdict(builder, old_filter);
    }
    const ValueId verdict = ehc_emit_verdict(builder, old_filter);
    const ValueId is_taken = ehc_emit_icmp(builder, ICMP_SGT, verdict, ehc_zero(filter, TYPE_I32));
    const ValueId earlier = ehc_emit_load(builder, TYPE_I32, slot);
    ehc_emit_store(builder, ehc_emit_select(builder, is_taken, code, earlier), slot);
    return verdict;
}

static void wrap_filter(Function *function, ValueId pad, uint32_t index)
{
    const GlobalId old_filter = ehc_read_catch(function, pad).selector;
    ehc_resize(function, pad, CATCH_SELECTOR + 1, 0);
    ValueId *selector = &value_at(function, pad)->operands[CATCH_SELECTOR];
    Function *filter = ehc_add_helper(function, "filter", TYPE_I32, &function->module->arena);
    const Builder builder = {filter, ehc_add_block(filter, NO_NAME), NO_VALUE,
                             value_at(function, pad)->location};
    const ValueId given = ehc_emit_given_frame(&builder);
    const ValueId frame = ehc_emit_parent_frame(&builder, function->global, given);
    const ValueId slot = ehc_emit_recover(&builder, function->global, frame, index);
    const ValueId code = ehc_emit_code_in_filter(&builder, given);
    const ValueId verdict = store_and_ask(&builder, code, slot, old_filter);
    ehc_emit(&builder, OP_RET, TYPE_VOID, &verdict, 1, NULL, 0);
    *selector = ehc_address(function, filter->global, 0);
}

static bool is_store_to_local(const Function *function, const Value *user)
{
    return user->opcode == OP_STORE && opcode_of(function, user->operands[1]) == OP_ALLOCA;
}

/* By value: whether anything depends on it. Unoptimised code stores every exception code in a
 * local, which does not count if that local is only ever written. */
static bool *find_needed_values(const Function *function)
{
    bool *is_needed = NEW_ARRAY(scratch_of(function), bool, function->values.count);
    ValueList stores = {0};
    FOR_EACH_BLOCK (block, function) {
        FOR_EACH_INSTRUCTION (id, function, block) {
            const Value *user = value_at(function, id);
            if (is_store_to_local(function, user) &&
                type_of(function, user->operands[0]) == TYPE_I32)
                PUSH(scratch_of(function), &stores, id);
            else
                for (uint32_t i = 0; i < user->operand_count; i++)
                    is_needed[user->operands[i]] = true;
        }
    }
    FOR_EACH (const ValueId, store, &stores) {
        const ValueId *operands = value_at(function, *store)->operands;
        is_needed[operands[0]] |= is_needed[operands[1]];
    }
    return is_needed;
}

/* The first request for a pad's code gives the pad a slot, and the filter that fills it. */
static ValueId load_code(EscapedLocals *escapes, Map *slots, ValueId request)
{
    Function *function = escapes->parent;
    const ValueId pad = value_at(function, request)->operands[CALL_ARGUMENTS];
    uint32_t *slot = ehc_map_slot(slots, pad);
    if (*slot == NO_VALUE) {
        *slot = ehc_add_slot(function, TYPE_I32, name_in(function, "code.slot"));
        wrap_filter(function, pad, ehc_escape_index(escapes, (ValueId)*slot));
    }
    const Builder builder = ehc_builder_before(function, request);
    return ehc_emit_load(&builder, TYPE_I32, (ValueId)*slot);
}

bool ehc_save_exception_codes(Function *function, Analyses *analyses)
{
    (void)analyses;
    if (!is_seh(ehc_personality(function)) ||
        !ehc_is_defined_here(global_at(function->module, function->global)))
        return false;
    const ValueList requests = find_calls(function, INTRINSIC_EXCEPTION_CODE);
    if (requests.count == 0)
        return false;

    const uint32_t count = function->values.count;
    const bool *is_needed = find_needed_values(function);
    ValueId *replacements = NEW_ARRAY(scratch_of(function), ValueId, count);
    EscapedLocals escapes = ehc_read_escapes(function);
    Map slots = {.arena = scratch_of(function)}; /* pad -> its slot */
    FOR_EACH (const ValueId, request, &requests) {
        replacements[*request] = is_needed[*request] ? load_code(&escapes, &slots, *request)
                                                     : ehc_undef(function, TYPE_I32);
        ehc_remove(function, *request);
    }
    ehc_replace_uses(function, replacements, count);
    if (slots.count > 0)
        ehc_write_escapes(&escapes);
    return true;
}
