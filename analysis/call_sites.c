/* Sorting every use of a function's address into calls and escapes.
 *
 *   call void @f(i32 1)                    a site, whatever the signature of the call
 *   %n = ptrtoint ptr @f to i64            neither: the uses of %n count instead
 *   call void @spawn(ptr @f, i32 1)        a site if the !callback of @spawn says so
 *   store ptr @f, ptr %p                   an escape, as is any other use
 *
 * A blockaddress names a function too, but gives no way to call it. */
#include "analysis/call_sites.h"

enum { MOST_CASTS = 8 };

/* The global that a value points into, seen through aliases and casts that lose nothing. */
static Address address_in(const Function *function, const Value *value)
{
    const Module *module = function->module;
    for (int casts = 0; casts < MOST_CASTS; casts++) {
        if (value->opcode == OP_ADDRESS)
            return ehc_resolve_alias(module, value->address);
        if (value->opcode != OP_INTTOPTR &&
            (value->opcode != OP_PTRTOINT || value->type != word_type(module)))
            break;
        value = value_at(function, value->operands[0]);
    }
    return (Address){NO_GLOBAL, 0};
}

static const Callback *callback_through(const Function *caller, const Value *call, uint32_t operand)
{
    const Global *broker =
        global_at(caller->module, ehc_global_of(caller, call->operands[CALL_CALLEE]));
    if (broker->kind == GLOBAL_FUNCTION)
        for (const Callback *each = broker->function.callbacks; each; each = each->next)
            if (CALL_ARGUMENTS + each->callee == operand)
                return each;
    return NULL;
}

static void note_uses(CallSites *sites, const Function *function, ValueId id)
{
    const Value *user = value_at(function, id);
    for (uint32_t i = 0; i < user->operand_count; i++) {
        const Address used = address_in(function, value_at(function, user->operands[i]));
        CallSites *own = &sites[used.global];
        if (own->has_unknown || address_in(function, user).global != NO_GLOBAL)
            continue;
        const Callback *callback = is_call(user) ? callback_through(function, user, i) : NULL;
        if (used.offset == 0 && is_call(user) && (i == CALL_CALLEE || callback))
            PUSH(scratch_of(function), &own->known, (CallSite){function, id, callback});
        else
            own->has_unknown = true;
    }
}

/* The start-up code and the code generator call some functions by name. */
static bool has_hidden_callers(Text name)
{
    return text_is(name, "main") || text_is(name, "memcpy") || text_is(name, "memmove") ||
           text_is(name, "memset") || text_starts_with(name, "_");
}

static void note_escape(CallSites *sites, const Module *module, GlobalId id)
{
    sites[ehc_resolve_alias(module, (Address){id, 0}).global].has_unknown = true;
}

static void note_global(CallSites *sites, const Module *module, GlobalId id)
{
    const Global *global = global_at(module, id);
    const Function *body = global_body(module, id);
    if (!is_local_linkage(global->linkage) || (!body && global->kind != GLOBAL_ALIAS) ||
        has_hidden_callers(name_text(&module->names, global->name)))
        note_escape(sites, module, id);
    if (global->kind == GLOBAL_VARIABLE)
        FOR_EACH (const DataPointer, pointer, &global->variable.pointers)
            note_escape(sites, module, pointer->target);
    if (body)
        note_escape(sites, module, body->personality);
}

CallSites *ehc_find_call_sites(const Module *module)
{
    CallSites *sites = NEW_ARRAY(&module->context->scratch, CallSites, module->globals.count);
    sites[NO_GLOBAL].has_unknown = true;
    FOR_EACH_GLOBAL (id, module)
        note_global(sites, module, id);
    bool has_candidates = false;
    FOR_EACH_GLOBAL (id, module)
        has_candidates |= global_body(module, id) && !sites[id].has_unknown;
    FOR_EACH_GLOBAL (id, module) {
        const Function *body = has_candidates ? global_body(module, id) : NULL;
        for (ValueId user = NO_VALUE; body && user < body->values.count; user++)
            if (value_at(body, user)->block != NO_BLOCK || opcode_of(body, user) == OP_AGGREGATE)
                note_uses(sites, body, user);
    }
    return sites;
}

static bool is_passed_alike(const Parameter *one, const Parameter *other)
{
    return one->type == other->type && one->pointee == other->pointee &&
           one->in_register == other->in_register;
}

static bool may_return_in_memory(const Module *module, TypeId type)
{
    return is_aggregate_type(type) || (type != TYPE_VOID && bit_width(module, type) > 64);
}

/* Where an argument travels depends on the convention and on all that comes before it. */
static bool lines_up(const Module *module, const Signature *given, const Signature *taken,
                     uint32_t index)
{
    if (given == taken)
        return true;
    if (index >= given->count || given->convention != taken->convention)
        return false;
    if (given->result.type != taken->result.type &&
        (may_return_in_memory(module, given->result.type) ||
         may_return_in_memory(module, taken->result.type)))
        return false;
    for (uint32_t i = 0; i <= index; i++)
        if (!is_passed_alike(&given->parameters[i], &taken->parameters[i]))
            return false;
    return true;
}

/* Which of the broker's arguments the callback gets at that index. */
static uint32_t source_of(const Callback *callback, const Signature *broker, uint32_t index)
{
    if (index < callback->count)
        return callback->arguments[index];
    return callback->passes_rest ? broker->fixed_count + (index - callback->count)
                                 : UNKNOWN_ARGUMENT;
}

ValueId ehc_passed_argument(const CallSite *site, const Function *callee, uint32_t index)
{
    const Module *module = callee->module;
    const Value *call = value_at(site->caller, site->call);
    const Signature *given = signature_at(module, call->signature);
    const Signature *taken = signature_of(callee);
    if (!site->callback)
        return lines_up(module, given, taken, index) ? call->operands[CALL_ARGUMENTS + index]
                                                     : NO_VALUE;
    const Global *broker =
        global_at(module, ehc_global_of(site->caller, call->operands[CALL_CALLEE]));
    const Signature *declared = signature_at(module, broker->function.signature);
    const uint32_t source = source_of(site->callback, declared, index);
    const bool matches = source < given->count &&
                         lines_up(module, given, declared, MIN(source, declared->count - 1)) &&
                         is_passed_alike(&given->parameters[source], &taken->parameters[index]);
    return matches ? call->operands[CALL_ARGUMENTS + source] : NO_VALUE;
}
