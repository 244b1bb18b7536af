/* Addressing modes: as much pointer arithmetic as fits `[anchor + base + index * scale + constant]`
 * is folded into the instruction that uses it.
 *
 *   %1 = mul i64 %i, 4
 *   %2 = getelementptr i8, ptr %array, i64 %1
 *   %3 = getelementptr i8, ptr %2, i64 8
 *   %x = load i32, ptr %3                           mov x, [array + i * 4 + 8] */
#include "codegen/x86/select/selector.h"

/* A displacement leaves room for a frame offset, or a part's, to be added later. */
enum { DISPLACEMENT_BITS = 29, LONGEST_FOLDED_CHAIN = 6, MOST_LANES = 16 };
enum { THREAD_COPIES_WORD = 11 }; /* in the thread's own block: ThreadLocalStoragePointer */

Memory ehc_runtime_memory(const Selector *selector, const char *name)
{
    return ehc_refer_to(selector->machine, (Referent){REFERS_TO_RUNTIME, .name = name}, 0);
}

/* Each thread has a copy of every module's .tls section, and a list of those copies. The loader
 * stores this module's place in the list at _tls_index. */
static Memory thread_local_memory(Selector *selector, Address address)
{
    const uint32_t word = selector->word;
    const Register copies = temporary(selector, word);
    const Memory copy = indexed(copies, temporary(selector, word), lowest_bit(word));
    Memory variable = refer_to(selector, REFERS_TO_GLOBAL, address.global, address.offset);
    variable.anchor_kind = ANCHOR_SECTION;
    move(selector, 4, copy.index, in_memory(ehc_runtime_memory(selector, "_tls_index")));
    move(selector, word, copy.base,
         in_memory(anchored(ANCHOR_THREAD, 0, (int32_t)(THREAD_COPIES_WORD * word))));
    move(selector, word, variable.base = temporary(selector, word), in_memory(copy));
    return variable;
}

static Memory near_global_memory(Selector *selector, Address address)
{
    if (ehc_is_thread_local(selector->module, address.global))
        return thread_local_memory(selector, address);
    if (!is_reached_by_pointer(global_at(selector->module, address.global)))
        return refer_to(selector, REFERS_TO_GLOBAL, address.global, address.offset);
    const Register base = temporary(selector, selector->word);
    move(selector, selector->word, base,
         in_memory(refer_to(selector, REFERS_TO_POINTER, address.global, 0)));
    return based(base, address.offset);
}

/* On x64 a large offset is added afterwards, since the sum might not fit the relocated field. */
Memory ehc_global_memory(Selector *selector, Address address)
{
    if (!selector->is_64_bit || fits_signed(address.offset, DISPLACEMENT_BITS))
        return near_global_memory(selector, address);
    const Memory start = near_global_memory(selector, (Address){address.global, 0});
    return based(ehc_address_register(selector, start), address.offset);
}

void ehc_load_address(Selector *selector, Register to, Memory memory)
{
    const bool is_sum = memory.anchor_kind == ANCHOR_NONE && memory.base && memory.scale_log2 == 0;
    if (is_sum && !memory.index && memory.displacement == 0)
        move(selector, selector->word, to, in_register(memory.base));
    else if (is_sum && !memory.index)
        operate(selector, X_SUM, selector->word, to, memory.base, immediate(memory.displacement));
    else if (is_sum && memory.displacement == 0)
        operate(selector, X_SUM, selector->word, to, memory.base, in_register(memory.index));
    else
        load_address(selector, to, memory);
}

Register ehc_address_register(Selector *selector, Memory memory)
{
    const Register reg = temporary(selector, selector->word);
    ehc_load_address(selector, reg, memory);
    return reg;
}

static bool is_displacement(const Value *value)
{
    return value->opcode == OP_INTEGER && fits_signed((int64_t)value->bits, DISPLACEMENT_BITS);
}

static bool add_displacement(const Selector *selector, Memory *memory, ValueId id, uint32_t shift)
{
    const Value *value = value_of(selector, id);
    if (!is_displacement(value))
        return false;
    const int64_t sum = memory->displacement + (int64_t)(value->bits << shift);
    if (!fits_signed(sum, DISPLACEMENT_BITS))
        return false;
    memory->displacement = (int32_t)sum;
    return true;
}

/* The power of two that a value multiplies its first operand by, or 0. */
static uint32_t scale_of(const Selector *selector, const Value *value)
{
    if (value->opcode != OP_MUL && value->opcode != OP_SHL)
        return 0;
    const Value *amount = value_of(selector, value->operands[1]);
    if (amount->opcode != OP_INTEGER || amount->bits > 8)
        return 0;
    if (value->opcode == OP_SHL)
        return (uint32_t)amount->bits;
    return is_power_of_two(amount->bits) ? lowest_bit(amount->bits) : 0;
}

/* A sum with other users is folded only where an unrolled loop has it: in `2 * i + 1`, or in
 * `i + 1` unless that is the loop's step, which the counter would then have to outlive. */
static bool may_fold_sum(const Selector *selector, ValueId id)
{
    if (opcode_of(selector->function, id) != OP_ADD)
        return false;
    const Value *term = value_of(selector, value_of(selector, id)->operands[0]);
    return term->opcode == OP_SHL || ehc_is_local_single_use(selector, id, OP_ADD) ||
           (term->opcode == OP_PHI && term->operand_count == 2 && term->operands[0] != id &&
            term->operands[1] != id);
}

static ValueId first_twin(const Selector *selector, ValueId id)
{
    for (int i = 0; i < MOST_LANES; i++) {
        const ValueId twin = ehc_earlier_twin(selector, id, opcode_of(selector->function, id));
        if (twin == NO_VALUE)
            break;
        id = twin;
    }
    return id;
}

static void add_index(Selector *selector, Memory *memory, ValueId index)
{
    for (int i = 0; i < LONGEST_FOLDED_CHAIN; i++) {
        const Value *value = value_of(selector, index);
        const uint32_t scale = scale_of(selector, value);
        if (scale > 0 && memory->scale_log2 + scale <= 3)
            memory->scale_log2 = (memory->scale_log2 + scale) & 3;
        else if (!may_fold_sum(selector, index) ||
                 !add_displacement(selector, memory, value->operands[1], memory->scale_log2))
            break;
        index = value->operands[0];
    }
    /* A vectorised loop may scale its counter again for each lane that it loads. */
    const Opcode opcode = opcode_of(selector->function, index);
    if (selector->loops && (opcode == OP_MUL || opcode == OP_SHL))
        index = first_twin(selector, index);
    memory->index = ehc_in_register(selector, index, 0);
}

RARE static void add_base(Selector *selector, Memory *memory, ValueId id)
{
    const Value *value = value_of(selector, id);
    Memory base;
    if (value->opcode == OP_ALLOCA && selector->facts[id].slot != NO_SLOT)
        base = in_slot(selector->facts[id].slot);
    else if (value->opcode == OP_ADDRESS)
        base = ehc_global_memory(selector, value->address);
    else
        base = based(ehc_in_register(selector, id, 0), 0);

    /* On x64 a symbol is reached from RIP, which takes no index. */
    if (base.anchor_kind == ANCHOR_SYMBOL && memory->index && selector->is_64_bit)
        base = ehc_through_register(selector, base);
    else if (!fits_signed(base.displacement, DISPLACEMENT_BITS))
        base = based(ehc_address_register(selector, base), 0);
    if (base.anchor_kind == ANCHOR_SYMBOL && memory->scale_log2 == 0) {
        base.base = memory->index; /* which is shorter as a base */
        memory->index = NO_REGISTER;
    }
    memory->base = base.base;
    memory->anchor_kind = base.anchor_kind;
    memory->anchor = base.anchor;
    memory->displacement += base.displacement;
}

/* A sum from another block is left there if it has an index: it may have been taken out of a loop,
 * and two registers would have to be kept in place of one. */
static Memory fold_sums(Selector *selector, Memory memory, ValueId pointer)
{
    for (int i = 0; i < LONGEST_FOLDED_CHAIN && value_of(selector, pointer)->opcode == OP_PTRADD;
         i++) {
        const Value *sum = value_of(selector, pointer);
        if (!add_displacement(selector, &memory, sum->operands[1], 0)) {
            if (memory.index || sum->block != selector->block)
                break;
            add_index(selector, &memory, sum->operands[1]);
        }
        pointer = sum->operands[0];
    }
    add_base(selector, &memory, pointer);
    return memory;
}

/* Most addresses are a slot, or a register with a displacement. */
Memory ehc_select_address(Selector *selector, ValueId pointer)
{
    const Value *value = value_of(selector, pointer);
    int32_t displacement = 0;
    if (value->opcode == OP_PTRADD && is_displacement(value_of(selector, value->operands[1]))) {
        displacement = (int32_t)value_of(selector, value->operands[1])->bits;
        value = value_of(selector, pointer = value->operands[0]);
    }
    if (value->opcode == OP_ALLOCA && selector->facts[pointer].slot != NO_SLOT)
        return anchored(ANCHOR_SLOT, selector->facts[pointer].slot, displacement);
    if (value->opcode != OP_PTRADD && value->opcode != OP_ADDRESS)
        return based(ehc_in_register(selector, pointer, 0), displacement);
    return fold_sums(selector, based(NO_REGISTER, displacement), pointer);
}

Memory ehc_select_sum(Selector *selector, ValueId left, ValueId right)
{
    Memory memory = {0};
    if (!add_displacement(selector, &memory, right, 0))
        add_index(selector, &memory, right);
    return fold_sums(selector, memory, left);
}
