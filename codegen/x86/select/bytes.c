/* Copying, moving and filling short runs of bytes, without a call. */
#include "codegen/x86/select/selector.h"

enum { LONGEST_INLINE_BLOCK = 128, LONGEST_INLINE_MOVE = 32, LONGEST_UNROLLED_COPY = 256 };

static Register load_chunk(Selector *selector, Memory memory, uint32_t size)
{
    const Register chunk =
        ehc_new_virtual(selector->machine, size, size > selector->word ? CLASS_XMM : CLASS_GENERAL);
    ehc_load_integer(selector, chunk, size, memory);
    return chunk;
}

/* Copies 16 bytes at a time with a count that runs down to zero. It calls nothing, since it also
 * serves while the arguments of a call are being put in place. */
static void copy_in_loop(Selector *selector, Memory to, Memory from, uint32_t size)
{
    const Register left = ehc_constant_register(selector, selector->word, size);
    const Memory source = {.base = ehc_address_register(selector, from), .index = left};
    const Memory target = {.base = ehc_address_register(selector, to), .index = left};
    const Label again = ehc_local_label(selector);
    ehc_mark(selector, M_LABEL, again);
    operate(selector, X_SUB, selector->word, left, left, immediate(XMM_SIZE));
    emit(selector, store_instruction(XMM_SIZE, target, load_chunk(selector, source, XMM_SIZE)));
    ehc_jump_if(selector, IF_NOT_EQUAL, again);
}

void ehc_copy_bytes(Selector *selector, Memory to, Memory from, uint32_t size)
{
    uint32_t done = size > LONGEST_UNROLLED_COPY ? size / XMM_SIZE * XMM_SIZE : 0;
    if (done > 0)
        copy_in_loop(selector, to, from, done);
    while (done < size) {
        const uint32_t step = widest_access(size - done, XMM_SIZE);
        const Register chunk = load_chunk(selector, displaced(from, done), step);
        emit(selector, store_instruction(step, displaced(to, done), chunk));
        done += step;
    }
}

/* The two may overlap, so both ends are read before either is written. */
static void move_bytes(Selector *selector, Memory to, Memory from, uint32_t size)
{
    const uint32_t step = widest_access(size, XMM_SIZE);
    const Register head = load_chunk(selector, from, step);
    if (step < size) {
        const Register tail = load_chunk(selector, displaced(from, size - step), step);
        emit(selector, store_instruction(step, displaced(to, size - step), tail));
    }
    emit(selector, store_instruction(step, to, head));
}

static void fill_bytes(Selector *selector, Memory to, uint8_t byte, uint32_t size)
{
    const uint64_t pattern = byte * (UINT64_MAX / 0xFF);
    Register zeros = NO_REGISTER;
    if (byte == 0 && size >= XMM_SIZE)
        ehc_load_constant(selector, zeros = ehc_new_virtual(selector->machine, XMM_SIZE, CLASS_XMM),
                          XMM_SIZE, 0);
    for (uint32_t done = 0; done < size;) {
        const uint32_t step = widest_access(
            size - done, zeros && size - done >= XMM_SIZE ? XMM_SIZE : selector->word);
        ehc_update(selector, X_MOV, step, displaced(to, done),
                   step == XMM_SIZE ? in_register(zeros)
                                    : ehc_constant_operand(selector, step, pattern));
        done += step;
    }
}

/* memcpy, memmove or memset of a few bytes. Says whether it was one. */
bool ehc_select_short_block(Selector *selector, const Value *call, Intrinsic intrinsic)
{
    const ValueId *arguments = call->operands + CALL_ARGUMENTS;
    const Value *source = value_of(selector, arguments[1]);
    const Value *length = value_of(selector, arguments[2]);
    const uint64_t limit =
        intrinsic == INTRINSIC_MEMMOVE ? LONGEST_INLINE_MOVE : LONGEST_INLINE_BLOCK;
    if (length->opcode != OP_INTEGER || length->bits > limit ||
        (intrinsic == INTRINSIC_MEMSET && source->opcode != OP_INTEGER))
        return false;
    const uint32_t size = (uint32_t)length->bits;
    if (size == 0)
        return true;
    const Memory to = ehc_select_address(selector, arguments[0]);
    if (intrinsic == INTRINSIC_MEMSET)
        fill_bytes(selector, to, (uint8_t)source->bits, size);
    else if (intrinsic == INTRINSIC_MEMMOVE)
        move_bytes(selector, to, ehc_select_address(selector, arguments[1]), size);
    else
        ehc_copy_bytes(selector, to, ehc_select_address(selector, arguments[1]), size);
    return true;
}
