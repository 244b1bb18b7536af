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

/* A jump takes up to five bytes, so one that is new must save a few instructions. */
enum { FEWEST_FOR_NEW_JUMP = 3 };

typedef struct {
    MachineFunction *machine;
    Instruction *code;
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

/* While arguments are being pushed, the frame lies elsewhere from the stack pointer. */
static bool is_amid_pushes(const Instruction *next)
{
    for (const Instruction *each = next - 1; !is_marker(each) && each->opcode != X_CALL; each--)
        if (each->opcode == X_PUSH_ARGUMENT)
            return true;
    return false;
}

static uint32_t common_length(const Merger *merger, const Instruction *one,
                              const Instruction *other)
{
    uint32_t length = 0;
    while (can_merge(merger->machine, one - length - 1, other - length - 1))
        length++;
    while (length > 0 && !merger->machine->processor->is_64_bit &&
           (is_amid_pushes(one - length) || is_amid_pushes(other - length)))
        length--;
    return length;
}

/* An end is a jump, the label that code runs into, a return, or a place that cannot be reached. */
static uint64_t key_of_end(const Merger *merger, const Instruction *end)
{
    const Instruction *last = end - 1;
    while (last->opcode == M_LEAVE)
        last--;
    const uint32_t anchor =
        last->memory.anchor_kind == ANCHOR_SYMBOL
            ? (uint32_t)merger->machine->referents.items[last->memory.anchor].global
            : last->memory.anchor;
    const uint32_t operands =
        ((anchor * 61 + (uint32_t)last->memory.displacement) * 61 + (uint32_t)last->immediate) *
            61 +
        last->result * 33 + last->right;
    return pair_key(is_marker(end) ? (uint32_t)label_of(end) : ~(uint32_t)end->opcode,
                    operands << 8 | last->opcode);
}

/* In a loop, a path must not come to take two jumps. */
static void merge_at(Merger *merger, Instruction *end, bool is_in_loop)
{
    uint32_t *first = ehc_map_slot(&merger->first_ends, key_of_end(merger, end));
    if (*first == 0) {
        *first = (uint32_t)(end - merger->code) + 1;
        return;
    }
    const Instruction *kept = &merger->code[*first - 1];
    const uint32_t length = common_length(merger, kept, end);
    if (length < (end->opcode == M_JUMP ? 1 : FEWEST_FOR_NEW_JUMP) ||
        (is_in_loop && kept->opcode != M_LABEL))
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

bool ehc_merge_tails(MachineFunction *machine)
{
    if (machine->model->personality != PERSONALITY_NONE || machine->returns_twice ||
        machine->function->module->flags[MODULE_WANTS_CODEVIEW] ||
        machine->function->blocks.count <= 3)
        return false;
    Merger merger = {machine,
                     machine->code.items,
                     {.arena = machine->arena},
                     NEW_ARRAY(machine->arena, Label, machine->code.count),
                     (Label)machine->labels.count};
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
    insert_labels(&merger);
    return machine->labels.count > merger.first_label;
}
