/* expand-intrinsics: rewrite most intrinsics as plain instructions or calls to the C library.
 *
 * This keeps the code generator small. Only the expansions of atomic operations have a branch. An
 * intrinsic cannot throw, and so is never left invoked.
 *
 *   before                                after
 *   %m = call @llvm.smax(%a, %b)          %c = icmp sgt %a, %b
 *                                         %m = select %c, %a, %b
 *   %r = frem double %x, %y               %r = call @fmod(%x, %y) nounwind */
#include "transforms/expand_intrinsics.h"

#include <assert.h>
#include <stdio.h>

#include "transforms/expansion.h"
#include "transforms/fold.h"
#include "transforms/simplify.h"

enum { MAX_HELPER_ARGUMENTS = 4, MAX_HELPER_NAME = 64 };

ValueId ehc_simplified(const Expansion *call, ValueId instruction)
{
    const ValueId simpler = ehc_fold(call->builder.function, instruction);
    if (simpler == NO_VALUE)
        return instruction;
    ehc_remove(call->builder.function, instruction);
    return simpler;
}

ValueId ehc_result_pair(const Expansion *call, ValueId first, ValueId second)
{
    const ValueId empty = ehc_undef(call->builder.function, call->type);
    return ehc_emit_insert(&call->builder, ehc_emit_insert(&call->builder, empty, 0, first), 1,
                           second);
}

ValueId ehc_call_helper(const Expansion *call, const char *name, TypeId result,
                        const ValueId *arguments, uint32_t count)
{
    Function *function = call->builder.function;
    TypeId types[MAX_HELPER_ARGUMENTS];
    assert(count <= MAX_HELPER_ARGUMENTS);
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_of(function, arguments[i]);
    const SignatureId signature = ehc_plain_signature(function->module, result, types, count);
    const GlobalId callee = ehc_declare_function(function->module, text_of(name), signature);
    const Global *global = global_at(function->module, callee);
    if (global->kind == GLOBAL_VARIABLE || is_local_linkage(global->linkage))
        FAIL_AT(function, call->builder.before,
                "this needs the C library's %s, but the module has another use for that name",
                name);
    const ValueId value = ehc_emit_call(&call->builder, signature, ehc_address(function, callee, 0),
                                        call->funclet, arguments);
    value_at(function, value)->flags |= ATTRIBUTE_NOUNWIND;
    return value;
}

ValueId ehc_call_native(const Expansion *call, Intrinsic intrinsic, TypeId type, TypeId result,
                        const ValueId *arguments, uint32_t count)
{
    const char *pointers = intrinsic == INTRINSIC_MEMSET ? ".p0" : "";
    char name[MAX_HELPER_NAME];
    (void)snprintf(name, sizeof name, "llvm.%s%s.i%u", ehc_intrinsics[intrinsic].name,
                   intrinsic == INTRINSIC_MEMCPY ? ".p0.p0" : pointers, (unsigned)type);
    return ehc_call_helper(call, name, result, arguments, count);
}

static bool is_seh_marker(Intrinsic intrinsic)
{
    return intrinsic == INTRINSIC_SEH_TRY_BEGIN || intrinsic == INTRINSIC_SEH_TRY_END ||
           intrinsic == INTRINSIC_SEH_SCOPE_BEGIN || intrinsic == INTRINSIC_SEH_SCOPE_END;
}

static bool has_native_width(const Function *function, const Value *call)
{
    const TypeId type = type_of(function, call->operands[CALL_ARGUMENTS]);
    return type == TYPE_I32 || type == word_type(function->module);
}

static bool is_native(const Function *function, const Value *call, Intrinsic intrinsic)
{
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
    case INTRINSIC_LOAD_RELATIVE:
    case INTRINSIC_MEMCPY_INLINE:
    case INTRINSIC_MEMSET_INLINE:
        return false;
    default:
        return ehc_intrinsics[intrinsic].kind != INTRINSIC_IS_PURE;
    }
}

static bool needs_retries(const Function *function, const Value *value)
{
    const bool is_atomic =
        value->opcode == OP_ATOMICRMW || (value->variant != ORDER_NOT_ATOMIC &&
                                          (value->opcode == OP_LOAD || value->opcode == OP_STORE));
    return is_atomic && value->block != NO_BLOCK && !ehc_is_native_atomic(function, value);
}

static bool needs_work(const Function *function, const Value *value)
{
    if ((!is_call(value) && value->opcode != OP_FREM) || value->block == NO_BLOCK)
        return false;
    if (value->opcode == OP_FREM)
        return true;
    const Intrinsic intrinsic = ehc_called_intrinsic(function, value);
    if (intrinsic == NOT_INTRINSIC || is_seh_marker(intrinsic))
        return false;
    return value->opcode == OP_INVOKE || !is_native(function, value, intrinsic);
}

static void turn_into_call(Function *function, ValueId id)
{
    const Value invoke = *value_at(function, id);
    const BlockId normal = targets_of(&invoke)[0];
    ehc_remove_incoming(function, targets_of(&invoke)[1], invoke.block);
    ehc_resize(function, id, invoke.operand_count, 0);
    value_at(function, id)->opcode = OP_CALL;
    ehc_emit_jump(&(Builder){function, invoke.block, NO_VALUE, invoke.location}, normal);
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

static ValueId call_plain_form(const Expansion *call, Intrinsic plain)
{
    const ValueId *given = call->arguments;
    const ValueId last = given[call->argument_count - 1];
    const bool has_flag = call->argument_count > 3 && type_in(call, last) == TYPE_I1;
    const ValueId arguments[] = {given[0], given[1], given[2],
                                 has_flag ? last : number(call, TYPE_I1, 0)};
    return ehc_call_native(call, plain, type_in(call, given[2]), TYPE_VOID, arguments, 4);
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
    case INTRINSIC_MEMCPY_INLINE:
        return call_plain_form(call, INTRINSIC_MEMCPY);
    case INTRINSIC_MEMSET_INLINE:
        return call_plain_form(call, INTRINSIC_MEMSET);
    default:
        return NO_VALUE;
    }
}

Expansion ehc_start_expansion(Function *function, ValueId id)
{
    const Value *value = value_at(function, id);
    const uint32_t first = is_call(value) ? CALL_ARGUMENTS : 0;
    return (Expansion){.builder = ehc_builder_before(function, id),
                       .intrinsic = ehc_called_intrinsic(function, value),
                       .type = value->type,
                       .arguments = value->operands + first,
                       .argument_count = value->operand_count - first,
                       .funclet = is_call(value) ? value->operands[CALL_FUNCLET] : NO_VALUE};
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

bool ehc_expand_intrinsics(Function *function, Analyses *analyses)
{
    const uint32_t count = function->values.count;
    ValueList work = {0};
    ValueList atomics = {0};
    for (ValueId id = FIRST_ARGUMENT; id < count; id++) {
        const Value *value = value_at(function, id);
        if (!is_call(value) && value->opcode != OP_FREM && value->opcode != OP_ATOMICRMW &&
            value->variant == 0)
            continue;
        if (needs_work(function, value))
            PUSH(scratch_of(function), &work, id);
        else if (needs_retries(function, value))
            PUSH(scratch_of(function), &atomics, id);
    }
    if (work.count == 0 && atomics.count == 0)
        return false;
    FOR_EACH (const ValueId, id, &work) {
        if (opcode_of(function, *id) == OP_INVOKE) {
            turn_into_call(function, *id);
            forget_analyses(analyses);
        }
    }
    ehc_remove_unreachable(function, analyses);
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
