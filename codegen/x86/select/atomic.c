/* Atomic operations. A locked instruction orders all memory, so each is as strong as any asks. */
#include "codegen/x86/select/selector.h"

/* Plain accesses keep every order but that of a store and a later load. */
void ehc_select_fence(Selector *selector, ValueId id)
{
    if (value_of(selector, id)->variant == ORDER_SEQ_CST)
        emit_bare(selector, X_MFENCE);
}

/* Only xchg, add and sub are left, of at most a word. */
void ehc_select_atomic_update(Selector *selector, ValueId id)
{
    const Value *update = value_of(selector, id);
    const uint32_t size = operating_size(selector, update->type);
    Register given = ehc_in_register(selector, update->operands[1], 0);
    if (update->variant == ATOMIC_SUB)
        given = ehc_compute(selector, X_NEG, size, given, no_operand());
    const Memory memory = ehc_select_address(selector, update->operands[0]);
    operate(selector, update->variant == ATOMIC_XCHG ? X_XCHG : X_XADD, width_of(selector, id) / 8,
            ehc_result_register(selector, id), given, in_memory(memory));
}

/* It expects RDX:RAX and stores RCX:RBX, which on x86 leaves two registers for all else. */
static void exchange_pair(Selector *selector, const ValueId *operands, Register result)
{
    static const Register places[] = {RAX, RDX, RBX, RCX};
    Register words[COUNT_OF(places)];
    if (has_own_frame_pointer(selector->machine, selector->piece))
        FAIL_AT(
            selector->function, selector->current,
            "a funclet cannot hold both an alloca and an atomic operation on 16 bytes; move one "
            "into a function of its own");
    const Register address = ehc_in_register(selector, operands[0], 0);
    for (uint32_t i = 0; i < COUNT_OF(places); i++)
        words[i] = ehc_in_register(selector, operands[1 + i / 2], i % 2);
    for (uint32_t i = 0; i < COUNT_OF(places); i++)
        move(selector, selector->word, places[i], in_register(words[i]));
    Instruction *exchange = emit(
        selector, load_instruction(X_CMPXCHG_PAIR, selector->word, NO_REGISTER, based(address, 0)));
    exchange->writes = ONLY(RAX) | ONLY(RDX);
    exchange->reads = exchange->writes | ONLY(RBX) | ONLY(RCX);
    move(selector, selector->word, result, in_register(RAX));
    move(selector, selector->word, nth(result, 1), in_register(RDX));
}

static void exchange_word(Selector *selector, const ValueId *operands, Register result)
{
    const uint32_t size = width_of(selector, operands[1]) / 8;
    const Register expected = ehc_in_register(selector, operands[1], 0);
    const Register wanted = ehc_in_register(selector, operands[2], 0);
    const Memory memory = based(ehc_in_register(selector, operands[0], 0), 0);
    move(selector, MAX(size, 4), RAX, in_register(expected));
    ehc_update(selector, X_CMPXCHG, size, memory, in_register(wanted));
    LAST(&selector->code).reads = LAST(&selector->code).writes = ONLY(RAX);
    move(selector, MAX(size, 4), result, in_register(RAX));
}

void ehc_select_compare_exchange(Selector *selector, ValueId id)
{
    const ValueId *operands = value_of(selector, id)->operands;
    const uint32_t words = count_parts(selector->module, value_of(selector, operands[1])->type);
    const Register result = ehc_result_register(selector, id);
    if (words > 2)
        FAIL_AT(selector->function, id, "on x86 an atomic operation may have at most 64 bits");
    (words == 2 ? exchange_pair : exchange_word)(selector, operands, result);
    ehc_set_if(selector, IF_EQUAL, nth(result, words));
}
