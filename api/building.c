/* The public interface: a builder's place in its function, and the checks of its handles. */
#include "api/building.h"

#include "ir/debug.h"
#include "analysis/rejection.h"
#include "ir/printer.h"

void ehc_check_open(const ehc_builder *builder)
{
    library_module(module_of(builder))->location = builder->at.location;
    if (builder->at.block == NO_BLOCK)
        ehc_misuse(module_of(builder), "@%s is complete, and cannot be added to",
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
        ehc_misuse(module_of(builder), "the current block, %s, already ends in a terminator",
                   ehc_describe_block(builder->at.function, block));
    if (block != ENTRY_BLOCK && block_at(builder->at.function, block)->first == NO_VALUE)
        PUSH(&module_of(builder)->arena, &builder->order, block);
    return &builder->at;
}

ValueId ehc_check_optional_value(const ehc_builder *builder, ehc_value value)
{
    if (value.index >= builder->at.function->values.count ||
        (value.index != NO_VALUE && value.owner != function_stamp(builder)))
        ehc_misuse(module_of(builder), "this is not a value of the function");
    return (ValueId)value.index;
}

ValueId ehc_check_value(const ehc_builder *builder, ehc_value value)
{
    if (value.index == NO_VALUE)
        ehc_misuse(module_of(builder), "a value is needed here, but the handle is zero");
    return ehc_check_optional_value(builder, value);
}

ValueId *ehc_check_values(const ehc_builder *builder, const ehc_value *values, uint32_t count)
{
    ehc_check_array(module_of(builder), values, count);
    ValueId *checked = NEW_UNSET(scratch_of(builder->at.function), ValueId, count);
    for (uint32_t i = 0; i < count; i++)
        checked[i] = ehc_check_value(builder, values[i]);
    return checked;
}

ValueId ehc_check_data(const ehc_builder *builder, ehc_value value)
{
    const ValueId id = ehc_check_value(builder, value);
    if (!ehc_is_sized(module_of(builder), type_of(builder->at.function, id)))
        ehc_misuse(module_of(builder), "a value whose type has a size is needed here");
    return id;
}

BlockId ehc_check_block(const ehc_builder *builder, ehc_block block)
{
    if (block.index == NO_BLOCK)
        ehc_misuse(module_of(builder), "a block is needed here, but the handle is zero");
    if (block.index >= builder->at.function->blocks.count || block.owner != function_stamp(builder))
        ehc_misuse(module_of(builder), "this is not a block of the function");
    return (BlockId)block.index;
}

static Name intern_name(Module *module, const char *name)
{
    return name ? ehc_intern(&module->names, text_of(name)) : NO_NAME;
}

/* An array that doubles leaves its old copies in the arena. So each function is built in the arrays
 * of the one before, which is most likely finished, and which moves to arrays of just its size. */
static void take_over_arrays(Function *function, Function *previous)
{
    const Function roomy = *previous;
    ehc_fit_body(previous);
    function->values = roomy.values;
    function->blocks = roomy.blocks;
    ehc_start_body(function);
}

ehc_builder *ehc_function_define(ehc_module *module, ehc_global function)
{
    ehc_builder *volatile made = NULL;
    GUARDED (module) {
        const GlobalId id = ehc_check_global(module, function, GLOBAL_FUNCTION);
        if (global_body(module, id))
            ehc_fail(module->context, NO_LOCATION, "@%s is defined twice", global_name(module, id));
        ehc_builder *builder = NEW(&module->arena, ehc_builder);
        builder->escapes.numbers.arena = &module->arena;
        builder->at.function = ehc_define_function(module, id, &module->arena);
        builder->older = library_module(module)->builders;
        if (builder->older)
            take_over_arrays(builder->at.function, builder->older->at.function);
        builder->at.block = ehc_add_block(builder->at.function, intern_name(module, "entry"));
        PUSH(&module->arena, &builder->order, ENTRY_BLOCK);
        made = library_module(module)->builders = builder;
    }
    return made;
}

/* A block that something names must have been built. */
static void check_target(const Function *function, ValueId user, BlockId target)
{
    const Block *block = block_at(function, target);
    if (block->first == NO_VALUE)
        ehc_reject(function, user, "this %s names a block that is empty%s%s",
                   ehc_opcode_spellings[opcode_of(function, user)], block->name ? ", %" : "",
                   block->name ? name_text(&function->module->names, block->name).bytes : "");
}

static void check_targets(const Function *function)
{
    for (ValueId id = NO_VALUE; id < function->values.count; id++) {
        const Value *value = value_at(function, id);
        for (uint32_t i = 0; value->block != NO_BLOCK && i < value->target_count; i++)
            check_target(function, id, targets_of(value)[i]);
    }
}

void ehc_complete_function(ehc_builder *builder)
{
    Function *function = builder->at.function;
    if (block_at(function, ENTRY_BLOCK)->first == NO_VALUE)
        ehc_reject_global(function->module, function->global, "has an empty entry block");
    ehc_complete_phis(builder);
    ehc_complete_escapes(builder);
    check_targets(function);
    ehc_reorder_blocks(function, builder->order.items, builder->order.count);
    ehc_notice_outlining(function);
    builder->at.block = NO_BLOCK;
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
    builder->at.location = location_of_offset(offset);
    Global *global = global_at(module_of(builder), builder->at.function->global);
    if (global->location == NO_LOCATION)
        global->location = builder->at.location;
}

/* A position gets a location of its own, beyond the end of any source text. */
static void set_position(ehc_builder *builder, const char *path, uint32_t line, uint32_t column)
{
    enum { FIRST_MADE_OFFSET = 3 << 29 };
    Module *module = module_of(builder);
    if (!path || !*path)
        ehc_fail(module->context, builder->at.location, "a position needs the path of a file");
    const SourcePosition position = {ehc_add_file(module, text_of(path), (Checksum){0}), line,
                                     column};
    const size_t offset = FIRST_MADE_OFFSET + (size_t)module->debug->positions.count;
    ehc_note_position(module, location_of_offset(offset), position);
    ehc_set_location(builder, offset);
}

void ehc_set_position(ehc_builder *builder, const char *path, uint32_t line, uint32_t column)
{
    BUILD(builder, set_position(builder, path, line, column));
}

static ValueId give_name(const ehc_builder *builder, const char *name, ValueId id)
{
    if (!is_constant(builder->at.function, id))
        value_at(builder->at.function, id)->name = intern_name(module_of(builder), name);
    return id;
}

ehc_value ehc_named(ehc_builder *builder, const char *name, ehc_value value)
{
    RETURN_BUILT(builder, give_name(builder, name, ehc_check_optional_value(builder, value)));
}

ehc_type ehc_value_type(ehc_builder *builder, ehc_value value)
{
    volatile TypeId type = TYPE_VOID;
    BUILD(builder, type = type_of(builder->at.function, ehc_check_optional_value(builder, value)));
    return HANDLE(ehc_type, module_of(builder), type);
}

static ValueId argument(const ehc_builder *builder, uint32_t index)
{
    if (index >= builder->at.function->argument_count)
        ehc_misuse(module_of(builder), "the function has no argument %u", index);
    return (ValueId)(FIRST_ARGUMENT + index);
}

ehc_value ehc_function_argument(ehc_builder *builder, uint32_t index)
{
    RETURN_BUILT(builder, argument(builder, index));
}
