/* Making helpers: the intrinsics that tie one to its parent's frame, and the parts of a filter. */
#include "transforms/funclets/parent_frame.h"

#include "analysis/queries.h"
#include "ir/attributes.h"
#include "support/phrase.h"

enum { EXECUTE_HANDLER = 1 };

ValueId ehc_emit_variadic_intrinsic(const Builder *builder, const char *name, TypeId result,
                                    const ValueList *arguments)
{
    const Signature shape = {.result.type = result, .is_variadic = true, .count = arguments->count};
    return ehc_emit_shaped_call(builder, name, shape, arguments->items);
}

EscapedLocals ehc_read_escapes(Function *parent)
{
    EscapedLocals escapes = {
        .parent = parent, .call = find_escape_call(parent), .indices.arena = scratch_of(parent)};
    const Value *call = value_at(parent, escapes.call);
    for (uint32_t i = CALL_ARGUMENTS; i < call->operand_count; i++)
        *ehc_map_slot(&escapes.indices, call->operands[i]) =
            1 + PUSH(scratch_of(parent), &escapes.locals, call->operands[i]);
    return escapes;
}

uint32_t ehc_escape_index(EscapedLocals *escapes, ValueId local)
{
    uint32_t *index = ehc_map_slot(&escapes->indices, local);
    if (*index == 0)
        *index = 1 + PUSH(escapes->indices.arena, &escapes->locals, local);
    return *index - 1;
}

/* The call goes last in the entry block, after every alloca. */
void ehc_write_escapes(EscapedLocals *escapes)
{
    Function *parent = escapes->parent;
    if (escapes->locals.count == 0)
        return;
    if (escapes->call != NO_VALUE)
        ehc_remove(parent, escapes->call);
    const Builder builder = builder_in_entry(parent);
    escapes->call =
        ehc_emit_variadic_intrinsic(&builder, "llvm.localescape", TYPE_VOID, &escapes->locals);
}

GlobalId ehc_add_global_for(const Function *parent, GlobalKind kind, const char *suffix)
{
    Module *module = parent->module;
    const char *name =
        ehc_phrase(scratch_of(parent), "%s.%s", global_name(module, parent->global), suffix);
    const GlobalId id = ehc_add_global(module, kind, text_of(name), NO_LOCATION);
    global_at(module, id)->linkage = LINKAGE_INTERNAL;
    return id;
}

Function *ehc_add_helper(const Function *parent, const char *suffix, TypeId result, Arena *arena)
{
    static const TypeId parameters[] = {TYPE_POINTER, TYPE_POINTER};
    Module *module = parent->module;
    const GlobalId id = ehc_add_global_for(parent, GLOBAL_FUNCTION, suffix);
    Global *global = global_at(module, id);
    global->comdat = global_at(module, parent->global)->comdat;
    global->function.signature =
        ehc_plain_signature(module, result, parameters, module->target == TARGET_X64 ? 2 : 0);
    global_at(module, id)->attributes = ehc_inherited_attributes(module, parent->global);
    return ehc_define_function(module, id, arena);
}

ValueId ehc_emit_local_address(const Builder *builder)
{
    return ehc_emit_named_call(builder, "llvm.localaddress", TYPE_POINTER, NULL, 0);
}

ValueId ehc_emit_given_frame(const Builder *builder)
{
    if (builder->function->module->target == TARGET_X64)
        return FIRST_ARGUMENT + 1;
    const ValueId caller = ehc_integer(builder->function, TYPE_I32, 1);
    return ehc_emit_named_call(builder, "llvm.frameaddress.p0", TYPE_POINTER, &caller, 1);
}

ValueId ehc_emit_parent_frame(const Builder *builder, GlobalId parent, ValueId given)
{
    const ValueId arguments[] = {ehc_address(builder->function, parent, 0), given};
    return ehc_emit_named_call(builder, "llvm.eh.recoverfp", TYPE_POINTER, arguments,
                               COUNT_OF(arguments));
}

ValueId ehc_emit_recover(const Builder *builder, GlobalId parent, ValueId frame, uint32_t index)
{
    ValueId arguments[] = {ehc_address(builder->function, parent, 0), frame, NO_VALUE};
    arguments[2] = ehc_integer(builder->function, TYPE_I32, index);
    return ehc_emit_named_call(builder, "llvm.localrecover", TYPE_POINTER, arguments,
                               COUNT_OF(arguments));
}

/* On x64 a filter is given the EXCEPTION_POINTERS; on x86 they are in the registration node. */
ValueId ehc_emit_code_in_filter(const Builder *builder, ValueId given)
{
    Function *filter = builder->function;
    ValueId pointers = FIRST_ARGUMENT;
    if (filter->module->target == TARGET_X86) {
        const ValueId offset = ehc_integer(filter, TYPE_I32, -X86_POINTERS_BELOW_FRAME);
        pointers = ehc_emit_load(builder, TYPE_POINTER,
                                 ehc_emit_binary(builder, OP_PTRADD, given, offset));
    }
    return ehc_emit_load(builder, TYPE_I32, ehc_emit_load(builder, TYPE_POINTER, pointers));
}

ValueId ehc_emit_verdict(const Builder *builder, GlobalId other)
{
    static const ValueId arguments[] = {FIRST_ARGUMENT, FIRST_ARGUMENT + 1};
    Function *filter = builder->function;
    if (other == NO_GLOBAL)
        return ehc_integer(filter, TYPE_I32, EXECUTE_HANDLER);
    const SignatureId signature = global_at(filter->module, filter->global)->function.signature;
    const ValueId call =
        ehc_emit_call(builder, signature, ehc_address(filter, other, 0), NO_VALUE, arguments);
    value_at(filter, call)->flags |= filter->module->target == TARGET_X86 ? FLAG_MUST_TAIL : 0;
    return call;
}
