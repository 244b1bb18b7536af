/* Allocas whose address is computed as the code runs, and moves of the stack pointer. */
#include "codegen/x86/select/selector.h"

/* The size, with room to align, as a multiple of the stack's alignment. */
static Register dynamic_size(Selector *selector, const Value *alloca, uint32_t slack)
{
    const uint32_t word = selector->word;
    const uint32_t unit = type_at(selector->module, alloca->allocated)->size;
    const uint32_t granule = selector->machine->frame->call_alignment;
    Register total = ehc_extended(selector, alloca->operands[0], ZERO_EXTEND, word);
    if (unit != 1)
        total = ehc_compute(selector, X_IMUL, word, total, immediate(unit));
    total = ehc_compute(selector, X_SUM, word, total, immediate(slack + granule - 1));
    return ehc_compute(selector, X_AND, word, total, immediate(-(int64_t)granule));
}

/* The probe touches each new page in turn. On x86 it also moves the stack pointer. */
static void grow_stack(Selector *selector, Register size)
{
    const Processor *processor = selector->machine->processor;
    if (has_attribute(selector->machine, KEPT_NO_PROBE)) {
        operate(selector, X_SUB, selector->word, RSP, RSP, in_register(size));
        return;
    }
    move(selector, selector->word, RAX, in_register(size));
    Instruction *probe =
        ehc_emit_call_to(selector, directly(ehc_runtime_memory(selector, processor->stack_probe)));
    probe->reads = ONLY(RAX);
    probe->writes = processor->is_64_bit ? ONLY(R10) | ONLY(R11) : ONLY(RAX);
    if (processor->is_64_bit)
        operate(selector, X_SUB, 8, RSP, RSP, in_register(RAX));
}

/* The arguments of calls stay at the bottom of the stack, so the new block starts above them. */
static void select_dynamic_alloca(Selector *selector, const Value *alloca, Register result)
{
    const uint32_t alignment = 1U << MIN(alloca->alignment_log2, 29);
    const uint32_t given = selector->machine->processor->stack_alignment;
    grow_stack(selector, dynamic_size(selector, alloca, alignment > given ? alignment - given : 0));
    ehc_note_stack_level(selector);
    const Memory start = anchored(ANCHOR_OUTGOING_END, 0, 0);
    if (alignment > given)
        ehc_round_up(selector, result, start, alignment);
    else
        load_address(selector, result, start);
}

void ehc_select_alloca(Selector *selector, ValueId id)
{
    const Value *alloca = value_of(selector, id);
    const Register result = ehc_result_register(selector, id);
    if (ehc_is_static_alloca(selector->function, alloca))
        ehc_round_up(selector, result, in_slot(*ehc_padded_slot_of(selector, id)),
                     alignment_of(alloca));
    else if (selector->piece->moves_stack)
        select_dynamic_alloca(selector, alloca, result);
    else
        load_address(selector, result,
                     anchored(ANCHOR_OUTGOING_END, 0,
                              (int32_t)(selector->piece->blocks_size -
                                        ehc_map_get(&selector->block_depths, id))));
}

/* A funclet runs far below its parent's stack, and must not return to a level saved there. Nor
 * must a function that was made of one. */
void ehc_restore_stack(Selector *selector, ValueId level)
{
    if (!selector->piece->moves_stack)
        return;
    const uint32_t word = selector->word;
    Register wanted = ehc_in_register(selector, level, 0);
    const bool is_funclet = selector->piece->kind != PIECE_PARENT;
    if (is_funclet || selector->recovers_locals) {
        const Register top = temporary(selector, word);
        const Register chosen = temporary(selector, word);
        const Register now = temporary(selector, word);
        move(selector, word, top, is_funclet ? ehc_stack_at_entry(selector) : in_register(RBP));
        move(selector, word, now, in_register(RSP));
        operate(selector, X_CMP, word, NO_REGISTER, wanted, in_register(top));
        ehc_move_if(selector, IF_ABOVE, chosen, now, wanted);
        wanted = chosen;
    }
    move(selector, word, RSP, in_register(wanted));
    ehc_note_stack_level(selector);
}
