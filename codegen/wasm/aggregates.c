/* Structs and arrays as values. No local can hold one, so it lives in memory, and its address is
 * what is pushed: that of a slot in the frame, of constant data, or of the caller's own copy. A
 * function that returns one is first given the address to copy it to.
 *
 *   %p = call {i32, i1} @f()        call f(slot of p)
 *   %q = insertvalue %p, 7, 0       copy p to the slot of q, unless q takes over p's; store 7 there
 *   %n = extractvalue %q, 0         load from the slot of q */
#include "codegen/wasm/lower.h"

/* A value that only its own block uses gives its slot back after the last use. */
typedef struct {
    Lowering *lowering;
    uint32_t *uses_left; /* by value */
    bool *leaves_block;  /* by value */
    ValueId *next_dead;  /* by value: the lists below go on here */
    Map dead;            /* a type -> the latest value of it whose slot is free */
} Slots;

static uint32_t size_of(const Lowering *lowering, ValueId id)
{
    return type_at(lowering->module, type_of(lowering->function, id))->size;
}

static void count_uses(const Slots *slots, const Value *user)
{
    for (uint32_t i = 0; i < user->operand_count; i++) {
        const ValueId used = user->operands[i];
        slots->uses_left[used]++;
        slots->leaves_block[used] |=
            user->opcode == OP_PHI ||
            value_at(slots->lowering->function, used)->block != user->block;
    }
}

static void release(Slots *slots, ValueId id)
{
    const Function *function = slots->lowering->function;
    if (!has_slot(function, id) || --slots->uses_left[id] > 0 || slots->leaves_block[id] ||
        opcode_of(function, id) == OP_PHI)
        return;
    uint32_t *dead = ehc_map_slot(&slots->dead, type_of(function, id));
    slots->next_dead[id] = (ValueId)*dead;
    *dead = id;
}

/* A phi has two slots. Edges fill the second, so that they can still read the first. */
static void give_slot(Slots *slots, ValueId id)
{
    Lowering *lowering = slots->lowering;
    const Value *value = value_at(lowering->function, id);
    const bool is_phi = value->opcode == OP_PHI;
    uint32_t *dead = ehc_map_slot(&slots->dead, value->type);
    if (*dead && !is_phi && !slots->leaves_block[id]) {
        lowering->places[id] = lowering->places[*dead];
        *dead = slots->next_dead[*dead];
        return;
    }
    const Type *type = type_at(lowering->module, value->type);
    lowering->places[id] =
        ehc_wasm_reserve(lowering, id, (uint64_t)type->size << is_phi, type->alignment);
    lowering->has_frame = true;
}

static void place_instruction(Slots *slots, ValueId id)
{
    const Value *value = value_at(slots->lowering->function, id);
    const bool may_take_over = value->opcode == OP_INSERTVALUE;
    if (may_take_over)
        release(slots, value->operands[0]);
    if (has_slot(slots->lowering->function, id))
        give_slot(slots, id);
    for (uint32_t i = may_take_over; i < value->operand_count; i++)
        release(slots, value->operands[i]);
}

void ehc_wasm_place_aggregates(Lowering *lowering)
{
    const Function *function = lowering->function;
    Arena *arena = lowering->flow.arena;
    Slots slots = {lowering,
                   NEW_ARRAY(arena, uint32_t, function->values.count),
                   NEW_ARRAY(arena, bool, function->values.count),
                   NEW_ARRAY(arena, ValueId, function->values.count),
                   {.arena = arena}};
    FOR_EACH (const BlockId, block, &lowering->cfg->order)
        FOR_EACH_INSTRUCTION (id, function, *block)
            count_uses(&slots, value_at(function, id));
    FOR_EACH (const BlockId, block, &lowering->cfg->order)
        FOR_EACH_INSTRUCTION (id, function, *block)
            place_instruction(&slots, id);
}

static void write_constant(Lowering *lowering, ValueId id, uint8_t *bytes)
{
    const Value *value = value_at(lowering->function, id);
    if (is_aggregate_type(value->type)) {
        for (uint32_t i = 0; i < value->operand_count; i++)
            write_constant(lowering, value->operands[i],
                           bytes + ehc_member(lowering->module, value->type, i).offset);
    } else {
        write_little_endian(bytes, ehc_wasm_constant_bits(lowering, id),
                            stored_size(lowering->module, value->type));
    }
}

static uint32_t zeros(WasmProgram *program, uint32_t size)
{
    if (program->zeros == 0 || size > program->zeros_size) {
        program->zeros = ehc_wasm_add_data(program, NULL, size, 1);
        program->zeros_size = size;
    }
    return program->zeros;
}

static uint32_t constant_address(Lowering *lowering, ValueId id)
{
    const uint32_t size = size_of(lowering, id);
    if (value_at(lowering->function, id)->operand_count == 0)
        return zeros(lowering->program, size);
    if (lowering->places[id] == 0) {
        uint8_t *bytes = NEW_ARRAY(lowering->flow.arena, uint8_t, size);
        write_constant(lowering, id, bytes);
        lowering->places[id] = ehc_wasm_add_data(lowering->program, bytes, size, 1);
    }
    return lowering->places[id];
}

void ehc_wasm_push_aggregate(Lowering *lowering, ValueId id)
{
    if (is_constant(lowering->function, id))
        put_i32(lowering, constant_address(lowering, id));
    else if (has_slot(lowering->function, id))
        ehc_wasm_push_slot(lowering, lowering->places[id]);
    else
        put(lowering, W_LOCAL_GET, lowering->places[id]);
}

/* The addresses to copy to and from have been pushed. */
static void finish_copy(Lowering *lowering, ValueId copied)
{
    put_i32(lowering, size_of(lowering, copied));
    put(lowering, W_MEMORY_COPY, 0);
}

void ehc_wasm_store_aggregate(Lowering *lowering, ValueId id)
{
    ehc_wasm_push(lowering, id);
    finish_copy(lowering, id);
}

void ehc_wasm_push_phi_input(Lowering *lowering, ValueId phi)
{
    ehc_wasm_push_slot(lowering, lowering->places[phi] + size_of(lowering, phi));
}

static void insert(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    const ValueId old = value->operands[0];
    if (!has_slot(lowering->function, old) || lowering->places[old] != lowering->places[id]) {
        ehc_wasm_push(lowering, id);
        ehc_wasm_store_aggregate(lowering, old);
    }
    ehc_wasm_store(lowering, value->operands[1], id, member_offset(lowering, value));
}

static void push_source(Lowering *lowering, ValueId id)
{
    const Value *value = value_at(lowering->function, id);
    if (value->opcode == OP_PHI) {
        ehc_wasm_push_phi_input(lowering, id);
    } else if (value->opcode == OP_LOAD) {
        ehc_wasm_push_block(lowering, value->operands[0], size_of(lowering, id));
    } else if (value->opcode == OP_EXTRACTVALUE) {
        ehc_wasm_push(lowering, value->operands[0]);
        put_with(lowering, WASM_I32, W_ADD, member_offset(lowering, value));
    } else {
        ehc_wasm_compute(lowering, id); /* select and freeze work on addresses as well */
    }
}

void ehc_wasm_compute_aggregate(Lowering *lowering, ValueId id)
{
    if (opcode_of(lowering->function, id) == OP_INSERTVALUE) {
        insert(lowering, id);
        return;
    }
    ehc_wasm_push(lowering, id);
    push_source(lowering, id);
    finish_copy(lowering, id);
}
