/* Values worth trying, and the places an instruction can find them in. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "support/floats.h"
#include "tests/codegen/generator/program.h"

const Type integer_types[] = {1, 7, 8, 16, 24, 32, 33, 48, 64, 65, 128};

static Name decimal(SignedBits number)
{
    char digits[48] = {0};
    char *first = digits + sizeof digits - 1;
    Bits magnitude = number < 0 ? -(Bits)number : (Bits)number;
    do {
        *--first = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    return name_of("%s%s", number < 0 ? "-" : "", first);
}

double real_value(Value value)
{
    return value.type == FLOAT ? (double)float_of_bits((uint32_t)value.bits)
                               : double_of_bits((uint64_t)value.bits);
}

Value constant(Type type, Bits bits)
{
    Value value = {.type = type, .bits = bits & ones(width_of(type))};
    if (is_real(type))
        value.name = name_of("0x%016llX", (unsigned long long)bits_of_double(real_value(value)));
    else if (type == 1)
        value.name = name_of("%s", value.bits ? "true" : "false");
    else
        value.name = decimal(signed_value(value));
    return value;
}

Value real_constant(Type type, double real)
{
    return constant(type, type == FLOAT ? bits_of_float((float)real) : bits_of_double(real));
}

static Bits any_bits(Program *program)
{
    const Bits high = random_bits(&program->random);
    return high << 64 | random_bits(&program->random);
}

static Bits any_integer(Program *program, uint32_t width)
{
    static const uint32_t boundaries[] = {7, 8, 15, 16, 31, 32, 63, 64};
    const Bits nudge = (Bits)below(program, 3) - 1;
    const Bits boundary = (Bits)1 << ANY(program, boundaries) % width;
    const Bits power = (Bits)1 << below(program, width);
    const Bits bits = any_bits(program);
    const Bits choices[] = {nudge,
                            ones(width - 1) + nudge,
                            boundary + nudge,
                            -boundary + nudge,
                            power + nudge,
                            -power,
                            bits % 11,
                            bits & (power - 1),
                            bits,
                            bits};
    return ANY(program, choices);
}

static double any_real(Program *program)
{
    static const double edges[] = {0,       1,       0.5,          2,       INFINITY,    NAN,
                                   FLT_MAX, FLT_MIN, FLT_TRUE_MIN, DBL_MAX, DBL_TRUE_MIN};
    const double sign = below(program, 2) ? 1 : -1;
    if (below(program, 2))
        return sign * ANY(program, edges);
    const double mantissa = (double)random_bits(&program->random);
    return sign * ldexp(mantissa, (int)below(program, 80) - 80);
}

Value any_constant(Program *program, Type type)
{
    return is_real(type) ? real_constant(type, any_real(program))
                         : constant(type, any_integer(program, type));
}

Name reserve_data(Program *program, const uint8_t *bytes, uint32_t size)
{
    const uint32_t offset = program->data_size;
    program->data_size += (size + 15) & ~15U;
    uint8_t *grown = realloc(program->data, program->data_size);
    if (!grown)
        abort();
    program->data = grown;
    memset(grown + offset, 0xA5, program->data_size - offset);
    memcpy(grown + offset, bytes, size);
    return name_of("getelementptr (i8, ptr @data, i32 %u)", offset);
}

static Name reserve_value(Program *program, Value value)
{
    uint8_t bytes[sizeof(Bits)];
    for (uint32_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(value.bits >> 8 * i);
    return reserve_data(program, bytes, (width_of(value.type) + 7) / 8);
}

Value load(Program *program, Value content, Name address)
{
    const Value value = fresh(program, content.type, content.bits);
    emit(program, "  %s = load %s, ptr %s, align 1\n", value.name.text, type_name(value.type),
         address.text);
    return value;
}

void store(Program *program, Value value, Name address)
{
    emit(program, "  store %s %s, ptr %s, align 1\n", type_name(value.type), value.name.text,
         address.text);
}

Name offset_address(Program *program, Name base, Value index, uint32_t scale)
{
    const Value address = fresh(program, 64, 0);
    emit(program, "  %s = getelementptr [%u x i8], ptr %s, %s %s\n", address.name.text, scale,
         base.text, type_name(index.type), index.name.text);
    return address.name;
}

static Value place_in_register(Program *program, Value value)
{
    const uint32_t width = width_of(value.type);
    const Type wider = is_real(value.type) ? value.type : width < 32 ? 32 : width < 64 ? 64 : 128;
    const Value whole = fresh(program, wider, value.bits | (any_bits(program) & ~ones(width)));
    const Name address = reserve_value(program, whole);
    emit(program, "  %s = load volatile %s, ptr %s\n", whole.name.text, type_name(wider),
         address.text);
    return resize(program, ZEXT, whole, value.type);
}

Value place(Program *program, Value value, Placement placement)
{
    if (placement == AS_CONSTANT)
        return constant(value.type, value.bits);
    return placement == IN_REGISTER ? place_in_register(program, value)
                                    : load(program, value, reserve_value(program, value));
}

Value place_anywhere(Program *program, Value value)
{
    return place(program, value, (Placement)below(program, PLACEMENTS));
}

Value any_operand(Program *program, Type type)
{
    return place_anywhere(program, any_constant(program, type));
}
