/* The public interface: places in the frame. */
#include "api/building.h"

static Builder after_locals(const ehc_builder *builder)
{
    Function *function = builder->at.function;
    const ValueId next = builder->last_local ? value_at(function, builder->last_local)->next
                                             : block_at(function, ENTRY_BLOCK)->first;
    return (Builder){function, ENTRY_BLOCK, next, builder->at.location};
}

static ValueId emit_single(const Builder *place, ehc_type type)
{
    Function *function = place->function;
    return ehc_emit_alloca(place, ehc_check_sized_type(function->module, type),
                           ehc_integer(function, TYPE_I32, 1));
}

static ValueId add_local(ehc_builder *builder, ehc_type type)
{
    const Builder top = after_locals(builder);
    builder->last_local = emit_single(&top, type);
    return builder->last_local;
}

ehc_value ehc_build_local(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, add_local(builder, type));
}

ehc_value ehc_build_alloca(ehc_builder *builder, ehc_type type, ehc_value count)
{
    RETURN_BUILT(builder,
                 ehc_emit_alloca(ehc_place(builder), ehc_check_sized_type(module_of(builder), type),
                                 ehc_check_value(builder, count)));
}

static ValueId emit_inalloca(const Builder *place, ehc_type type)
{
    const ValueId id = emit_single(place, type);
    value_at(place->function, id)->flags = FLAG_INALLOCA;
    return id;
}

ehc_value ehc_build_inalloca(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, emit_inalloca(ehc_place(builder), type));
}

static const Signature escape_signature = {.is_variadic = true};

static uint32_t escape(ehc_builder *builder, ValueId local)
{
    Module *module = module_of(builder);
    EscapedLocals *escapes = &builder->escapes;
    if (escapes->intrinsic == NO_GLOBAL)
        escapes->intrinsic = ehc_declare_function(module, text_of("llvm.localescape"),
                                                  ehc_intern_signature(module, &escape_signature));
    uint32_t *number = ehc_map_slot(&escapes->numbers, local);
    if (*number == 0)
        *number = 1 + PUSH(&module->arena, &escapes->locals, local);
    escapes->location = builder->at.location;
    return *number - 1;
}

uint32_t ehc_escape_local(ehc_builder *builder, ehc_value local)
{
    volatile uint32_t index = 0;
    BUILD(builder, index = escape(builder, ehc_check_value(builder, local)));
    return index;
}

void ehc_complete_escapes(const ehc_builder *builder)
{
    Function *function = builder->at.function;
    const ValueList *locals = &builder->escapes.locals;
    if (locals->count == 0)
        return;
    Builder top = after_locals(builder);
    top.location = builder->escapes.location;
    ehc_emit_open_call(&top, escape_signature, ehc_address(function, builder->escapes.intrinsic, 0),
                       locals->items, locals->count);
}
