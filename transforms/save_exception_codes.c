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
 * The tail call lets the old filter start just as if the runtime had called it. That matters on
 * x86, where it finds the parent's frame in EBP. */
#include "ir/builder.h"
#include "support/buffer.h"
#include "transforms/seh.h"

enum { X86_POINTERS_OFFSET = -20, EXECUTE_HANDLER = 1 };

static ValueId call_intrinsic(const Builder *builder, const char *name, TypeId result,
                              const ValueId *arguments, uint32_t count)
{
    Function *function = builder->function;
    TypeId types[3];
    for (uint32_t i = 0; i < count; i++)
        types[i] = type_of(function, arguments[i]);
    const SignatureId signature = ehc_plain_signature(function->module, result, types, count);
    const GlobalId callee = ehc_declare_function(function->module, text_of(name), signature);
    return ehc_emit_call(builder, signature, ehc_address(function, callee, 0), NO_VALUE, arguments);
}

static ValueId find_or_add_escape(Function *function)
{
    FOR_EACH_INSTRUCTION (id, function, ENTRY_BLOCK)
        if (ehc_called_intrinsic(function, value_at(function, id)) == INTRINSIC_LOCAL_ESCAPE)
            return id;
    const SignatureId signature = ehc_intern_signature(
        function->module, &(Signature){.result.type = TYPE_VOID, .is_variadic = true});
    const GlobalId callee =
        ehc_declare_function(function->module, text_of("llvm.localescape"), signature);
    const Builder builder = ehc_builder_before(function, block_at(function, ENTRY_BLOCK)->last);
    return ehc_emit_call(&builder, signature, ehc_address(function, callee, 0), NO_VALUE, NULL);
}

/* The new slots go last, so the indices that other filters use still hold. */
static void add_escapes(Function *function, ValueId escape, const ValueList *slots)
{
    const uint32_t known = value_at(function, escape)->operand_count - CALL_ARGUMENTS;
    Signature signature = *signature_at(function->module, value_at(function, escape)->signature);
    signature.count = known + slots->count;
    Parameter *parameters = NEW_ARRAY(scratch_of(function), Parameter, signature.count);
    for (uint32_t i = 0; i < signature.count; i++)
        parameters[i].type = TYPE_POINTER;
    signature.parameters = parameters;

    ehc_resize(function, escape, CALL_ARGUMENTS + signature.count, 0);
    Value *call = value_at(function, escape);
    call->signature = ehc_intern_signature(function->module, &signature);
    for (uint32_t i = 0; i < slots->count; i++)
        call->operands[CALL_ARGUMENTS + known + i] = slots->items[i];
}

/* On x64 a filter is given the EXCEPTION_POINTERS and the frame; on x86, no arguments. */
static Function *start_filter(const Function *parent)
{
    static const TypeId parameters[] = {TYPE_POINTER, TYPE_POINTER};
    Module *module = parent->module;
    Buffer name = {.arena = scratch_of(parent)};
    ehc_put_format(&name, "%s.filter", global_name(module, parent->global));
    const GlobalId id = ehc_add_global(module, GLOBAL_FUNCTION, buffer_text(&name), NO_LOCATION);
    Global *global = global_at(module, id);
    global->linkage = LINKAGE_INTERNAL;
    global->comdat = global_at(module, parent->global)->comdat;
    global->function.signature =
        ehc_plain_signature(module, TYPE_I32, parameters, module->target == TARGET_X64 ? 2 : 0);
    return ehc_define_function(module, id);
}

static void store_code(const Builder *builder, GlobalId parent, uint32_t index)
{
    Function *filter = builder->function;
    ValueId pointers = FIRST_ARGUMENT;
    ValueId frame = FIRST_ARGUMENT + 1;
    if (filter->module->target == TARGET_X86) {
        const ValueId caller = ehc_integer(filter, TYPE_I32, 1);
        frame = call_intrinsic(builder, "llvm.frameaddress.p0", TYPE_POINTER, &caller, 1);
        const ValueId offset = ehc_integer(filter, TYPE_I32, X86_POINTERS_OFFSET);
        pointers = ehc_emit_load(builder, TYPE_POINTER,
                                 ehc_emit_binary(builder, OP_PTRADD, frame, offset));
    }
    const ValueId owner = ehc_address(filter, parent, 0);
    frame =
        call_intrinsic(builder, "llvm.eh.recoverfp", TYPE_POINTER, (ValueId[]){owner, frame}, 2);
    const ValueId slot =
        call_intrinsic(builder, "llvm.localrecover", TYPE_POINTER,
                       (ValueId[]){owner, frame, ehc_integer(filter, TYPE_I32, index)}, 3);
    const ValueId record = ehc_emit_load(builder, TYPE_POINTER, pointers);
    ehc_emit_store(builder, ehc_emit_load(builder, TYPE_I32, record), slot);
}

static ValueId verdict_of(const Builder *builder, GlobalId old_filter)
{
    static const ValueId arguments[] = {FIRST_ARGUMENT, FIRST_ARGUMENT + 1};
    Function *filter = builder->function;
    if (old_filter == NO_GLOBAL)
        return ehc_integer(filter, TYPE_I32, EXECUTE_HANDLER);
    const SignatureId signature = global_at(filter->module, filter->global)->function.signature;
    const ValueId call =
        ehc_emit_call(builder, signature, ehc_address(filter, old_filter, 0), NO_VALUE, arguments);
    value_at(filter, call)->flags |= FLAG_MUST_TAIL;
    return call;
}

static void wrap_filter(Function *function, ValueId pad, uint32_t index)
{
    ValueId *selector = &value_at(function, pad)->operands[CATCH_SELECTOR];
    Function *filter = start_filter(function);
    const Builder builder = {filter, ehc_add_block(filter, NO_NAME), NO_VALUE,
                             value_at(function, pad)->location};
    store_code(&builder, function->global, index);
    const ValueId verdict = verdict_of(&builder, ehc_global_of(function, *selector));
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

static ValueList find_requests(const Function *function)
{
    ValueList requests = {0};
    FOR_EACH_BLOCK (block, function)
        FOR_EACH_INSTRUCTION (id, function, block)
            if (ehc_called_intrinsic(function, value_at(function, id)) == INTRINSIC_EXCEPTION_CODE)
                PUSH(scratch_of(function), &requests, id);
    return requests;
}

typedef struct {
    ValueList pads, slots; /* in step */
    ValueId *slot_of;      /* by pad */
} SavedCodes;

static ValueId load_code(Function *function, SavedCodes *saved, ValueId request)
{
    const ValueId pad = value_at(function, request)->operands[CALL_ARGUMENTS];
    if (saved->slot_of[pad] == NO_VALUE) {
        const Name name = ehc_intern(&function->module->names, text_of("code.slot"));
        saved->slot_of[pad] = ehc_add_slot(function, TYPE_I32, name);
        PUSH(scratch_of(function), &saved->pads, pad);
        PUSH(scratch_of(function), &saved->slots, saved->slot_of[pad]);
    }
    const Builder builder = ehc_builder_before(function, request);
    return ehc_emit_load(&builder, TYPE_I32, saved->slot_of[pad]);
}

static void add_filters(Function *function, const SavedCodes *saved)
{
    const ValueId escape = find_or_add_escape(function);
    const uint32_t first = value_at(function, escape)->operand_count - CALL_ARGUMENTS;
    add_escapes(function, escape, &saved->slots);
    for (uint32_t i = 0; i < saved->pads.count; i++)
        wrap_filter(function, saved->pads.items[i], first + i);
}

bool ehc_save_exception_codes(Function *function, Analyses *analyses)
{
    (void)analyses;
    if (!is_seh(ehc_personality(function)) ||
        !ehc_is_defined_here(global_at(function->module, function->global)))
        return false;
    const ValueList requests = find_requests(function);
    if (requests.count == 0)
        return false;

    const uint32_t count = function->values.count;
    const bool *is_needed = find_needed_values(function);
    ValueId *replacements = NEW_ARRAY(scratch_of(function), ValueId, count);
    SavedCodes saved = {.slot_of = NEW_ARRAY(scratch_of(function), ValueId, count)};
    FOR_EACH (const ValueId, request, &requests) {
        replacements[*request] = is_needed[*request] ? load_code(function, &saved, *request)
                                                     : ehc_undef(function, TYPE_I32);
        ehc_remove(function, *request);
    }
    ehc_replace_uses(function, replacements, count);
    if (saved.pads.count > 0)
        add_filters(function, &saved);
    return true;
}
