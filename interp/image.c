/* Loading: giving globals their addresses and contents, and functions the layout of a frame. */
#include "interp/machine.h"

#include "ir/builder.h"

enum { MAX_FRAME_WORDS = 1 << 26 };

static uint64_t address_of(const Machine *machine, Address address)
{
    address = ehc_resolve_alias(machine->module, address);
    return zero_extend(machine->globals[address.global].address + (uint64_t)address.offset,
                       8 * pointer_size(machine->module));
}

static uint64_t add_epoch(AddressSpace *memory)
{
    const uint64_t address = ehc_add_to_image(memory, 4, 4)->address;
    ehc_store(memory, address, STATIC_IS_MADE, 4);
    return address;
}

/* What has no contents gets an empty region, so that its address still leads back to it. */
static uint64_t place_global(Machine *machine, GlobalId id)
{
    const Module *module = machine->module;
    const Global *global = global_at(module, id);
    const bool is_variable = global->kind == GLOBAL_VARIABLE;
    const bool has_contents = is_variable && global->variable.is_defined;
    if (global->linkage == LINKAGE_EXTERN_WEAK)
        return 0;
    if (is_variable && !has_contents && strcmp(global_name(module, id), "__ImageBase") == 0)
        return image_base(&machine->memory);
    if (is_variable && !has_contents && strcmp(global_name(module, id), "_Init_thread_epoch") == 0)
        return add_epoch(&machine->memory);
    const uint32_t size = has_contents ? type_at(module, global->variable.type)->size : 0;
    machine->memory.location = global->location;
    Region *region = ehc_add_to_image(&machine->memory, size, global->alignment);
    region->global = id;
    if (is_variable && !has_contents)
        region->kind = REGION_EXTERNAL;
    else if (!is_variable || global->variable.is_constant)
        region->kind = REGION_CONSTANT;
    if (has_contents && global->variable.bytes)
        memcpy(region->bytes, global->variable.bytes, size);
    return region->address;
}

static void relocate(Machine *machine, const Region *region, const DataPointer *pointer)
{
    uint64_t value = address_of(machine, (Address){pointer->target, pointer->addend});
    if (pointer->kind == POINTER_IMAGE_RELATIVE)
        value -= image_base(&machine->memory);
    else if (is_difference(pointer))
        value -= address_of(machine, (Address){pointer->base, 0});
    write_little_endian(region->bytes + pointer->offset, value,
                        data_pointer_size(machine->module, pointer->kind));
}

void ehc_load_image(Machine *machine)
{
    const Module *module = machine->module;
    machine->globals = NEW_ARRAY(&machine->memory.arena, Linked, module->globals.count);
    FOR_EACH_GLOBAL (id, module) {
        const GlobalKind kind = global_at(module, id)->kind;
        if (kind != GLOBAL_UNDEFINED && kind != GLOBAL_ALIAS)
            machine->globals[id].address = place_global(machine, id);
    }
    FOR_EACH (const Region, region, &machine->memory.segments[SEGMENT_IMAGE].regions) {
        const Global *global = global_at(module, region->global);
        if (global->kind == GLOBAL_VARIABLE)
            FOR_EACH (const DataPointer, pointer, &global->variable.pointers)
                relocate(machine, region, pointer);
    }
    FOR_EACH_GLOBAL (id, module)
        if (global_at(module, id)->kind == GLOBAL_ALIAS)
            machine->globals[id].address = address_of(machine, (Address){id, 0});
    machine->memory.location = NO_LOCATION;
}

GlobalId ehc_global_at_address(Machine *machine, uint64_t address)
{
    const Region *region = ehc_region_before(&machine->memory, address);
    return region && region->address == address ? region->global : NO_GLOBAL;
}

/* The bytes start out zero. The recursion is no deeper than the constant's type. */
static void pack_constant(const Machine *machine, const Function *function, ValueId id,
                          uint8_t *bytes)
{
    const Value *value = value_at(function, id);
    uint64_t words[2] = {0, 0};
    switch (value->opcode) {
    case OP_AGGREGATE:
        for (uint32_t i = 0; i < value->operand_count; i++)
            pack_constant(machine, function, value->operands[i],
                          bytes + ehc_member(machine->module, value->type, i).offset);
        return;
    case OP_ADDRESS:
        words[0] = address_of(machine, value->address);
        break;
    case OP_FLOAT:
    case OP_INTEGER:
    case OP_WIDE_INTEGER:
        words[0] = ehc_integer_word(value, 0);
        words[1] = ehc_integer_word(value, 1);
        break;
    default:
        return;
    }
    ehc_pack(machine->module, value->type, words, bytes);
}

static void set_constant(const Machine *machine, const PreparedFunction *code, ValueId id)
{
    uint64_t *words = code->initial_words + code->offsets[id];
    const TypeId type = type_of(code->function, id);
    uint8_t scalar[16] = {0};
    pack_constant(machine, code->function, id, is_aggregate_type(type) ? (uint8_t *)words : scalar);
    if (!is_aggregate_type(type))
        ehc_unpack(machine->module, type, scalar, words);
}

/* Passes leave constants behind, also of types that they have split, which no word could hold. */
static const bool *find_live_values(Arena *arena, const Function *function)
{
    bool *is_live = NEW_ARRAY(arena, bool, function->values.count);
    for (ValueId id = FIRST_ARGUMENT; id < function->values.count; id++) {
        const Value *value = value_at(function, id);
        is_live[id] |= value->block != NO_BLOCK || value->opcode == OP_ARGUMENT;
        for (uint32_t i = 0; value->block != NO_BLOCK && i < value->operand_count; i++)
            is_live[value->operands[i]] = true;
    }
    return is_live;
}

/* Word 0 serves all the values that need none. */
PreparedFunction *ehc_prepare_code(Machine *machine, const Function *function)
{
    Arena *arena = &machine->memory.arena;
    PreparedFunction *code = NEW(arena, PreparedFunction);
    *code = (PreparedFunction){.function = function,
                               .personality = ehc_personality(function),
                               .offsets = NEW_ARRAY(arena, uint32_t, function->values.count),
                               .word_count = 1,
                               .indirect_targets.arena = arena};
    const bool *is_live = find_live_values(arena, function);
    for (ValueId id = FIRST_ARGUMENT; id < function->values.count; id++) {
        const Value *value = value_at(function, id);
        if (value->block != NO_BLOCK &&
            ehc_called_intrinsic(function, value) == INTRINSIC_LOCAL_ESCAPE)
            code->escape = id;
        if (!is_live[id] || value->type == TYPE_VOID)
            continue;
        code->offsets[id] = code->word_count;
        code->word_count += word_count(machine->module, value->type);
        if (code->word_count > MAX_FRAME_WORDS)
            FAIL(machine, "the values of @%s are too large to interpret",
                 global_name(machine->module, function->global));
    }
    code->initial_words = NEW_ARRAY(arena, uint64_t, code->word_count);
    for (ValueId id = FIRST_ARGUMENT; id < function->values.count; id++)
        if (is_live[id] && is_constant(function, id) && type_of(function, id) != TYPE_TOKEN)
            set_constant(machine, code, id);
    return code;
}
