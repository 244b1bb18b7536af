/* Instruction selection: what its files share.
 *
 * The selector walks the IR backwards, so it meets every use of a value before the definition. A
 * user either folds an operand into its own instruction or asks for it in a register. A pure
 * instruction that nobody has asked for is skipped: it was dead, or folded everywhere.
 *
 * The bits of a register above its value's width are garbage. The few operations that would see
 * them extend the value first. */
#ifndef EHC_CODEGEN_X86_SELECT_SELECTOR_H
#define EHC_CODEGEN_X86_SELECT_SELECTOR_H

#include "codegen/x86/x86.h"
#include "codegen/x86/select/convention.h"

/* The right-hand side of an instruction. */
typedef struct {
    OperandForm form; /* one of the first three */
    Register reg;
    int32_t immediate;
    Memory memory;
} Operand;

/* `left && right` or `left || right`, or neither if `left` is NO_VALUE. */
typedef struct {
    ValueId left, right;
    bool settling_answer; /* what the whole is, if `left` is that */
} Logic;

typedef enum { ZERO_EXTEND, SIGN_EXTEND } Extension;

typedef struct {
    Register reg; /* of its first part, once asked for; those of the others follow */
    uint32_t use_count;
    uint32_t epoch; /* equal for instructions of one block with no effect between them */
    union {
        SlotId slot;       /* a static alloca's, unless its address must be computed */
        Register incoming; /* a phi's, where the edges to its block cannot be split */
        ValueId twin;      /* a quotient's remainder or the reverse, which it is to give too */
    };
} ValueFacts;

typedef struct {
    ValueId phi, value;
    uint32_t next; /* plus one */
    Register held; /* a copy of the value, made before any phi is written */
} PhiInput;

typedef struct {
    BlockId entry; /* for a header: the one way in; none if a call in the loop clobbers registers */
    Code wanted;   /* for the block that leads into a loop: what that needs in registers */
} LoopFacts;

/* x86: slots for a piece's stack pointer. */
typedef struct {
    SlotId current;  /* as it is now, for the continuations */
    SlotId at_entry; /* as the prologue left it, for a funclet's epilogue */
} StackSlots;

typedef struct {
    MachineFunction *machine;
    const Function *function;
    const Module *module;
    const Cfg *cfg;
    const Layout *layout;
    uint32_t word;
    bool is_64_bit;
    bool has_exact_states; /* faults count too, so the state must be right between calls */

    ValueFacts *facts;
    SlotId *padded_slots; /* by value: those of the allocas whose address is rounded up */
    bool has_argument_blocks, makes_calls, makes_tail_calls;
    bool calls_tailcc;    /* x64: the callee may leave its return address elsewhere than it was */
    bool recovers_locals; /* it works for another function, as a filter or an outlined cleanup */
    Map block_depths; /* inalloca block -> how far it starts below the top of its piece's blocks */
    VECTOR(PhiInput) phi_inputs;
    Map inputs_by_edge;               /* source and target block -> first of its inputs, plus one */
    BlockId *next_block;              /* in the layout */
    LoopFacts *loops;                 /* by block; only at -O2 */
    const bool *has_lanes_in_use;     /* by value, once asked for */
    ValueId *sibling_calls;           /* by block, if there are any */
    StackSlots *stack_slots;          /* by piece */
    Register result_pointer;          /* sret, or the hidden one */
    Register incoming_base;           /* under an aligner: its frame pointer */
    VECTOR(Register) incoming_copies; /* pointers to vector arguments, for a tail call to reuse */
    uint32_t copies_received;
    uint32_t named_bytes;      /* of the function's own arguments */
    RegisterSet forwarded;     /* what a variadic function hands on in a musttail call, */
    Register first_forwarded;  /* and where it keeps them */
    VECTOR(SlotId) call_slots; /* for copies of arguments, and room for results */
    uint32_t call_slots_taken; /* by the call in hand */
    SlotId guard_slot;         /* of the /GS cookie, if the frame has one */
    SlotId transfer;           /* eight bytes, for moves between kinds of register */

    Code code; /* in the order selected */
    BlockId block;
    ValueId current;
    Piece *piece;
} Selector;

static inline Operand in_register(Register reg)
{
    return (Operand){.form = FORM_REGISTER, .reg = reg};
}

static inline Operand no_operand(void)
{
    return in_register(NO_REGISTER);
}

/* The target of a call that goes to a symbol, and not through a pointer there. */
static inline Operand directly(Memory symbol)
{
    return (Operand){.form = FORM_IMMEDIATE, .memory = symbol};
}

static inline Operand immediate(int64_t value)
{
    return (Operand){.form = FORM_IMMEDIATE, .immediate = (int32_t)value};
}

static inline Operand in_memory(Memory memory)
{
    return (Operand){.form = FORM_MEMORY, .memory = memory};
}

static inline Memory refer_to(const Selector *selector, ReferentKind kind, GlobalId global,
                              int32_t displacement)
{
    return ehc_refer_to(selector->machine, (Referent){kind, .global = global}, displacement);
}

static inline const Value *value_of(const Selector *selector, ValueId id)
{
    return value_at(selector->function, id);
}

static inline uint32_t width_of(const Selector *selector, ValueId id)
{
    return bit_width(selector->module, value_of(selector, id)->type);
}

/* The size that the processor computes a part in. */
static inline uint32_t operating_size(const Selector *selector, TypeId type)
{
    const bool is_long = is_wider_than(type, 32) | (type == TYPE_DOUBLE) |
                         ((type == TYPE_POINTER) & selector->is_64_bit);
    return is_aggregate_type(type) ? XMM_SIZE : 4U << is_long;
}

static inline bool is_wide(const Selector *selector, TypeId type)
{
    return is_wider_than(type, 8 * selector->word);
}

static inline Register nth(Register first, uint32_t part)
{
    return (Register)(first + part);
}

/* A new instruction of all zeros. The pointer holds until the next one is added. */
static inline Instruction *add_instruction(Selector *selector)
{
    PUSH(selector->machine->arena, &selector->code, (Instruction){0});
    return &LAST(&selector->code);
}

/* Building it in place saves the processor a wait for the stores to a copy. */
static inline Instruction *operate(Selector *selector, MachineOpcode opcode, uint32_t size,
                                   Register result, Register left, Operand right)
{
    Instruction *added = add_instruction(selector);
    added->opcode = (uint8_t)opcode;
    added->form = (uint8_t)right.form;
    added->size = (uint8_t)size;
    added->result = result;
    added->left = left;
    added->right = right.reg;
    added->immediate = right.immediate;
    if (right.form != FORM_REGISTER)
        added->memory = right.memory;
    return added;
}

static inline Instruction *emit(Selector *selector, Instruction instruction)
{
    Instruction *added = add_instruction(selector);
    *added = instruction;
    return added;
}

/* An instruction without operands. */
static inline Instruction *emit_bare(Selector *selector, uint8_t opcode)
{
    Instruction *added = add_instruction(selector);
    added->opcode = opcode;
    return added;
}

/* A load, or with X_LEA the address itself. */
static inline void emit_load(Selector *selector, MachineOpcode opcode, uint32_t size, Register to,
                             Memory from)
{
    operate(selector, opcode, size, to, NO_REGISTER, no_operand())->form = FORM_MEMORY;
    LAST(&selector->code).memory = from;
}

static inline void move(Selector *selector, uint32_t size, Register to, Operand from)
{
    operate(selector, X_MOV, size, to, NO_REGISTER, from);
}

/* movzx or movsx, from an operand of `from_size` bytes. */
static inline void extend(Selector *selector, Extension extension, uint32_t size, Register to,
                          Operand from, uint32_t from_size)
{
    const MachineOpcode opcode = extension == SIGN_EXTEND ? X_MOVSX : X_MOVZX;
    operate(selector, opcode, size, to, NO_REGISTER, from)->variant = (uint8_t)from_size;
}

static inline void load_address(Selector *selector, Register to, Memory memory)
{
    emit_load(selector, X_LEA, selector->word, to, memory);
}

static inline Instruction movabs_instruction(Register to, uint64_t bits)
{
    return (Instruction){X_MOVABS,
                         FORM_IMMEDIATE,
                         8,
                         .result = to,
                         .immediate = (int32_t)sign_extend(bits, 32),
                         .memory.displacement = (int32_t)sign_extend(bits >> 32, 32)};
}

static inline Register temporary(Selector *selector, uint32_t size)
{
    return ehc_new_virtual(selector->machine, size, CLASS_GENERAL);
}

/* The widest access, up to `most`, that `size` bytes allow. */
static inline uint32_t widest_access(uint32_t size, uint32_t most)
{
    while (most > size)
        most /= 2;
    return most;
}

static inline Personality personality_of(const Selector *selector)
{
    return selector->machine->model->personality;
}

static inline bool has_registration_node(const Selector *selector)
{
    return selector->machine->frame->registration_size != 0;
}

static inline StateId state_of_call(const Selector *selector, const Value *call)
{
    const BlockStates states = selector->machine->model->of_block[selector->block];
    return call->opcode == OP_INVOKE ? states.invoke : states.body;
}

static inline bool never_returns(const Selector *selector, const Value *call)
{
    const ValueId next = call->opcode == OP_INVOKE
                             ? block_at(selector->function, targets_of(call)[0])->first
                             : call->next;
    return opcode_of(selector->function, next) == OP_UNREACHABLE;
}

static inline ValueId sibling_call_in(const Selector *selector, BlockId block)
{
    return selector->sibling_calls ? selector->sibling_calls[block] : NO_VALUE;
}

/* operand.c */
uint32_t ehc_checked_part_count(const Selector *selector, TypeId type); /* refuses too many */
Register ehc_registers_for(Selector *selector, TypeId type);            /* new ones; the first */

/* A cast that only drops high bits needs no code: the value is in its operand's registers. */
ValueId ehc_skip_free_casts(const Selector *selector, ValueId id);

/* Where an instruction is to leave its value. Asking is what gets that instruction selected. */
Register ehc_result_register(Selector *selector, ValueId id);

/* A value as an operand, in the cheapest of the forms that the name allows. */
Register ehc_in_register(Selector *selector, ValueId id, uint32_t part);
Operand ehc_register_or_immediate(Selector *selector, ValueId id, uint32_t part);
Operand ehc_register_or_memory(Selector *selector, ValueId id, uint32_t size);
Operand ehc_any_operand(Selector *selector, ValueId id, uint32_t size);

ValueId ehc_find_scalar(const Selector *selector, ValueId id, uint32_t *part);
void ehc_copy_part(Selector *selector, Register to, ValueId id, uint32_t part);
void ehc_load_constant(Selector *selector, Register to, uint32_t size, uint64_t bits);
Register ehc_constant_register(Selector *selector, uint32_t size, uint64_t bits);
Operand ehc_constant_operand(Selector *selector, uint32_t size, uint64_t bits);
Memory ehc_constant_memory(Selector *selector, uint64_t bits, uint32_t size);

/* Whether a value can be folded into the current instruction, as its only user. */
bool ehc_is_local_single_use(const Selector *selector, ValueId id, Opcode opcode);
bool ehc_can_fold_load(const Selector *selector, ValueId id, uint32_t size);

/* An instruction with that opcode and the same two operands, shortly before this one; if any. */
ValueId ehc_earlier_twin(const Selector *selector, ValueId id, Opcode opcode);

/* `left op right` in a new register of the same kind as `left`. */
Register ehc_compute(Selector *selector, MachineOpcode opcode, uint32_t size, Register left,
                     Operand right);

/* `[memory] = [memory] op right`; for X_MOV, a store. */
void ehc_update(Selector *selector, MachineOpcode opcode, uint32_t size, Memory memory,
                Operand right);

/* address.c */
Memory ehc_select_address(Selector *selector, ValueId pointer);
Memory ehc_select_sum(Selector *selector, ValueId left, ValueId right);
Memory ehc_global_memory(Selector *selector, Address address);
Memory ehc_runtime_memory(const Selector *selector, const char *name);
Register ehc_address_register(Selector *selector, Memory memory);
void ehc_load_address(Selector *selector, Register to, Memory memory);

/* invariants.c. The second gives a symbol or a label as a base register and a displacement. */
void ehc_plan_loops(Selector *selector);
Memory ehc_through_register(Selector *selector, Memory anchor);
Operand ehc_vector_constant_operand(Selector *selector, Memory constant);
Register ehc_long_constant(Selector *selector, uint64_t bits); /* none outside a loop */
Register ehc_zero_vector(Selector *selector);
void ehc_load_invariants(Selector *selector);

/* extend.c: a scalar, or the top part of a wide integer, filling `size` bytes. */
Register ehc_extended(Selector *selector, ValueId id, Extension extension, uint32_t size);
Register ehc_extended_part(Selector *selector, ValueId id, uint32_t part, Extension extension);
void ehc_select_resize(Selector *selector, ValueId id);

/* integer.c, divide.c, wide.c, float.c */
void ehc_select_integer(Selector *selector, ValueId id);
bool ehc_select_update(Selector *selector, const Value *store);
Instruction *ehc_shift(Selector *selector, MachineOpcode opcode, uint32_t size, Register result,
                       Register left, Operand amount);
void ehc_multiply_rax(Selector *selector, MachineOpcode opcode, uint32_t size, Operand left,
                      Operand right);
MachineOpcode ehc_integer_opcode(Opcode opcode);
void ehc_select_division(Selector *selector, ValueId id);
void ehc_select_wide(Selector *selector, ValueId id);
bool ehc_is_zero_word(const Selector *selector, ValueId id, uint32_t word); /* as after a zext */
Condition ehc_compare_wide(Selector *selector, IntegerPredicate predicate, ValueId left,
                           ValueId right);
void ehc_select_float(Selector *selector, ValueId id);
void ehc_select_float_sign(Selector *selector, Register result, ValueId source, bool negates);
void ehc_select_bitcast(Selector *selector, ValueId id);
Memory ehc_transfer_slot(Selector *selector);
void ehc_join_halves(Selector *selector, Register result, ValueId integer);
void ehc_split_halves(Selector *selector, Register result, Register source);
void ehc_push_x87(Selector *selector, Register source);
void ehc_pop_x87(Selector *selector, Register result, uint32_t size);

/* vector/. The first takes an instruction that computes a vector, or a scalar from one. */
void ehc_select_vector(Selector *selector, ValueId id);
void ehc_select_vector_intrinsic(Selector *selector, ValueId id, Intrinsic intrinsic);
void ehc_choose_float(Selector *selector, const Value *choice, Register result); /* by a mask */
void ehc_load_vector(Selector *selector, Register first, TypeId type, Memory memory);
void ehc_store_vector(Selector *selector, Memory memory, ValueId id);
bool ehc_store_lane(Selector *selector, Memory memory, ValueId id); /* unless it is too narrow */
void ehc_copy_vector_part(Selector *selector, Register to, ValueId constant, uint32_t part);

/* condition.c: sets the flags from an i1, and returns the condition that holds if it is true. */
Condition ehc_select_condition(Selector *selector, ValueId condition);
Logic ehc_read_logic(const Selector *selector, ValueId id);
bool ehc_is_compared_again(const Selector *selector, ValueId condition);
bool ehc_compares_swapped(FloatPredicate predicate);
Condition ehc_float_condition(Selector *selector, FloatPredicate predicate); /* after ucomisd */
MachineOpcode ehc_extreme_of(const Selector *selector, const Value *choice); /* or X_NONE */
void ehc_select_comparison(Selector *selector, ValueId id);
void ehc_select_choice(Selector *selector, ValueId id);
void ehc_set_if(Selector *selector, Condition condition, Register result);
void ehc_move_if(Selector *selector, Condition condition, Register result, Register if_true,
                 Register if_false);

/* memory.c */
void ehc_select_load(Selector *selector, ValueId id);
void ehc_select_store(Selector *selector, ValueId id);
void ehc_load_value(Selector *selector, Register first, TypeId type, Memory memory);
void ehc_store_value(Selector *selector, Memory memory, ValueId id);
/* A size such as three is read in steps, and no byte beyond it is touched. */
void ehc_load_integer(Selector *selector, Register result, uint32_t size, Memory memory);

/* bytes.c */
void ehc_copy_bytes(Selector *selector, Memory to, Memory from, uint32_t size);
bool ehc_select_short_block(Selector *selector, const Value *call, Intrinsic intrinsic);

/* atomic.c */
void ehc_select_fence(Selector *selector, ValueId id);
void ehc_select_atomic_update(Selector *selector, ValueId id);
void ehc_select_compare_exchange(Selector *selector, ValueId id);

/* slots.c. An argument block is an inalloca that can have a fixed place. */
bool ehc_is_argument_block(const Selector *selector, const Value *alloca);
const bool *
ehc_find_exposed_locals(const Selector *selector); /* by value: other code sees its address */
void ehc_assign_slots(Selector *selector);
SlotId *ehc_padded_slot_of(Selector *selector, ValueId id);
void ehc_publish_rounded_locals(Selector *selector);
void ehc_round_up(Selector *selector, Register result, Memory address, uint32_t alignment);
Memory ehc_aligned_temporary(Selector *selector, uint32_t size,
                             uint32_t alignment); /* for one call */

/* stack.c */
void ehc_select_alloca(Selector *selector, ValueId id);
void ehc_restore_stack(Selector *selector, ValueId level);

/* call.c */
void ehc_select_call(Selector *selector, ValueId id);
Placer ehc_place_all(const Selector *selector, const Signature *signature);
void ehc_find_sibling_calls(Selector *selector); /* siblings.c */
void ehc_call_routine(Selector *selector, const char *name, Convention convention, ValueId result,
                      const Register *words, uint32_t count);
Instruction *ehc_emit_call_to(Selector *selector, Operand target);
void ehc_call_with_rcx(Selector *selector, Operand target, Register argument);

/* protector.c. The last two do nothing in a frame without a cookie. */
void ehc_plan_protector(Selector *selector);
void ehc_store_cookie(Selector *selector);
void ehc_check_cookie(Selector *selector);

/* entry.c */
void ehc_check_argument_alignment(const Selector *selector, const Parameter *parameter);
void ehc_receive_arguments(Selector *selector);
void ehc_plan_arguments(Selector *selector);
Memory ehc_incoming(const Selector *selector, uint32_t offset);
void ehc_select_return(Selector *selector, const Value *ret);
Operand ehc_passed_part(Selector *selector, const Parameter *parameter, ValueId id, uint32_t part);

/* phis.c */
void ehc_plan_phis(Selector *selector);
void ehc_select_phi(Selector *selector, ValueId id);
void ehc_copy_phi_inputs(Selector *selector, BlockId target);
bool ehc_edge_has_copies(const Selector *selector, BlockId target);

/* control.c, switch.c */
void ehc_select_branch(Selector *selector, const Value *branch);
void ehc_select_indirect_branch(Selector *selector, const Value *branch);
void ehc_select_switch(Selector *selector, const Value *value);
void ehc_take_edge(Selector *selector, BlockId target);
Label ehc_local_label(Selector *selector);
void ehc_mark(Selector *selector, GenericOpcode opcode, Label label);
void ehc_jump_if(Selector *selector, Condition condition, Label label);

/* funclets.c */
void ehc_plan_funclets(Selector *selector);
void ehc_reset_unwind_help(Selector *selector);
void ehc_start_block(Selector *selector);
void ehc_select_funclet_exit(Selector *selector, const Value *exit);
void ehc_enter_call_state(Selector *selector, const Value *call);

/* registration_node.c. Those that emit code do nothing in a function that has no use for them. */
void ehc_plan_registration_node(Selector *selector);
void ehc_plan_stack_levels(Selector *selector);
void ehc_link_registration_node(Selector *selector);
void ehc_unlink_registration_node(Selector *selector);
void ehc_note_stack_level(Selector *selector);
void ehc_resume_stack_level(Selector *selector);
Operand ehc_stack_at_entry(const Selector *selector); /* of a funclet with an alloca; x64 too */
uint32_t ehc_pass_longjmp_data(Selector *selector, const Value *call);

/* intrinsic.c */
void ehc_select_intrinsic(Selector *selector, ValueId id, Intrinsic intrinsic);

/* processor.c. The first says whether the intrinsic was one of its own. */
bool ehc_select_processor_intrinsic(Selector *selector, ValueId id, Intrinsic intrinsic);
void ehc_run_assembly(Selector *selector, Intrinsic intrinsic, const Register *inputs,
                      Register result);

#endif
