/* At -O2, code that ends in the same way as other code jumps there instead.
 *
 *         mov ecx, 1                       mov ecx, 1
 *         call f                           jmp tail
 *         jmp done                  other: mov ecx, 2
 *  other: mov ecx, 2                tail:  call f
 *         call f                    done:
 *  done:
 *
 * A call has one state and one line, so this is for functions with neither. */
#include "codegen/x86/x86.h"

/* A jump takes up to five bytes, so one that is new must save a few short instructions. */
enum { FEWEST_FOR_NEW_JUMP = 3 };

/* Ends are first matched by this many instructions, so that each finds its closest kin. */
enum { LONG_MATCH = 4 };

typedef struct {
    MachineFunction *machine;
    Instruction *code;
    uint32_t depth;    /* ends are matched by this many instructions */
    Map first_ends;    /* how it ends -> the index of that end, plus one */
    Label *labels;     /* by instruction: a new label that goes before it */
    Label first_label; /* of the new ones */
} Merger;

/* Traps stay apart, as their address is all that tells which check failed. */
static bool can_merge(const MachineFunction *machine, const Instruction *one,
                      const Instruction *other)
{
    if (one->opcode != other->opcode || one->opcode == M_LABEL || one->opcode == M_BEGIN ||
        one->opcode == M_DELETED || one->opcode == X_UD2 || has_trait(one, IS_BARRIER))
        return false;
    const Memory *first = &one->memory;
    const Memory *second = &other->memory;
    return one->form == other->form && one->size == other->size && one->variant == other->variant &&
           one->result == other->result && one->left == other->left && one->right == other->right &&
           one->immediate == other->immediate && first->base == second->base &&
           first->index == second->index && first->scale_log2 == second->scale_log2 &&
           first->displacement == second->displacement &&
           ehc_is_same_anchor(machine, first, second);
}

/* While arguments are being pushed, the frame lies elsewhere from the stack pointer. So both ways
 * into a tail must have pushed as many. */
static uint32_t pushes_before(const Instruction *next)
{
    uint32_t count = 0;
    for (const Instruction *each = next - 1; each->opcode != X_CALL && each->opcode != M_BEGIN &&
                                             !is_jump(each) && !has_trait(each, IS_BARRIER);
         each--)
        count += each->opcode == X_PUSH_ARGUMENT;
    return count;
}

static uint32_t common_length(const Merger *merger, const Instruction *one,
                              const Instruction *other)
{
    uint32_t length = 0;
    while (can_merge(merger->machine, one - length - 1, other - length - 1))
        length++;
    while (length > 0 && !merger->machine->processor->is_64_bit &&
           pushes_before(one - length) != pushes_before(other - length))
        length--;
    return length;
}

static bool is_worth_a_jump(const Instruction *end, uint32_t length)
{
    uint32_t worth = 0;
    for (const Instruction *each = end - length; each < end; each++)
        worth += each->memory.anchor_kind == ANCHOR_SYMBOL ? 2 : 1;
    return worth >= (end->opcode == M_JUMP ? 1 : FEWEST_FOR_NEW_JUMP);
}

static uint32_t mix_in(const Merger *merger, uint32_t key, const Instruction *instruction)
{
    const Memory *memory = &instruction->memory;
    const uint32_t anchor = memory->anchor_kind == ANCHOR_SYMBOL
                                ? (uint32_t)merger->machine->referents.items[memory->anchor].global
                                : memory->anchor;
    const uint32_t parts[] = {
        anchor, (uint32_t)memory->displacement, (uint32_t)instruction->immediate,
        instruction->result << 16 | instruction->right << 8 | instruction->opcode};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        key = key * 61 + parts[i];
    return key;
}

/* An end is a jump, the label that code runs into, a return, or a place that cannot be reached. */
static uint32_t *first_end_like(Merger *merger, const Instruction *end)
{
    uint32_t key = 0;
    uint32_t depth = merger->depth;
    for (const Instruction *each = end - 1; depth > 0 && !has_trait(each, PARTS_BLOCKS); each--) {
        key = mix_in(merger, key, each);
        depth -= !is_marker(each);
    }
    const uint32_t goal = is_marker(end) ? label_of(end) : ~(uint32_t)end->opcode;
    return ehc_map_slot(&merger->first_ends, pair_key(goal, key));
}

/* In a loop, a path must not come to take two jumps. */
static void merge_at(Merger *merger, Instruction *end, bool is_in_loop)
{
    uint32_t *first = first_end_like(merger, end);
    if (*first == 0) {
        *first = (uint32_t)(end - merger->code) + 1;
        return;
    }
    const Instruction *kept = &merger->code[*first - 1];
    const uint32_t length = common_length(merger, kept, end);
    if (!is_worth_a_jump(end, length) || (is_in_loop && kept->opcode != M_LABEL))
        return;
    MachineFunction *machine = merger->machine;
    Label *label = &merger->labels[*first - 1 - length];
    if (*label == NO_LABEL)
        *label = (Label)PUSH(machine->arena, &machine->labels, (LabelInfo){0});
    for (Instruction *each = end - length; each < end; each++)
        each->opcode = M_DELETED;
    *end = (Instruction){.opcode = M_JUMP, .memory = at_label(*label), .origin = end->origin};
}

/* From the end, so that each instruction moves once. */
static void insert_labels(const Merger *merger)
{
    MachineFunction *machine = merger->machine;
    uint32_t added = machine->labels.count - merger->first_label;
    RESERVE(machine->arena, &machine->code, added);
    Instruction *code = machine->code.items;
    uint32_t index = machine->code.count;
    for (machine->code.count += added; added > 0; index--) {
        code[index - 1 + added] = code[index - 1];
        if (merger->labels[index - 1] != NO_LABEL)
            code[index - 1 + --added] =
                (Instruction){M_LABEL, .memory = at_label(merger->labels[index - 1])};
    }
}

static void merge_all(MachineFunction *machine, uint32_t depth)
{
    Merger merger = {machine,
                     machine->code.items,
                     depth,
                     .first_ends.arena = machine->arena,
                     .labels = NEW_ARRAY(machine->arena, Label, machine->code.count),
                     .first_label = (Label)machine->labels.count};
    for (Instruction *end = merger.code + 1; end < &LAST(&machine->code); end++)
        if (end->opcode == M_LABEL && !is_marker(end - 1) && !has_trait(end - 1, IS_BARRIER))
            merge_at(&merger, end, true);
    bool is_in_loop = false;
    FOR_EACH (Instruction, end, &machine->code) {
        if (end->opcode == M_LABEL)
            is_in_loop = machine->labels.items[label_of(end)].inner_loop != NO_LABEL;
        else if (end->opcode == M_JUMP || end->opcode == X_RET || end->opcode == X_UNREACHABLE)
            merge_at(&merger, end, is_in_loop);
    }
    if (machine->labels.count > merger.first_label) {
        insert_labels(&merger);
        ehc_tidy_jumps(machine);
        ehc_close_gaps(&machine->code);
    }
}

void ehc_merge_tails(MachineFunction *machine)
{
    if (machine->model->personality != PERSONALITY_NONE || machine->returns_twice ||
        machine->function->module->flags[MODULE_WANTS_CODEVIEW] ||
        machine->function->blocks.count <= 3)
        return;
    merge_all(machine, LONG_MATCH);
    merge_all(machine, 1);
}
