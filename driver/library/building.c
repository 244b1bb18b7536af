/* The public interface: a builder's place in its function, and constants. */
#include "driver/library/building.h"

#include "support/floats.h"

void ehc_check_open(const ehc_builder *builder)
{
    if (builder->at.block == NO_BLOCK)
        FAIL_BUILDING(builder, "@%s is complete, and cannot be added to",
                      global_name(module_of(builder), builder->at.function->global));
}

bool ehc_block_is_ended(const ehc_builder *builder)
{
    return builder && builder->at.block != NO_BLOCK &&
           opcode_has((Opcode)terminator_of(builder->at.function, builder->at.block)->opcode,
                      IS_TERMINATOR);
}

const Builder *ehc_place(ehc_builder *builder)
{
    const BlockId block = builder->at.block;
    if (ehc_block_is_ended(builder))
        FAIL_BUILDING(builder, "the current block already ends in a terminator");
    if (block != ENTRY_BLOCK && block_at(builder->at.function, block)->first == NO_VALUE)
        PUSH(&module_of(builder)->arena, &builder->order, block);
    return &builder->at;
}

ValueId ehc_check_value(const ehc_builder *builder, ehc_value value)
{
    if (value.index >= builder->at.function->values.count ||
        (value.index != NO_VALUE && value.owner != function_stamp(builder)))
        FAIL_BUILDING(builder, "this is not a value of the function");
    return (ValueId)value.index;
}

ValueId ehc_check_data(const ehc_builder *builder, ehc_value value)
{
    const ValueId id = ehc_check_value(builder, value);
    if (!ehc_is_sized(module_of(builder), type_of(builder->at.function, id)))
        FAIL_BUILDING(builder, "a value whose type has a size is needed here");
    return id;
}

BlockId ehc_check_block(const ehc_builder *builder, ehc_block block)
{
    if (block.index == NO_BLOCK || block.index >= builder->at.function->blocks.count ||
        block.owner != function_stamp(builder))
        FAIL_BUILDING(builder, "this is not a block of the function");
    return (BlockId)block.index;
}

static Name intern_name(Module *module, const char *name)
{
    return name ? ehc_intern(&module->names, text_of(name)) : NO_NAME;
}

ehc_builder *ehc_function_define(ehc_module *module, ehc_global function)
{
    ehc_builder *volatile made = NULL;
    GUARDED (module) {
        const GlobalId id = ehc_check_global(module, function, GLOBAL_FUNCTION);
        if (global_body(module, id))
            MISUSE(module, "@%s is defined twice", global_name(module, id));
        ehc_builder *builder = NEW(&module->arena, ehc_builder);
        builder->at.function = ehc_define_function(module, id);
        builder->at.block = ehc_add_block(builder->at.function, intern_name(module, "entry"));
        PUSH(&module->arena, &builder->order, ENTRY_BLOCK);
        builder->older = library_module(module)->builders;
        made = library_module(module)->builders = builder;
    }
    return made;
}

void ehc_set_personality(ehc_builder *builder, ehc_global personality)
{
    BUILD(builder, builder->at.function->personality =
                       ehc_check_global(module_of(builder), personality, GLOBAL_FUNCTION));
}

ehc_block ehc_block_add(ehc_builder *builder, const char *name)
{
    volatile BlockId block = NO_BLOCK;
    BUILD(builder,
          block = ehc_add_block(builder->at.function, intern_name(module_of(builder), name)));
    return LOCAL_HANDLE(ehc_block, builder, block);
}

ehc_block ehc_current_block(const ehc_builder *builder)
{
    return LOCAL_HANDLE(ehc_block, builder, builder ? builder->at.block : NO_BLOCK);
}

void ehc_set_block(ehc_builder *builder, ehc_block block)
{
    BUILD(builder, builder->at.block = ehc_check_block(builder, block));
}

/* A function's first location is also where errors about all of it are reported. */
void ehc_set_location(ehc_builder *builder, size_t offset)
{
    if (!builder || builder->at.block == NO_BLOCK)
        return;
    builder->at.location = offset < LOCATION_LIMIT ? (Location)(offset + 1) : NO_LOCATION;
    Global *global = global_at(module_of(builder), builder->at.function->global);
    if (global->location == NO_LOCATION)
        global->location = builder->at.location;
}

static ValueId give_name(const ehc_builder *builder, const char *name, ValueId id)
{
    if (!is_constant(builder->at.function, id))
        value_at(builder->at.function, id)->name = intern_name(module_of(builder), name);
    return id;
}

ehc_value ehc_named(ehc_builder *builder, const char *name, ehc_value value)
{
    RETURN_BUILT(builder, give_name(builder, name, ehc_check_value(builder, value)));
}

ehc_type ehc_value_type(ehc_builder *builder, ehc_value value)
{
    volatile TypeId type = TYPE_VOID;
    BUILD(builder, type = type_of(builder->at.function, ehc_check_value(builder, value)));
    return HANDLE(ehc_type, module_of(builder), type);
}

static ValueId argument(const ehc_builder *builder, uint32_t index)
{
    if (index >= builder->at.function->argument_count)
        FAIL_BUILDING(builder, "the function has no argument %u", index);
    return (ValueId)(FIRST_ARGUMENT + index);
}

ehc_value ehc_function_argument(ehc_builder *builder, uint32_t index)
{
    RETURN_BUILT(builder, argument(builder, index));
}

static TypeId constant_type(const ehc_builder *builder, ehc_type type, bool (*suits)(TypeId))
{
    const TypeId id = ehc_check_type(module_of(builder), type);
    if (!ehc_is_sized(module_of(builder), id) || (suits && !suits(id)))
        FAIL_BUILDING(builder, "this constant cannot have that type");
    return id;
}

ehc_value ehc_const_integer(ehc_builder *builder, ehc_type type, int64_t value)
{
    RETURN_BUILT(builder, ehc_integer(builder->at.function,
                                      constant_type(builder, type, is_integer_type), value));
}

ehc_value ehc_const_wide_integer(ehc_builder *builder, ehc_type type, uint64_t low, uint64_t high)
{
    RETURN_BUILT(builder,
                 ehc_wide_integer(builder->at.function,
                                  constant_type(builder, type, is_integer_type), low, high));
}

ehc_value ehc_const_real(ehc_builder *builder, volatile ehc_type type, double value)
{
    RETURN_BUILT(builder,
                 ehc_float_bits(builder->at.function, constant_type(builder, type, is_float_type),
                                type.index == TYPE_FLOAT ? bits_of_float((float)value)
                                                         : bits_of_double(value)));
}

ehc_value ehc_const_zero(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, ehc_zero(builder->at.function, constant_type(builder, type, NULL)));
}

ehc_value ehc_const_undef(ehc_builder *builder, ehc_type type)
{
    RETURN_BUILT(builder, ehc_undef(builder->at.function, constant_type(builder, type, NULL)));
}

ValueId ehc_address_or_null(const ehc_builder *builder, ehc_global global)
{
    const GlobalId id = ehc_check_optional_global(module_of(builder), global);
    return id ? ehc_address(builder->at.function, id, 0)
              : ehc_zero(builder->at.function, TYPE_POINTER);
}

ehc_value ehc_const_address(ehc_builder *builder, ehc_global global)
{
    RETURN_BUILT(builder, ehc_address_or_null(builder, global));
}

ehc_value ehc_const_block_address(ehc_builder *builder, ehc_block block)
{
    RETURN_BUILT(builder,
                 ehc_address(builder->at.function,
                             ehc_block_label(builder->at.function, ehc_check_block(builder, block)),
                             0));
}
