/* expand-intrinsics: rewrite most intrinsics as plain instructions or calls to the C library.
 *
 * This keeps the code generator small. Only the expansions of atomic operations have a branch. An
 * intrinsic cannot throw, and so is never left invoked.
 *
 *   before                                after
 *   %m = call @llvm.smax(%a, %b)          %c = icmp sgt %a, %b
 *                                         %m = select %c, %a, %b
 *   %r = frem double %x, %y               %r = call @fmod(%x, %y) nounwind */
#include "transforms/legalise/legalise.h"

#include "analysis/pad_exits.h"
#include "analysis/queries.h"
#include "transforms/funclets/cleanup_exits.h"
#include "transforms/legalise/expansion.h"
#include "transforms/optimise/fold.h"
#include "transforms/optimise/optimise.h"

static bool has_native_width(const Function *function, const Value *call)
{
    const TypeId type = type_of(function, call->operands[CALL_ARGUMENTS]);
    return type == TYPE_I32 || type == word_type(function->module);
}

static bool is_native(const Function *function, const Value *call, Intrinsic intrinsic)
{
    if (call->operand_count > CALL_ARGUMENTS &&
        is_vector_type(function->module, type_of(function, call->operands[CALL_ARGUMENTS])))
        return !ehc_is_expanded_whole(function, call);
    switch (intrinsic) {
    case INTRINSIC_FSHL:
    case INTRINSIC_FSHR:
        return has_native_width(function, call) &&
               call->operands[CALL_ARGUMENTS] == call->operands[CALL_ARGUMENTS + 1];
    case INTRINSIC_BSWAP:
    case INTRINSIC_CTLZ:
    case INTRINSIC_CTTZ:
    case INTRINSIC_UMUL_OVERFLOW:
        return has_native_width(function, call);
    case INTRINSIC_LOCAL_RECOVER:
    case INTRINSIC_RECOVER_FRAME:
    case INTRINSIC_SQRT:
    case INTRINSIC_FABS:
        return true;
    default:
        return is_always_native(intrinsic);
    }
}

static bool needs_retries(const Function *function, const Value *value)
{
    const bool is_atomic = value->opcode == OP_ATOMICRMW || value->opcode == OP_CMPXCHG ||
                           (is_load_or_store(value) && value->variant != ORDER_NOT_ATOMIC);
    return is_atomic && value->block != NO_BLOCK && !ehc_is_native_atomic(function, value);
}

static bool needs_work(const Function *function, const Value *value)
{
    if ((!is_call(value) && value->opcode != OP_FREM) || value->block == NO_BLOCK)
        return false;
    if (value->opcode == OP_FREM)
        return true;
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value);
    if (intrinsic == NOT_INTRINSIC || is_scope_marker(intrinsic))
        return false;
    return value->opcode == OP_INVOKE || !is_native(function, value, intrinsic);
}

static ValueId mask_pointer(const Expansion *call)
{
    const TypeId word = word_type(call->builder.function->module);
    const ValueId address = convert(call, OP_PTRTOINT, word, call->arguments[0]);
    return convert(call, OP_INTTOPTR, TYPE_POINTER,
                   apply(call, OP_AND, address, resize(call, word, call->arguments[1])));
}

/* An entry of the table is the distance from the table to what the entry stands for. */
static ValueId load_relative(const Expansion *call)
{
    const Builder *builder = &call->builder;
    const TypeId word = word_type(builder->function->module);
    const ValueId table = convert(call, OP_PTRTOINT, word, call->arguments[0]);
    const ValueId offset = ehc_emit_resize(builder, OP_SEXT, word, call->arguments[1]);
    const ValueId entry =
        convert(call, OP_INTTOPTR, TYPE_POINTER, apply(call, OP_ADD, table, offset));
    const ValueId distance = convert(call, OP_SEXT, word, ehc_emit_load(builder, TYPE_I32, entry));
    return convert(call, OP_INTTOPTR, TYPE_POINTER, apply(call, OP_ADD, table, distance));
}

/* Most of these speak to an optimiser, and get the answer that promises nothing. */
static ValueId expand_other(const Expansion *call)
{
    Function *function = call->builder.function;
    switch (call->intrinsic) {
    case INTRINSIC_EXPECT:
    case INTRINSIC_EXPECT_WITH_ODDS:
    case INTRINSIC_LAUNDER_GROUP:
    case INTRINSIC_STRIP_GROUP:
    case INTRINSIC_PTR_ANNOTATION:
    case INTRINSIC_ANNOTATION:
    case INTRINSIC_FLOAT_FENCE:
    case INTRINSIC_THREAD_ADDRESS:
        return call->arguments[0];
    case INTRINSIC_INVARIANT_START:
        return ehc_zero(function, call->type);
    case INTRINSIC_OBJECT_SIZE:
        return choose(call, call->arguments[1], number(call, call->type, 0),
                      number(call, call->type, -1));
    case INTRINSIC_CONSTANT_TEST:
        return number(call, TYPE_I1,
                      is_constant(function, call->arguments[0]) &&
                          opcode_of(function, call->arguments[0]) != OP_ADDRESS);
    case INTRINSIC_LOAD_RELATIVE:
        return load_relative(call);
    case INTRINSIC_PTRMASK:
        return mask_pointer(call);
    default:
        return NO_VALUE;
    }
}

static ValueId expand(Function *function, ValueId id)
{
    static ValueId (*const expanders[])(const Expansion *) = {
        ehc_expand_float, ehc_expand_arithmetic, ehc_expand_bits, expand_other};
    const Expansion call = ehc_start_expansion(function, id);
    for (size_t i = 0; i < COUNT_OF(expanders); i++) {
        const ValueId result = expanders[i](&call);
        if (result != NO_VALUE)
            return result;
    }
    FAIL_AT(function, id, "this form of llvm.%s is not supported",
            ehc_intrinsics[call.intrinsic].name);
}

/* Takes the fields of the pairs that expansions return straight from where they were computed. */
static void bypass_pairs(Function *function, ValueId *replacements, uint32_t count)
{
    for (ValueId id = FIRST_ARGUMENT; id < count; id++) {
        const Value *value = value_at(function, id);
        if (value->opcode != OP_EXTRACTVALUE || value->block == NO_BLOCK ||
            replacements[value->operands[0]] == NO_VALUE)
            continue;
        value->operands[0] = replacements[value->operands[0]];
        replacements[id] = ehc_fold(function, id);
        if (replacements[id] != NO_VALUE)
            ehc_remove(function, id);
    }
}

/* The last comes first, so that splitting a block moves few instructions. */
static void expand_atomics(Function *function, ValueList atomics, ValueId *replacements)
{
    while (atomics.count > 0) {
        const ValueId id = POP(&atomics);
        if (value_at(function, id)->block == NO_BLOCK)
            continue;
        Expansion operation = ehc_start_expansion(function, id);
        replacements[id] = ehc_expand_atomic(&operation);
        ehc_remove(function, id);
    }
}

/* An edge out of a cleanup may be all that says where the cleanup unwinds to. */
static void drop_unwind_edge(Function *function, BlockId from)
{
    const ValueId funclet = terminator_of(function, from)->operands[CALL_FUNCLET];
    const BlockId target = ehc_unwind_target(function, terminator_of(function, from));
    if (opcode_of(function, funclet) == OP_CLEANUPPAD &&
        parent_pad(function, ehc_pad_of(function, target)) != funclet)
        ehc_add_cleanup_exit(function, funclet, target, from);
    else
        ehc_remove_incoming(function, target, from);
    ehc_unwind_to_caller(function, from);
}

static void stop_invoking(Function *function, Analyses *analyses, const ValueList *work)
{
    FOR_EACH (const ValueId, id, work) {
        const Value *value = value_at(function, *id);
        if (value->opcode == OP_INVOKE) {
            drop_unwind_edge(function, value->block);
            forget_analyses(analyses);
        }
    }
    ehc_remove_unreachable(function, analyses);
}

bool ehc_expand_intrinsics(Function *function, Analyses *analyses)
{
    const uint32_t count = function->values.count;
    ValueList work = {0};
    ValueList atomics = {0};
    for (ValueId id = FIRST_ARGUMENT; id < count; id++) {
        const Value *value = value_at(function, id);
        if (needs_work(function, value))
            PUSH(scratch_of(function), &work, id);
        else if (needs_retries(function, value))
            PUSH(scratch_of(function), &atomics, id);
    }
    if (work.count == 0 && atomics.count == 0)
        return false;
    stop_invoking(function, analyses, &work);
    ValueId *replacements = NEW_ARRAY(scratch_of(function), ValueId, count);
    FOR_EACH (const ValueId, id, &work) {
        if (needs_work(function, value_at(function, *id))) {
            replacements[*id] = expand(function, *id);
            ehc_remove(function, *id);
        }
    }
    expand_atomics(function, atomics, replacements);
    if (atomics.count > 0)
        forget_analyses(analyses);
    bypass_pairs(function, replacements, count);
    ehc_replace_uses(function, replacements, count);
    return true;
}
