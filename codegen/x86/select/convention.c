/* The conventions: two on x64, and six on x86. */
#include "codegen/x86/select/convention.h"

#include "codegen/x86/select/parts.h"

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
};

enum { VECTOR_REGISTER_COUNT = 6 };
#define VECTOR_REGISTERS (ONLY(XMM0 + VECTOR_REGISTER_COUNT) - ONLY(XMM0))

/* Under vectorcall, `inreg` marks a struct of up to four floats. */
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
                is_plain && is_float_type(ehc_part(module, parameter->type, part).type);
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

static Place place_on_x86(Placer *placer, const Parameter *parameter, TypeId type)
{
    const Convention convention = placer->signature->convention;
    const Register next = x86_conventions[convention].registers[placer->registers_used];
    const bool is_in_place = is_passed_in_place(placer->module, parameter);
    const bool may_take_register = x86_conventions[convention].needs_inreg
                                       ? parameter->in_register
                                       : parameter->passing != PASS_SRET;
    if (may_take_register && next != NO_REGISTER && !is_in_place && !is_float_type(type)) {
        placer->registers_used++;
        return (Place){.reg = next};
    }
    const Place place = {.offset = (uint32_t)placer->stack_size};
    placer->stack_size +=
        align_up(type_at(placer->module, is_in_place ? parameter->pointee : type)->size, 4);
    return place;
}

Place ehc_place_argument(Placer *placer, const Parameter *parameter, TypeId type)
{
    if (placer->signature->convention == CONVENTION_VECTORCALL && is_float_type(type)) {
        const Register reg = place_vector(placer, parameter);
        if (reg != NO_REGISTER)
            return (Place){.reg = reg};
    }
    return placer->module->target == TARGET_X64 ? place_on_x64(placer, type)
                                                : place_on_x86(placer, parameter, type);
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

uint32_t ehc_popped_bytes(const Placer *placer)
{
    const bool pops = placer->module->target == TARGET_X86 && !placer->signature->is_variadic &&
                      x86_conventions[placer->signature->convention].callee_pops;
    return pops ? (uint32_t)placer->stack_size : 0;
}

ResultPlaces ehc_place_result(const Module *module, const Signature *signature)
{
    static const Register integer_registers[] = {RAX, RDX, RCX};
    const TypeId type = signature->result.type;
    const bool is_vectorcall = signature->convention == CONVENTION_VECTORCALL;
    const bool uses_x87 =
        module->target == TARGET_X86 && signature->convention != CONVENTION_FAST && !is_vectorcall;
    ResultPlaces places = {.count = count_parts(module, type)};
    if (places.count > (is_vectorcall ? MAX_RESULT_PARTS : COUNT_OF(integer_registers)))
        return (ResultPlaces){.is_indirect = true};
    uint32_t integers = 0;
    uint32_t floats = 0;
    for (uint32_t i = 0; i < places.count; i++) {
        if (is_float_type(ehc_part(module, type, i).type))
            places.registers[i] = uses_x87 ? NO_REGISTER : (Register)(XMM0 + floats++);
        else if (integers < COUNT_OF(integer_registers))
            places.registers[i] = integer_registers[integers++];
        else
            return (ResultPlaces){.is_indirect = true};
    }
    return places;
}
