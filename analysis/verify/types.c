/* The types that each instruction takes and gives. */
#include "analysis/verify/verifier_parts.h"
#include "ir/builder.h"
#include "support/sort.h"

/* The first three take in the vectors of such lanes. */
typedef enum {
    CLASS_INTEGER,
    CLASS_FLOAT,
    CLASS_POINTER,
    CLASS_SCALAR_INTEGER,
    CLASS_VECTOR,
    CLASS_BITS,
    CLASS_DATA
} TypeClass;
typedef enum { ANY_WIDTH, NARROWS, WIDENS, KEEPS_WIDTH } WidthRule;

typedef struct {
    TypeClass from, to;
    WidthRule width;
} CastRule;

/* The instruction at hand. */
typedef struct {
    const Function *function;
    ValueId id;
    const Value *value;
} Subject;

void ehc_reject_type(const Function *function, ValueId id, const char *role, const char *expected,
                     TypeId actual)
{
    ehc_reject(function, id, "%s of %s must be %s, not %s", role,
               ehc_opcode_spellings[opcode_of(function, id)], expected,
               ehc_describe_type(function->module, actual));
}

static inline TypeId operand_type(const Subject *subject, uint32_t index)
{
    return type_of(subject->function, subject->value->operands[index]);
}

static inline void require_operand(const Subject *subject, uint32_t index, const char *role,
                                   TypeId type)
{
    require_type(subject->function, subject->id, role, type, operand_type(subject, index));
}

static inline void require_result(const Subject *subject, TypeId type)
{
    require_type(subject->function, subject->id, "the result", type, subject->value->type);
}

static inline bool is_in_class(const Module *module, TypeId type, TypeClass class)
{
    const TypeId lane = lane_type(module, type);
    switch (class) {
    case CLASS_INTEGER:
        return is_integer_type(lane);
    case CLASS_FLOAT:
        return is_float_type(lane);
    case CLASS_POINTER:
        return lane == TYPE_POINTER;
    case CLASS_SCALAR_INTEGER:
        return is_integer_type(type);
    case CLASS_VECTOR:
        return lane != type;
    case CLASS_BITS:
        return is_integer_type(lane) || is_float_type(lane) || lane != type;
    default:
        return is_data_type(module, type);
    }
}

RARE static void check_class(const Subject *subject, const char *role, TypeId type, TypeClass class)
{
    static const char *const names[] = {"an integer",        "a float",
                                        "a pointer",         "an integer",
                                        "a vector",          "an integer, a float or a vector",
                                        "a type with a size"};
    if (!is_in_class(subject->function->module, type, class))
        ehc_reject_type(subject->function, subject->id, role, names[class], type);
}

static inline void require_class(const Subject *subject, const char *role, TypeId type,
                                 TypeClass class)
{
    const bool is_usual =
        class == CLASS_POINTER ? type == TYPE_POINTER
        : class == CLASS_DATA
            ? type >= TYPE_I1 && type <= TYPE_POINTER
            : (class == CLASS_INTEGER || class == CLASS_SCALAR_INTEGER) && is_integer_type(type);
    if (!is_usual)
        check_class(subject, role, type, class);
}

/* The result is of that class, and the operands from `first` on have its type. */
static inline void check_uniform(const Subject *subject, TypeClass class, uint32_t first)
{
    require_class(subject, "the result", subject->value->type, class);
    for (uint32_t i = first; i < subject->value->operand_count; i++)
        require_operand(subject, i, "an operand", subject->value->type);
}

/* `lane`, in as many lanes as an operand has. */
static TypeId shaped_like_operand(const Subject *subject, uint32_t index, TypeId lane)
{
    const TypeId model = operand_type(subject, index);
    return is_aggregate_type(model) ? ehc_type_shaped_like(subject->function->module, model, lane)
                                    : lane;
}

static void check_comparison(const Subject *subject, TypeClass class)
{
    require_class(subject, "an operand", operand_type(subject, 0), class);
    require_operand(subject, 1, "an operand", operand_type(subject, 0));
    require_result(subject, shaped_like_operand(subject, 0, TYPE_I1));
}

static CastRule cast_rule(Opcode opcode)
{
    switch (opcode) {
    case OP_TRUNC:
        return (CastRule){CLASS_INTEGER, CLASS_INTEGER, NARROWS};
    case OP_ZEXT:
    case OP_SEXT:
        return (CastRule){CLASS_INTEGER, CLASS_INTEGER, WIDENS};
    case OP_FPTRUNC:
        return (CastRule){CLASS_FLOAT, CLASS_FLOAT, NARROWS};
    case OP_FPEXT:
        return (CastRule){CLASS_FLOAT, CLASS_FLOAT, WIDENS};
    case OP_FPTOUI:
    case OP_FPTOSI:
        return (CastRule){CLASS_FLOAT, CLASS_INTEGER, ANY_WIDTH};
    case OP_UITOFP:
    case OP_SITOFP:
        return (CastRule){CLASS_INTEGER, CLASS_FLOAT, ANY_WIDTH};
    case OP_PTRTOINT:
        return (CastRule){CLASS_POINTER, CLASS_INTEGER, ANY_WIDTH};
    case OP_INTTOPTR:
        return (CastRule){CLASS_INTEGER, CLASS_POINTER, ANY_WIDTH};
    default:
        return (CastRule){CLASS_BITS, CLASS_BITS, KEEPS_WIDTH};
    }
}

static void check_cast(const Subject *subject)
{
    static const char *const demands[] = {[NARROWS] = "narrower than its operand",
                                          [WIDENS] = "wider than its operand",
                                          [KEEPS_WIDTH] = "as wide as its operand"};
    const TypeId from = operand_type(subject, 0);
    const TypeId to = subject->value->type;
    const CastRule rule = cast_rule((Opcode)subject->value->opcode);
    require_class(subject, "the operand", from, rule.from);
    require_class(subject, "the result", to, rule.to);
    const Module *module = subject->function->module;
    if (rule.width != KEEPS_WIDTH)
        require_result(subject, shaped_like_operand(subject, 0, lane_type(module, to)));
    else if (from == to || lane_type(module, from) == TYPE_POINTER ||
             lane_type(module, to) == TYPE_POINTER)
        ehc_reject(subject->function, subject->id,
                   "bitcast changes the type of integers and floats; for pointers, use ptrtoint or "
                   "inttoptr");

    const uint32_t before = bit_width(subject->function->module, from);
    const uint32_t after = bit_width(subject->function->module, to);
    const WidthRule change = after < before ? NARROWS : after > before ? WIDENS : KEEPS_WIDTH;
    if (rule.width != ANY_WIDTH && rule.width != change)
        ehc_reject_type(subject->function, subject->id, "the result", demands[rule.width], to);
}

/* The type of the field that extractvalue or insertvalue names. */
static TypeId field_type(const Subject *subject)
{
    const Module *module = subject->function->module;
    const TypeId aggregate = operand_type(subject, 0);
    if (!is_aggregate_type(aggregate) || is_vector_type(module, aggregate) ||
        subject->value->field >= type_at(module, aggregate)->count)
        ehc_reject(subject->function, subject->id, "%s has no field %u",
                   ehc_describe_type(module, aggregate), (unsigned)subject->value->field);
    return ehc_member(module, aggregate, subject->value->field).type;
}

static void check_lane_access(const Subject *subject)
{
    const Value *value = subject->value;
    const TypeId vector = operand_type(subject, 0);
    require_class(subject, "the operand", vector, CLASS_VECTOR);
    require_class(subject, "the index", operand_type(subject, value->operand_count - 1),
                  CLASS_SCALAR_INTEGER);
    if (value->opcode == OP_INSERTELEMENT)
        require_operand(subject, 1, "the lane", lane_type(subject->function->module, vector));
}

static void check_shuffle(const Subject *subject)
{
    const Function *function = subject->function;
    const TypeId vector = operand_type(subject, 0);
    require_class(subject, "an operand", vector, CLASS_VECTOR);
    require_operand(subject, 1, "an operand", vector);
    require_operand(subject, 2, "the indices",
                    ehc_type_shaped_like(function->module, subject->value->type, TYPE_I32));
    const Value *indices = value_at(function, subject->value->operands[2]);
    bool is_valid = is_constant(function, subject->value->operands[2]);
    for (uint32_t i = 0; is_valid && i < indices->operand_count; i++) {
        const Value *index = value_at(function, indices->operands[i]);
        is_valid = index->opcode == OP_UNDEF ||
                   (index->opcode == OP_INTEGER &&
                    index->bits < 2 * (uint64_t)lane_count(function->module, vector));
    }
    if (!is_valid)
        ehc_reject(function, subject->id,
                   "each index of shufflevector must be a constant that names a lane, or poison");
}

static void check_atomic_type(const Subject *subject, TypeId type)
{
    const Module *module = subject->function->module;
    const bool may_be_vector = is_load_or_store(subject->value);
    const uint32_t width = bit_width(module, type);
    if (is_aggregate_type(may_be_vector ? lane_type(module, type) : type) || width < 8 ||
        width > 128 || !is_power_of_two(width))
        ehc_reject_type(subject->function, subject->id, "the atomic value",
                        "a scalar of 1, 2, 4, 8 or 16 bytes", type);
}

static void check_atomic_update(const Subject *subject)
{
    const Value *value = subject->value;
    const TypeId type = operand_type(subject, 1);
    require_operand(subject, 0, "the address", TYPE_POINTER);
    check_atomic_type(subject, type);
    if (value->opcode == OP_CMPXCHG) {
        require_class(subject, "the value", type,
                      type == TYPE_POINTER ? CLASS_POINTER : CLASS_INTEGER);
        require_operand(subject, 2, "the new value", type);
    } else if (value->variant != ATOMIC_XCHG) {
        require_class(subject, "the value", type,
                      value->variant >= ATOMIC_FADD ? CLASS_FLOAT : CLASS_INTEGER);
    }
}

static void check_atomic(const Subject *subject, TypeId type)
{
    const Function *function = subject->function;
    const Ordering ordering = (Ordering)subject->value->variant;
    const Ordering wrong_way = subject->value->opcode == OP_LOAD ? ORDER_RELEASE : ORDER_ACQUIRE;
    if (ordering == wrong_way || ordering == ORDER_ACQ_REL)
        ehc_reject(function, subject->id, "a %s cannot be %s",
                   ehc_opcode_spellings[subject->value->opcode], ehc_ordering_spellings[ordering]);
    check_atomic_type(subject, type);
}

static inline void check_access(const Subject *subject)
{
    const TypeId type = accessed_type(subject->function, subject->value);
    const uint32_t address = subject->value->operand_count - 1;
    require_class(subject, "the value", type, CLASS_DATA);
    require_operand(subject, address, "the address", TYPE_POINTER);
    if (subject->value->variant != ORDER_NOT_ATOMIC)
        check_atomic(subject, type);
}

static void check_return(const Subject *subject)
{
    const TypeId given = subject->value->operand_count ? operand_type(subject, 0) : TYPE_VOID;
    require_type(subject->function, subject->id, "the value",
                 signature_of(subject->function)->result.type, given);
    if (subject->value->operand_count)
        require_class(subject, "the value", given, CLASS_DATA);
}

/* A small number that is the same for equal words. */
static uint32_t number_word(Map *numbers, uint64_t word)
{
    uint32_t *number = ehc_map_slot(numbers, word);
    if (*number == 0)
        *number = numbers->count;
    return *number;
}

/* Equal for equal cases of one switch, and only for them. */
static uint64_t case_key(Map *numbers, const Value *label)
{
    if (fits_in_bits(label->type, 64))
        return label->bits;
    uint64_t key = 0;
    for (uint32_t i = 0; i < count_integer_words(label->type); i++) {
        const uint32_t so_far = number_word(numbers, key);
        key = pair_key(number_word(numbers, ehc_integer_word(label, i)), so_far);
    }
    return key;
}

static void check_switch(const Subject *subject)
{
    const Function *function = subject->function;
    Arena *scratch = scratch_of(function);
    const uint32_t count = subject->value->operand_count - 1;
    uint64_t *keys = NEW_UNSET(scratch, uint64_t, count);
    Map numbers = {.arena = scratch};
    require_class(subject, "the value", operand_type(subject, 0), CLASS_SCALAR_INTEGER);
    for (uint32_t i = 0; i < count; i++) {
        const Value *label = value_at(function, subject->value->operands[i + 1]);
        require_operand(subject, i + 1, "a case", operand_type(subject, 0));
        if (label->opcode != OP_INTEGER && label->opcode != OP_WIDE_INTEGER)
            ehc_reject(function, subject->id, "the cases of a switch must be integer constants");
        keys[i] = case_key(&numbers, label);
    }
    ehc_sort_keys(scratch, keys, count);
    for (uint32_t i = 1; i < count; i++)
        if (keys[i] == keys[i - 1])
            ehc_reject(function, subject->id, "two cases of this switch have the same value");
}

static void check_arithmetic(const Subject *subject)
{
    const Opcode opcode = (Opcode)subject->value->opcode;
    if (opcode_has(opcode, IS_CAST))
        check_cast(subject);
    else if (opcode_has(opcode, IS_INTEGER_BINARY))
        check_uniform(subject, CLASS_INTEGER, 0);
    else if (opcode_has(opcode, IS_FLOAT_BINARY) || opcode == OP_FNEG)
        check_uniform(subject, CLASS_FLOAT, 0);
    else
        ehc_reject(subject->function, subject->id, "%s is no instruction",
                   ehc_opcode_spellings[opcode]);
}

static void check_instruction(const Subject *subject, EscapeCount *escapes)
{
    const Value *value = subject->value;
    const Module *module = subject->function->module;
    switch ((Opcode)value->opcode) {
    case OP_ICMP:
        check_comparison(subject, lane_type(module, operand_type(subject, 0)) == TYPE_POINTER
                                      ? CLASS_POINTER
                                      : CLASS_INTEGER);
        break;
    case OP_FCMP:
        check_comparison(subject, CLASS_FLOAT);
        break;
    case OP_FREEZE:
    case OP_PHI:
        check_uniform(subject, CLASS_DATA, 0);
        break;
    case OP_SELECT:
        if (operand_type(subject, 0) != TYPE_I1)
            require_operand(subject, 0, "the condition", shaped_like_operand(subject, 1, TYPE_I1));
        check_uniform(subject, CLASS_DATA, 1);
        break;
    case OP_EXTRACTVALUE:
        require_result(subject, field_type(subject));
        break;
    case OP_INSERTVALUE:
        require_operand(subject, 1, "the field", field_type(subject));
        require_result(subject, operand_type(subject, 0));
        break;
    case OP_EXTRACTELEMENT:
    case OP_INSERTELEMENT:
        check_lane_access(subject);
        break;
    case OP_SHUFFLEVECTOR:
        check_shuffle(subject);
        break;
    case OP_ALLOCA:
        require_class(subject, "the element", value->allocated, CLASS_DATA);
        require_class(subject, "the count", operand_type(subject, 0), CLASS_SCALAR_INTEGER);
        require_result(subject, TYPE_POINTER);
        break;
    case OP_PTRADD:
        require_class(subject, "the base", operand_type(subject, 0), CLASS_POINTER);
        require_operand(subject, 1, "the offset",
                        shaped_like_operand(subject, 0, word_type(module)));
        require_result(subject, operand_type(subject, 0));
        break;
    case OP_LOAD:
    case OP_STORE:
        check_access(subject);
        break;
    case OP_ATOMICRMW:
    case OP_CMPXCHG:
        check_atomic_update(subject);
        break;
    case OP_FENCE:
        if (value->variant < ORDER_ACQUIRE)
            ehc_reject(subject->function, subject->id,
                       "a fence must be acquire, release, acq_rel or seq_cst");
        break;
    case OP_CALL:
    case OP_INVOKE:
        ehc_verify_call(subject->function, subject->id, escapes);
        break;
    case OP_RET:
        check_return(subject);
        break;
    case OP_BRANCH:
        require_operand(subject, 0, "the condition", TYPE_I1);
        break;
    case OP_SWITCH:
        check_switch(subject);
        break;
    case OP_INDIRECTBR:
        require_operand(subject, 0, "the address", TYPE_POINTER);
        break;
    case OP_CATCHSWITCH:
    case OP_CATCHTEST:
    case OP_CATCHPAD:
    case OP_CLEANUPPAD:
        require_result(subject, TYPE_TOKEN);
        break;
    case OP_JUMP:
    case OP_UNREACHABLE:
    case OP_CATCHRET:
    case OP_CLEANUPRET:
    case OP_CATCHENDPAD:
    case OP_CLEANUPENDPAD:
    case OP_TERMINATEPAD:
    case OP_LANDINGPAD:
    case OP_RESUME:
        break;
    default:
        check_arithmetic(subject);
    }
}

void ehc_verify_types(const Function *function, ValueId id, EscapeCount *escapes)
{
    check_instruction(&(Subject){function, id, value_at(function, id)}, escapes);
}
