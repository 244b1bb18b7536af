/* The one convention of x64, and the five of x86. */
#include "codegen/x86/select/convention.h"

#include "codegen/x86/select/parts.h"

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
};

/* Every argument has eight bytes of stack. The first four travel in registers, by position. */
static Place place_on_x64(Placer *placer, TypeId type)
{
    const uint32_t position = placer->registers_used++;
    Place place = {.offset = (uint32_t)placer->stack_size};
    placer->stack_size += 8;
    if (position < COUNT_OF(x64_registers)) {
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
    return placer->module->target == TARGET_X64 ? place_on_x64(placer, type)
                                                : place_on_x86(placer, parameter, type);
}

RegisterSet ehc_unplaced_registers(const Placer *placer)
{
    RegisterSet set = 0;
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
    static const Register integer_registers[MAX_RESULT_PARTS] = {RAX, RDX, RCX};
    const TypeId type = signature->result.type;
    const bool uses_x87 = module->target == TARGET_X86 && signature->convention != CONVENTION_FAST;
    ResultPlaces places = {.count = count_parts(module, type)};
    if (places.count > MAX_RESULT_PARTS)
        return (ResultPlaces){.is_indirect = true};
    uint32_t integers = 0;
    uint32_t floats = 0;
    for (uint32_t i = 0; i < places.count; i++) {
        if (!is_float_type(ehc_part(module, type, i).type))
            places.registers[i] = integer_registers[integers++];
        else if (!uses_x87)
            places.registers[i] = (Register)(XMM0 + floats++);
    }
    return places;
}
