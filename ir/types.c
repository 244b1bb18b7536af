/* Interning types and signatures, and laying types out as the MSVC targets do. */
#include "ir/types.h"

#include "ir/module.h"

const char *const ehc_convention_spellings[] = {
    "ccc", "fastcc", "x86_stdcallcc", "x86_fastcallcc", "x86_thiscallcc", "x86_vectorcallcc"};
const char *const ehc_passing_spellings[] = {"", "zeroext", "signext", "sret", "byval", "inalloca"};

/* Types and signatures are interned by a description: a header, then the fields or parameters. Its
 * first word is a type's shape, or this tag. */
enum { HEADER_WORDS = 7, SIGNATURE_TAG = 0x100 };

static uint32_t scalar_size(const Module *module, TypeId type)
{
    if (is_integer_type(type)) {
        uint32_t size = 1;
        while (8 * size < (uint32_t)type)
            size *= 2;
        return size;
    }
    if (type == TYPE_POINTER)
        return pointer_size(module);
    if (is_float_type(type))
        return type == TYPE_FLOAT ? 4 : 8;
    return 0;
}

void ehc_add_scalar_types(Module *module)
{
    for (TypeId type = TYPE_VOID; type < TYPE_FIRST_AGGREGATE; type++) {
        const uint32_t size = scalar_size(module, type);
        PUSH(&module->arena, &module->types, (Type){.size = size, .alignment = MAX(size, 1)});
    }
}

bool ehc_is_sized(const Module *module, TypeId type)
{
    return type != TYPE_VOID && type != TYPE_TOKEN && type_at(module, type)->shape != SHAPE_OPAQUE;
}

Field ehc_member(const Module *module, TypeId aggregate, uint32_t index)
{
    const Type *type = type_at(module, aggregate);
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
    return ehc_map_slot(&module->interned, name);
}

/* Checks a part of an aggregate, and deepens the aggregate to hold it. */
static const Type *take_part(Module *module, Location location, Type *whole, TypeId part)
{
    if (!ehc_is_sized(module, part))
        ehc_fail(module->context, location, "a part of this type has no size");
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

TypeId ehc_array_type(Module *module, Location location, TypeId element, uint64_t count)
{
    Type type = {.shape = SHAPE_ARRAY, .element = element};
    const Type *part = take_part(module, location, &type, element);
    type.count = checked_size(module, location, count);
    type.size = checked_size(module, location, count * part->size);
    type.alignment = part->alignment;

    const uint32_t header[HEADER_WORDS] = {SHAPE_ARRAY, (uint32_t)element, type.count};
    uint32_t *number = interned_number(module, header, NULL, 0);
    if (*number == 0)
        *number = PUSH(&module->arena, &module->types, type);
    return (TypeId)*number;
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
    return (TypeId)*number;
}

SignatureId ehc_intern_signature(Module *module, const Signature *signature)
{
    const Parameter *result = &signature->result;
    const uint32_t header[HEADER_WORDS] = {SIGNATURE_TAG,          (uint32_t)signature->convention,
                                           signature->is_variadic, signature->fixed_count,
                                           (uint32_t)result->type, (uint32_t)result->passing,
                                           result->in_register};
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
