/* Decoding the arguments of llvm.eh.actions, and C++ selectors. */
#include "analysis/landing/action_lists.h"

#include "analysis/rejection.h"

enum { ONLY_CXX_EXCEPTIONS = 0x40 };

typedef struct {
    const Function *function;
    ValueId call;
    uint32_t next;
} Reader;

static _Noreturn void reject_list(const Reader *reader)
{
    ehc_reject(reader->function, reader->call,
               "each action must be `i32 0, cleanup` or `i32 1, selector, i32 escape index or -1, "
               "handler`");
}

static ValueId take(Reader *reader, TypeId type)
{
    const Value *call = value_at(reader->function, reader->call);
    if (reader->next == call->operand_count ||
        type_of(reader->function, call->operands[reader->next]) != type)
        reject_list(reader);
    return call->operands[reader->next++];
}

static int32_t take_number(Reader *reader, int32_t least, int32_t most)
{
    const Value *number = value_at(reader->function, take(reader, TYPE_I32));
    if (number->opcode != OP_INTEGER || (int64_t)number->bits < least ||
        (int64_t)number->bits > most)
        reject_list(reader);
    return (int32_t)(int64_t)number->bits;
}

static GlobalId take_global(Reader *reader, GlobalKind kind, bool may_be_null)
{
    const Function *function = reader->function;
    const ValueId id = take(reader, TYPE_POINTER);
    const GlobalId global = ehc_global_of(function, id);
    const bool is_null = opcode_of(function, id) == OP_INTEGER && value_at(function, id)->bits == 0;
    if (is_null ? !may_be_null : global_at(function->module, global)->kind != kind)
        reject_list(reader);
    return global;
}

ValueId ehc_actions_call(const Function *function, BlockId pad)
{
    const Value *landing = value_at(function, ehc_pad_of(function, pad));
    const bool is_there =
        landing->opcode == OP_LANDINGPAD &&
        ehc_called_intrinsic(function, value_at(function, landing->next)) == INTRINSIC_ACTIONS;
    return is_there ? landing->next : NO_VALUE;
}

ActionList ehc_read_actions(const Function *function, ValueId call)
{
    const bool has_filters = is_seh(ehc_personality(function));
    Reader reader = {function, call, CALL_ARGUMENTS};
    ActionList actions = {0};
    while (reader.next < value_at(function, call)->operand_count) {
        Action action = {(ActionKind)take_number(&reader, ACTION_CLEANUP, ACTION_CATCH),
                         .object = NO_CATCH_OBJECT};
        if (action.kind == ACTION_CATCH) {
            action.selector =
                take_global(&reader, has_filters ? GLOBAL_FUNCTION : GLOBAL_VARIABLE, true);
            action.object = take_number(&reader, NO_CATCH_OBJECT, INT32_MAX);
        }
        action.handler = take_global(
            &reader, has_filters && action.kind == ACTION_CATCH ? GLOBAL_LABEL : GLOBAL_FUNCTION,
            false);
        PUSH(scratch_of(function), &actions, action);
    }
    return actions;
}

/* Where faults are catchable a catch-all takes them too, as `catch (...)` does under /EHa. */
CaughtType ehc_caught_type(const Module *module, GlobalId selector)
{
    if (selector == NO_GLOBAL)
        return (CaughtType){NO_GLOBAL, module->catches_faults ? 0 : ONLY_CXX_EXCEPTIONS};
    const Variable *variable = &global_at(module, selector)->variable;
    const Type *type = type_at(module, variable->type);
    if (!variable->is_defined || !type->fields || type->count != 2 ||
        type->fields[0].type != TYPE_I32 || type->fields[1].type != TYPE_POINTER)
        return (CaughtType){selector, 0};
    return (CaughtType){variable->pointers.count > 0 ? LAST(&variable->pointers).target : NO_GLOBAL,
                        variable->bytes ? (uint32_t)read_little_endian(variable->bytes, 4) : 0};
}
