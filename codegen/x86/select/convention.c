/* The conventions: those of x64, and of x86. Where Microsoft's documents are silent, as on
 * fastcc or on an i128, the rules are LLVM's, so that its code and ours can call each other. */
#include "codegen/x86/select/convention.h"

const Parameter ehc_hidden_result = {.type = TYPE_POINTER, .passing = PASS_SRET};

static const Register x64_registers[] = {RCX, RDX, R8, R9};

static const struct {
    Register registers[4]; /* ends in NO_REGISTER */
    bool needs_inreg;      /* only arguments so marked take a register */
    bool callee_pops;
} x86_conventions[CONVENTION_COUNT] = {
    [CONVENTION_C] = {{RAX, RDX, RCX}, true, false},
    [CONVENTION_FAST] = {{RCX, RDX}, false, false},
    [CONVENTION_STDCALL] = {{RAX, RDX, RCX}, true, true},
    [CONVENTION_FASTCALL] = {{RCX, RDX}, true, true},
    [CONVENTION_THISCALL] = {{RCX}, false, true},
    [CONVENTION_VECTORCALL] = {{RCX, RDX}, true, true},
    [CONVENTION_COLD] = {{RAX, RDX, RCX}, true, false},
    [CONVENTION_TAIL] = {{RCX, RDX}, false, true},
};

enum { VECTOR_REGISTER_COUNT = 6, X86_XMM_REGISTER_COUNT = 3 };
#define VECTOR_REGISTERS (ONLY(XMM0 + VECTOR_REGISTER_COUNT) - ONLY(XMM0))

/* Under vectorcall, `inreg` marks a struct of up to four floats or vectors. */
static bool is_homogeneous(const Module *module, const Parameter *parameter)
{
    return parameter->in_register && type_at(module, parameter->type)->shape > SHAPE_ARRAY;
}

/* Plain floats are served first: by position on x64, and in turn on x86. */
static RegisterSet registers_of_plain_floats(const Placer *placer)
{
    const Module *module = placer->module;
    const bool counts_all = module->target == TARGET_X64;
    uint32_t next = counts_all && ehc_place_result(module, placer->signature).is_indirect;
    RegisterSet taken = 0;
    for (uint32_t i = 0; i < placer->signature->count && next < VECTOR_REGISTER_COUNT; i++) {
        const Parameter *parameter = &placer->signature->parameters[i];
        const bool is_plain = !is_homogeneous(module, parameter);
        const uint32_t count = is_plain ? count_parts(module, parameter->type) : 1;
        for (uint32_t part = 0; part < count && next < VECTOR_REGISTER_COUNT; part++) {
            const bool is_float =
                is_plain && is_xmm_type(part_of(module, parameter->type, part).type);
            taken |= is_float ? ONLY(XMM0 + next) : 0;
            next += is_float || counts_all;
        }
    }
    return taken;
}

/* NO_REGISTER once they run out. On x64 a whole struct counts as one position. */
static Register place_vector(Placer *placer, const Parameter *parameter)
{
    const bool is_member = is_homogeneous(placer->module, parameter);
    if (placer->floats_placed == VECTOR_REGISTERS)
        return NO_REGISTER;
    const RegisterSet plain = registers_of_plain_floats(placer);
    const RegisterSet free =
        (is_member ? VECTOR_REGISTERS & ~plain : plain) & ~placer->floats_placed;
    if (free == 0)
        return NO_REGISTER;
    if (placer->module->target == TARGET_X64 && parameter != placer->homogeneous) {
        placer->stack_size += placer->registers_used < VECTOR_REGISTER_COUNT ? 8 : 0;
        placer->registers_used++;
    }
    placer->homogeneous = is_member ? parameter : NULL;
    placer->floats_placed |= ONLY(first_register(free));
    return first_register(free);
}

/* Every argument has eight bytes of stack. The first four travel in registers, by position. */
static Place place_on_x64(Placer *placer, TypeId type)
{
    const uint32_t position = placer->registers_used++;
    Place place = {.offset = (uint32_t)placer->stack_size};
    if (position >= COUNT_OF(x64_registers) || placer->signature->convention != CONVENTION_COLD)
        placer->stack_size += 8;
    const bool is_passed_over =
        is_float_type(type) && placer->signature->convention == CONVENTION_VECTORCALL;
    if (position < COUNT_OF(x64_registers) && !is_passed_over) {
        place.reg = is_float_type(type) ? (Register)(XMM0 + position) : x64_registers[position];
        if (is_float_type(type) && placer->signature->is_variadic)
            place.twin = x64_registers[position];
    }
    return place;
}

/* Vectors take the first xmm registers. So do floats, if a convention or `inreg` asks for it. */
static Register place_in_x86_xmm(Placer *placer, const Parameter *parameter, TypeId type)
{
    const Signature *signature = placer->signature;
    const uint32_t taken = count_bits(placer->floats_placed);
    const bool is_asked = !is_float_type(type) || parameter->in_register || is_fast(signature);
    if (!is_asked || signature->is_variadic || signature->avoids_xmm ||
        taken >= X86_XMM_REGISTER_COUNT)
        return NO_REGISTER;
    placer->floats_placed |= ONLY(XMM0 + taken);
    return (Register)(XMM0 + taken);
}

/* It takes no register, and starts at a multiple of 16 bytes. */
static bool is_aligned_i128(const Placer *placer, const Parameter *parameter)
{
    return parameter->type == TYPE_I128 &&
           x86_conventions[placer->signature->convention].registers[0] == RAX;
}

/* fastcall and vectorcall have a third register, for a byte or a half word only. */
static Register next_x86_register(const Placer *placer, TypeId type)
{
    const Convention convention = placer->signature->convention;
    if ((convention == CONVENTION_FASTCALL || convention == CONVENTION_VECTORCALL) &&
        placer->registers_used == 2 && type_at(placer->module, type)->size <= 2)
        return RAX;
    return x86_conventions[convention].registers[placer->registers_used];
}

static Register place_in_x86_word(Placer *placer, const Parameter *parameter, TypeId type)
{
    const Convention convention = placer->signature->convention;
    const Register next = next_x86_register(placer, type);
    const bool is_asked =
        x86_conventions[convention].needs_inreg
            ? parameter->in_register && !(placer->signature->is_variadic &&
                                          x86_conventions[convention].registers[0] == RAX)
            : convention != CONVENTION_THISCALL || parameter->passing != PASS_SRET;
    if (!is_asked || next == NO_REGISTER || is_passed_in_place(placer->module, parameter) ||
        is_aligned_i128(placer, parameter))
        return NO_REGISTER;
    placer->registers_used++;
    return next;
}

static Place place_on_x86(Placer *placer, const Parameter *parameter, Field part, uint32_t index)
{
    const Register reg =
        is_xmm_type(part.type)
            ? place_in_x86_xmm(placer, parameter, part.type)
            : place_in_x86_word(placer, parameter,
                                ehc_scalar_of_part(placer->module, parameter->type, index));
    if (reg != NO_REGISTER)
        return (Place){.reg = reg};
    if ((is_aggregate_type(part.type) && !placer->signature->is_variadic) ||
        (is_aligned_i128(placer, parameter) && part.offset == 0))
        placer->stack_size = align_up(placer->stack_size, XMM_SIZE);
    if (part.type == TYPE_DOUBLE && is_fast(placer->signature))
        placer->stack_size = align_up(placer->stack_size, 8);
    const Place place = {.offset = (uint32_t)placer->stack_size};
    const TypeId type =
        is_passed_in_place(placer->module, parameter) ? parameter->pointee : part.type;
    placer->stack_size += align_up(type_at(placer->module, type)->size, 4);
    return place;
}

Place ehc_place_argument(Placer *placer, const Parameter *parameter, uint32_t index)
{
    const Field part = part_of(placer->module, parameter->type, index);
    const bool is_x64 = placer->module->target == TARGET_X64;
    const bool is_vectorcall = placer->signature->convention == CONVENTION_VECTORCALL;
    if (is_vectorcall && is_xmm_type(part.type)) {
        const Register reg = place_vector(placer, parameter);
        if (reg != NO_REGISTER)
            return (Place){.reg = reg};
    }
    if (is_aggregate_type(part.type) &&
        (is_x64 || (is_vectorcall && !is_float_type(lane_type(placer->module, part.type))))) {
        static const Parameter address = {.type = TYPE_POINTER, .in_register = true};
        Place pointer = ehc_place_argument(placer, &address, 0);
        pointer.is_indirect = true;
        return pointer;
    }
    return is_x64 ? place_on_x64(placer, part.type) : place_on_x86(placer, parameter, part, index);
}

RegisterSet ehc_unplaced_registers(const Placer *placer)
{
    RegisterSet set = placer->signature->convention == CONVENTION_VECTORCALL
                          ? VECTOR_REGISTERS & ~placer->floats_placed
                          : 0;
    const Register *x86_registers = x86_conventions[placer->signature->convention].registers;
    for (uint32_t i = placer->registers_used; i < COUNT_OF(x64_registers); i++)
        set |= placer->module->target == TARGET_X64 ? ONLY(x64_registers[i]) | ONLY(XMM0 + i)
                                                    : set_of(x86_registers[i]) & ~ONLY(RAX);
    return set;
}

/* Under tailcc an x64 callee pops an odd number of words, and at least its home space. */
uint32_t ehc_popped_bytes(const Placer *placer)
{
    if (placer->module->target == TARGET_X64 && placer->signature->convention == CONVENTION_TAIL)
        return (uint32_t)MAX(placer->stack_size, 8 * COUNT_OF(x64_registers)) | 8;
    const bool pops = placer->module->target == TARGET_X86 && !placer->signature->is_variadic &&
                      x86_conventions[placer->signature->convention].callee_pops;
    return pops ? (uint32_t)placer->stack_size : 0;
}

Register ehc_result_place(const ResultPlaces *places, uint32_t part)
{
    static const Register general[] = {RAX, RDX, RCX};
    const uint8_t number = places->parts[part].number;
    if (places->parts[part].bank == BANK_X87)
        return NO_REGISTER;
    return places->parts[part].bank == BANK_XMM ? (Register)(XMM0 + number) : general[number];
}
