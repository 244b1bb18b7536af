/* Moves a register into the frame. An instruction uses the slot directly where the processor has
 * such a form, and a fragment for itself alone where it has none.
 *
 *   x = x + y          [x] += y
 *   z = y * x          z = y * [x]
 *   w = [x + 8]        f = [x]
 *                      w = [f + 8] */
#include "codegen/machine/allocate/spilling.h"

static inline void list_mention(Allocator *allocator, Register reg, Mention mention)
{
    Spilling *spilling = allocator->spilling;
    uint32_t *first = &spilling->first_mention[reg];
    if (is_virtual(reg) && spilling->mentions.items[*first].mention.index != mention.index)
        *first = PUSH(allocator->arena, &spilling->mentions, (ListedMention){mention, *first});
}

/* The coalescing becomes a part of the code here. The lists run backwards. */
static void list_mentions(Allocator *allocator)
{
    const Code *code = &allocator->machine->code;
    Register *leaders = NEW_UNSET(allocator->arena, Register, allocator->ranges.count);
    for (Register reg = NO_REGISTER; reg < allocator->ranges.count; reg++)
        leaders[reg] = leader_of(allocator, reg);
    Mention mention = {0};
    for (; mention.index < code->count; mention.index++) {
        Instruction *instruction = instruction_at(allocator, &mention);
        if (instruction->opcode == M_LABEL) {
            mention.block = label_of(instruction);
            continue;
        }
        rename_operands(instruction, leaders);
        if (is_copy(instruction) && instruction->result == instruction->right)
            *instruction = (Instruction){.opcode = M_DELETED};
        list_mention(allocator, instruction->result, mention);
        list_mention(allocator, instruction->left, mention);
        list_mention(allocator, instruction->right, mention);
        list_mention(allocator, instruction->memory.base, mention);
        list_mention(allocator, instruction->memory.index, mention);
    }
}

void ehc_start_spilling(Allocator *allocator)
{
    Arena *arena = allocator->arena;
    const MachineFunction *machine = allocator->machine;
    const uint32_t count = allocator->ranges.count;
    Spilling *spilling = allocator->spilling = NEW(arena, Spilling);
    spilling->first_fragment = (Register)count;
    spilling->keeps_home = NEW_ARRAY(arena, bool, count);
    spilling->first_mention = NEW_ARRAY(arena, uint32_t, count);
    spilling->first_tenant = NEW_ARRAY(arena, uint32_t, 2 * machine->code.count / CHUNK_SIZE + 1);
    RESERVE(arena, &spilling->mentions, 3 * (size_t)machine->code.count / 2);
    RESERVE(arena, &spilling->tenants, machine->code.count);
    PUSH(arena, &spilling->mentions, (ListedMention){0});
    PUSH(arena, &spilling->tenants, (Tenant){0});
    list_mentions(allocator);
    for (Register reg = FIRST_VIRTUAL; reg < count; reg++)
        if (range_of(allocator, reg)->assigned != NO_REGISTER)
            ehc_note_tenant(allocator, reg);
    /* After setjmp returns again, each value must be in its one place. */
    if (machine->is_optimising && !machine->returns_twice)
        ehc_find_inner_loops(allocator);
}

/* Without the instructions that have nothing to do once the register is in its home. */
static Mentions mentions_of_whole(Allocator *allocator, Register reg)
{
    const Spilling *spilling = allocator->spilling;
    const ListedMention *listed = spilling->mentions.items;
    const SlotId home = allocator->machine->virtuals.items[reg].home;
    uint32_t count = 0;
    for (uint32_t i = spilling->first_mention[reg]; i != 0; i = listed[i].next)
        count++;
    Mention *end = NEW_UNSET(allocator->arena, Mention, count) + count;
    Mention *first = end;
    for (uint32_t i = spilling->first_mention[reg]; i != 0; i = listed[i].next) {
        Instruction *instruction = instruction_at(allocator, &listed[i].mention);
        if (instruction->opcode == M_UNDEFINED || moves_with_slot(instruction, home))
            *instruction = (Instruction){.opcode = M_DELETED};
        else
            *--first = listed[i].mention;
    }
    return (Mentions){first, (uint32_t)(end - first)};
}

static Mentions move_home(Allocator *allocator, Register reg)
{
    MachineFunction *machine = allocator->machine;
    Spilling *spilling = allocator->spilling;
    const Virtual *described = &machine->virtuals.items[reg];
    spilling->keeps_home[reg] =
        described->home != NO_SLOT || described->is_untraced || machine->returns_twice;
    if (!spilling->keeps_home[reg])
        PUSH(allocator->arena, &spilling->sharers, reg);
    ehc_home_of(machine, reg);
    return mentions_of_whole(allocator, reg);
}

void ehc_spill(Allocator *allocator, Register reg)
{
    const Fragment fragment = fragment_of(allocator, reg);
    const Mentions mentions =
        fragment.extent == EXTENT_WHOLE ? move_home(allocator, reg) : fragment.mentions;
    if (allocator->spilling->loops && fragment.extent < EXTENT_RUN) {
        ehc_split(allocator, reg, mentions);
        return;
    }
    FOR_EACH (const Mention, mention, &mentions)
        ehc_spill_at(allocator, reg, mention);
}

/* The operand in the slot, or the one that is also the result, should be on the proper side. */
static void swap_to_suit(Instruction *instruction, Register reg)
{
    const Register result = instruction->result;
    if (has_trait(instruction, COMMUTES) && instruction->form == FORM_REGISTER &&
        instruction->left != result && (instruction->right == result || instruction->left == reg))
        swap_operands(instruction);
}

/* A slot is always written whole, so that reading it back gives what a register would hold. */
static void fold_result(const MachineFunction *machine, Instruction *instruction, Register reg)
{
    const Register target = instruction->result ? instruction->result : instruction->left;
    if (target != reg || instruction->form > FORM_IMMEDIATE)
        return;
    const uint8_t size = register_size(machine, reg);
    if (instruction->opcode == M_ZERO && size <= machine->processor->word)
        *instruction = (Instruction){M_MOV, FORM_IMMEDIATE, size, .result = reg};
    if (instruction->opcode == M_MOV) {
        if (instruction->form == FORM_IMMEDIATE && instruction->size < size &&
            instruction->immediate < 0)
            return;
        instruction->size = size;
    } else if (!has_trait(instruction, UPDATES_MEMORY) || instruction->left != reg ||
               (instruction->result ? instruction->size != size : instruction->size > size)) {
        return;
    }
    instruction->form =
        instruction->form == FORM_REGISTER ? FORM_UPDATE_REGISTER : FORM_UPDATE_IMMEDIATE;
    instruction->memory = in_slot(machine->virtuals.items[reg].home);
    instruction->result = instruction->left = NO_REGISTER;
}

static void fold_source(const MachineFunction *machine, Instruction *instruction, Register reg)
{
    if (instruction->form != FORM_REGISTER || instruction->right != reg ||
        !has_trait(instruction, READS_MEMORY) ||
        source_size(instruction) > register_size(machine, reg))
        return;
    instruction->form = FORM_MEMORY;
    instruction->memory = in_slot(machine->virtuals.items[reg].home);
    instruction->right = NO_REGISTER;
}

void ehc_spill_at(Allocator *allocator, Register reg, const Mention *mention)
{
    Instruction *instruction = instruction_at(allocator, mention);
    swap_to_suit(instruction, reg);
    fold_result(allocator->machine, instruction, reg);
    fold_source(allocator->machine, instruction, reg);
    if (instruction->result == reg || reads_register(instruction, reg))
        ehc_add_fragment(allocator, reg, EXTENT_INSTRUCTION, (Mentions){mention, 1});
}
