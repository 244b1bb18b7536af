/* Interning types and signatures, and laying types out as the MSVC targets do. */
#include "ir/types.h"

#include "ir/module.h"

const char *const ehc_convention_spellings[] = {
    "ccc",    "fastcc", "x86_stdcallcc", "x86_fastcallcc", "x86_thiscallcc", "x86_vectorcallcc",
    "tailcc", "coldcc"};
const char *const ehc_passing_spellings[] = {"", "zeroext", "signext", "sret", "byval", "inalloca"};

/* Types and signatures are interned by a description: a header, then the fields or parameters. Its
 * first word is a type's shape, or this tag. */
enum { HEADER_WORDS = 9, SIGNATURE_TAG = 0x100 };
enum { MAX_VECTOR_SIZE = 1 << 20 };

static Type lay_out_scalar(const Module *module, TypeId type)
{
    const Alignments alignments = module->alignments;
    if (type == TYPE_VOID || type == TYPE_TOKEN)
        return (Type){.alignment = 1};
    if (type == TYPE_DOUBLE)
        return (Type){.size = 8, .alignment = alignments.of_double};
    if (!is_integer_type(type)) {
        const uint32_t size = type == TYPE_POINTER ? pointer_size(module) : 4;
        return (Type){.size = size, .alignment = size};
    }
    const uint32_t bytes = stored_size(module, type);
    uint32_t alignment = type > TYPE_I64 ? alignments.of_i128 : alignments.of_i64;
    if (type <= TYPE_I32)
        alignment = next_power_of_two(bytes);
    return (Type){.size = (uint32_t)align_up(bytes, alignment), .alignment = alignment};
}

void ehc_lay_out_scalars(Module *module, Alignments alignments)
{
    module->alignments = alignments;
    module->types.count = 0;
    for (uint32_t place = 0; place < place_of_type(TYPE_FIRST_AGGREGATE); place++)
        PUSH(&module->arena, &module->types, lay_out_scalar(module, type_in_place(place)));
}

TypeId ehc_integer_type(Module *module, Location location, uint64_t width)
{
    if (width < TYPE_I1 || width > TYPE_WIDEST_INTEGER)
        ehc_fail(module->context, location, "integers have from 1 to %d bits", TYPE_WIDEST_INTEGER);
    if (width > TYPE_I128 && !module->wide_types) {
        Type *types = NEW_UNSET(&module->arena, Type, TYPE_WIDEST_INTEGER / TYPE_I32);
        for (uint32_t i = 0; i < TYPE_WIDEST_INTEGER / TYPE_I32; i++)
            types[i] = lay_out_scalar(module, (TypeId)((i + 1) * TYPE_I32));
        module->wide_types = types;
    }
    return (TypeId)width;
}

bool ehc_is_sized(const Module *module, TypeId type)
{
    return type != TYPE_VOID && type != TYPE_TOKEN && type_at(module, type)->shape != SHAPE_OPAQUE;
}

Field ehc_member(const Module *module, TypeId aggregate, uint32_t index)
{
    const Type *type = type_at(module, aggregate);
    if (type->shape == SHAPE_VECTOR)
        return (Field){type->element, index * stored_size(module, type->element)};
    if (type->shape == SHAPE_ARRAY)
        return (Field){type->element, index * type_at(module, type->element)->size};
    return type->fields[index];
}

/* Where the number of the thing with this description is kept; it holds 0 for a new thing. */
static uint32_t *interned_number(Module *module, const uint32_t header[HEADER_WORDS],
                                 const void *body, size_t body_size)
{
    Arena *scratch = &module->context->scratch;
    const ArenaMark mark = ehc_arena_mark(scratch);
    const size_t header_size = HEADER_WORDS * sizeof *header;
    char *key = NEW_UNSET(scratch, char, header_size + body_size);
    memcpy(key, header, header_size);
    if (body_size > 0)
        memcpy(key + header_size, body, body_size);
    const Name name = ehc_intern(&module->shapes, (Text){key, header_size + body_size});
    ehc_arena_release(scratch, mark);
    return ehc_dense_slot(&module->interned, name);
}

/* Checks a part of an aggregate, and deepens the aggregate to hold it. */
static const Type *take_part(Module *module, Location location, Type *whole, TypeId part)
{
    if (!ehc_is_sized(module, part))
        ehc_fail(module->context, location, "a part of this type has no size");
    whole->holds_vector |= type_at(module, part)->holds_vector;
    whole->depth = MAX(whole->depth, type_at(module, part)->depth + 1);
    if (whole->depth > MAX_TYPE_DEPTH)
        ehc_fail(module->context, location, "types nest more than %d deep", MAX_TYPE_DEPTH);
    return type_at(module, part);
}

static uint32_t checked_size(const Module *module, Location location, uint64_t size)
{
    if (size > MAX_TYPE_SIZE)
        ehc_fail(module->context, location, "this type is too large: the limit is 2 GiB");
    return (uint32_t)size;
}

static TypeId intern_sequence(Module *module, const Type *type)
{
    const uint32_t header[HEADER_WORDS] = {type->shape, (uint32_t)type->element, type->count};
    uint32_t *number = interned_number(module, header, NULL, 0);
    if (*number == 0)
        *number = PUSH(&module->arena, &module->types, *type);
    return type_in_place(*number);
}

TypeId ehc_vector_type(Module *module, Location location, TypeId lane, uint64_t count)
{
    if (is_aggregate_type(lane) || !ehc_is_sized(module, lane))
        ehc_fail(module->context, location, "a lane must be an integer, a float or a pointer");
    if (count == 0 || count > MAX_LANES)
        ehc_fail(module->context, location, "vectors have from 1 to %d lanes", MAX_LANES);
    const uint32_t size = next_power_of_two((uint32_t)((count * bit_width(module, lane) + 7) / 8));
    if (size > MAX_VECTOR_SIZE)
        ehc_fail(module->context, location, "this vector is too large: the limit is 1 MiB");
    module->has_vectors = true;
    return intern_sequence(module, &(Type){SHAPE_VECTOR, size, .alignment = size, .depth = 1,
                                           .count = (uint32_t)count, .element = lane,
                                           .holds_vector = true});
}

TypeId ehc_type_shaped_like(Module *module, TypeId model, TypeId lane)
{
    const uint32_t count = lane_count(module, model);
    return count ? ehc_vector_type(module, NO_LOCATION, lane, count) : lane;
}

TypeId ehc_array_type(Module *module, Location location, TypeId element, uint64_t count)
{
    Type type = {.shape = SHAPE_ARRAY, .element = element};
    const Type *part = take_part(module, location, &type, element);
    type.count = checked_size(module, location, count);
    type.size = checked_size(module, location, count * part->size);
    type.alignment = part->alignment;
    return intern_sequence(module, &type);
}

static void lay_out_struct(Module *module, Location location, Type *type, const TypeId *types)
{
    Field *fields = NEW_UNSET(&module->arena, Field, type->count);
    uint64_t size = 0;
    for (uint32_t i = 0; i < type->count; i++) {
        const Type *part = take_part(module, location, type, types[i]);
        const uint32_t alignment = type->shape == SHAPE_PACKED_STRUCT ? 1 : part->alignment;
        fields[i] = (Field){types[i], checked_size(module, location, align_up(size, alignment))};
        size = (uint64_t)fields[i].offset + part->size;
        type->alignment = MAX(type->alignment, alignment);
    }
    type->fields = fields;
    type->size = checked_size(module, location, align_up(size, type->alignment));
}

TypeId ehc_struct_type(Module *module, Location location, TypeShape shape, Name name,
                       const TypeId *fields, uint32_t count)
{
    const uint32_t header[HEADER_WORDS] = {(uint32_t)shape, (uint32_t)name};
    uint32_t *number = interned_number(module, header, fields, count * sizeof *fields);
    if (*number == 0) {
        Type type = {.shape = shape, .alignment = 1, .depth = 1, .count = count, .name = name};
        lay_out_struct(module, location, &type, fields);
        *number = PUSH(&module->arena, &module->types, type);
    }
    return type_in_place(*number);
}

SignatureId ehc_intern_signature(Module *module, const Signature *signature)
{
    const Parameter *result = &signature->result;
    const uint32_t header[HEADER_WORDS] = {SIGNATURE_TAG,          (uint32_t)signature->convention,
                                           signature->is_variadic, signature->fixed_count,
                                           (uint32_t)result->type, (uint32_t)result->passing,
                                           result->in_register,    result->in_memory,
                                           signature->avoids_xmm};
    uint32_t *number = interned_number(module, header, signature->parameters,
                                       signature->count * sizeof(Parameter));
    if (*number == 0) {
        Signature copy = *signature;
        copy.parameters = DUPLICATE(&module->arena, signature->parameters, signature->count);
        *number = PUSH(&module->arena, &module->signatures, copy);
    }
    return (SignatureId)*number;
}

SignatureId ehc_plain_signature(Module *module, TypeId result, const TypeId *parameters,
                                uint32_t count)
{
    Parameter *plain = NEW_ARRAY(&module->context->scratch, Parameter, count);
    for (uint32_t i = 0; i < count; i++)
        plain[i].type = parameters[i];
    const Signature signature = {
        .result.type = result, .fixed_count = count, .count = count, .parameters = plain};
    return ehc_intern_signature(module, &signature);
}
