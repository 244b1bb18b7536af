/* A function body in SSA form.
 *
 * Constants, arguments and instructions are all values: fixed-size records in one array, named by
 * index. The instructions of a block are linked in order. There are no use lists; analyses keep
 * what they learn in side tables, and passes replace values in one sweep (see edit.h).
 *
 * Adding a value or a block, even a constant, may move its array. Hold indices, not pointers. */
#ifndef EHC_IR_FUNCTION_H
#define EHC_IR_FUNCTION_H

#include "ir/module.h"
#include "ir/opcodes.h"

/* NO_VALUE is a real constant, the token `none`, so every operand can be looked up. */
typedef enum { NO_VALUE, FIRST_ARGUMENT, VALUE_LIMIT = INT32_MAX } ValueId;

/* A call's flags also hold its FunctionAttribute bits. */
typedef enum {
    FLAG_VOLATILE = 1 << 3,
    FLAG_MUST_TAIL = 1 << 4,
    FLAG_INALLOCA = 1 << 5,
    FLAG_CLEANUP = 1 << 6,   /* a landingpad that is entered whether or not a clause matches */
    FLAG_UNGUARDED = 1 << 7, /* a call that /guard:cf does not check */
} ValueFlag;

/* `tail`: the callee touches none of its caller's allocas. */
enum { CALL_MAY_TAIL = 1 };

typedef struct {
    uint8_t opcode;  /* an Opcode */
    uint8_t variant; /* a predicate, an ordering, or CALL_MAY_TAIL */
    uint8_t flags;
    uint8_t alignment_log2; /* of an alloca, or an access to memory */
    TypeId type;
    BlockId block; /* NO_BLOCK for constants, arguments and removed instructions */
    ValueId previous, next;
    Name name; /* a hint for the printer; need not be unique */
    Location location;
    uint32_t operand_count;
    ValueId *operands; /* an instruction's targets follow them; the list never moves by itself */
    union {
        uint64_t bits;         /* an integer's are sign-extended from its width */
        const uint64_t *words; /* lowest first; the last is sign-extended likewise */
        Address address;
        struct { /* instructions */
            uint32_t target_count;
            union {
                SignatureId signature;
                TypeId allocated;
                uint32_t field;
                GlobalId handler; /* of a pad made from an outlined handler, whose name it keeps */
            };
        };
    };
} Value;

_Static_assert(sizeof(Value) <= 48, "values are many, and must stay small");

typedef struct {
    ValueId first, last; /* both NO_VALUE in a block that is new or has been removed */
    Name name;
    GlobalId label; /* its `blockaddress`, if that is taken */
} Block;

/* How a function writes its exception handling. One with no pads counts as having funclets. */
typedef enum {
    EH_FUNCLETS,
    EH_END_PADS,
    EH_LANDING_PADS,
    EH_ACTIONS /* landing pads whose handlers have been outlined */
} EhForm;

struct ehc_function {
    Module *module;
    Arena *arena; /* of its values and blocks; null while those are not in memory, see stream.c */
    GlobalId global;
    GlobalId personality;
    EhForm form;
    bool is_simplified;      /* no pass has changed it since `simplify` ran */
    uint32_t argument_count; /* the arguments are the values from FIRST_ARGUMENT on */
    VECTOR(Value) values;
    VECTOR(Block) blocks; /* in the order they are printed; element 0 is unused */
};

typedef enum {
    PERSONALITY_NONE,
    PERSONALITY_CXX,          /* __CxxFrameHandler3 or 4 */
    PERSONALITY_SEH_X64,      /* __C_specific_handler */
    PERSONALITY_SEH_HANDLER3, /* _except_handler3 */
    PERSONALITY_SEH_HANDLER4, /* _except_handler4 */
    PERSONALITY_FOREIGN       /* any other; passes leave such a function alone */
} Personality;

typedef VECTOR(ValueId) ValueList;
typedef VECTOR(BlockId) BlockList;

/* Gives a function global a body that has its arguments but no block yet. */
Function *ehc_define_function(Module *module, GlobalId global, Arena *arena);

/* Moves the values and blocks to arrays of their size, with a little room for what passes add. */
void ehc_fit_body(Function *function);

/* For looking into another function than the one in hand. Fails if that one is not in memory. */
const Function *ehc_other_body(const Module *module, GlobalId global);

/* Outlined landing pads have no instruction of their own. This changes the form of a new function
 * to EH_ACTIONS if it branches on llvm.eh.actions. */
void ehc_notice_outlining(Function *function);

/* Whether an atomic access promises less alignment than its size. */
bool ehc_is_underaligned(const Function *function, const Value *access);

Personality ehc_personality(const Function *function);
bool ehc_has_pads(const Function *function);

/* The first instruction of a block that is not a phi. */
ValueId ehc_first_non_phi(const Function *function, BlockId block);

/* The pad that starts a block, or NO_VALUE. */
ValueId ehc_pad_of(const Function *function, BlockId block);

/* The pad block that a terminator unwinds to, or NO_BLOCK. */
BlockId ehc_unwind_target(const Function *function, const Value *terminator);

/* The global whose own address a value is, or NO_GLOBAL. */
GlobalId ehc_global_of(const Function *function, ValueId value);

/* For a call or invoke: the attributes of the call together with those of a known callee. */
unsigned ehc_call_attributes(const Function *function, const Value *call);

/* The intrinsic that a value calls or invokes, if it does. */
Intrinsic ehc_called_intrinsic(const Function *function, const Value *value);

/* Whether two values are one, or are equal constants: constants are not interned. */
bool ehc_same_value(const Function *function, ValueId left, ValueId right);

/* Whether an alloca has a fixed place in the frame: a constant size, in the entry block. */
bool ehc_is_static_alloca(const Function *function, const Value *value);

/* The bytes of an alloca whose count is a constant. Any more than 4 GiB is only known to be so. */
uint64_t ehc_alloca_size(const Function *function, const Value *alloca);

/* Functions added meanwhile are visited. */
#define FOR_EACH_BODY(body, module) FOR_EACH_BODY_AFTER (body, module, NO_GLOBAL)
#define FOR_EACH_BODY_AFTER(body, module, last)              \
    for (Function *body = ehc_next_body(module, last); body; \
         body = ehc_next_body(module, (body)->global))
Function *ehc_next_body(const Module *module, GlobalId after);

/* Removed blocks are skipped; blocks added meanwhile are visited. */
#define FOR_EACH_BLOCK(id, function) \
    for (BlockId id = next_block(function, NO_BLOCK); id; id = next_block(function, id))

/* The body may remove the current instruction, which keeps its link to the next. */
#define FOR_EACH_INSTRUCTION(id, function, block) \
    for (ValueId id = block_at(function, block)->first; id; id = value_at(function, id)->next)

#define FOR_EACH_PHI(id, function, block)                                                  \
    for (ValueId id = block_at(function, block)->first; opcode_of(function, id) == OP_PHI; \
         id = value_at(function, id)->next)

static inline Value *value_at(const Function *function, ValueId id)
{
    return &function->values.items[id];
}

static inline Block *block_at(const Function *function, BlockId id)
{
    return &function->blocks.items[id];
}

static inline BlockId next_block(const Function *function, BlockId after)
{
    for (BlockId id = after + 1; id < function->blocks.count; id++)
        if (block_at(function, id)->first != NO_VALUE)
            return id;
    return NO_BLOCK;
}

static inline Opcode opcode_of(const Function *function, ValueId id)
{
    return (Opcode)value_at(function, id)->opcode;
}

static inline TypeId type_of(const Function *function, ValueId id)
{
    return value_at(function, id)->type;
}

static inline bool is_constant(const Function *function, ValueId id)
{
    return opcode_has(opcode_of(function, id), IS_CONSTANT);
}

/* Whether a value is the integer or pointer constant with these bits, once sign-extended. */
static inline bool is_integer_equal(const Function *function, ValueId id, uint64_t bits)
{
    return opcode_of(function, id) == OP_INTEGER && value_at(function, id)->bits == bits;
}

/* How many words a constant of an integer type has. */
static inline uint32_t count_integer_words(TypeId type)
{
    return ((uint32_t)type + 63) / 64;
}

/* In bytes, of an alloca or an access to memory. */
static inline uint32_t alignment_of(const Value *value)
{
    return UINT32_C(1) << value->alignment_log2;
}

static inline bool is_call(const Value *value)
{
    return value->opcode == OP_CALL || value->opcode == OP_INVOKE;
}

/* The successors of a terminator, or the incoming blocks of a phi. */
static inline BlockId *targets_of(const Value *instruction)
{
    return (BlockId *)(instruction->operands + instruction->operand_count);
}

static inline Value *terminator_of(const Function *function, BlockId block)
{
    return value_at(function, block_at(function, block)->last);
}

static inline bool is_seh(Personality personality)
{
    return personality == PERSONALITY_SEH_X64 || personality == PERSONALITY_SEH_HANDLER3 ||
           personality == PERSONALITY_SEH_HANDLER4;
}

static inline const Signature *signature_of(const Function *function)
{
    const Module *module = function->module;
    return signature_at(module, global_at(module, function->global)->function.signature);
}

static inline Arena *scratch_of(const Function *function)
{
    return &function->module->context->scratch;
}

/* Reports an error at a value's place in the source. */
#define FAIL_AT(function, id, ...) \
    ehc_fail((function)->module->context, value_at(function, id)->location, __VA_ARGS__)

#endif
