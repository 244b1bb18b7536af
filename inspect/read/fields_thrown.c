/* The fields of a ThrowInfo, and of the types that it lists. */
#include "inspect/read/field_reader.h"
#include "inspect/read/type_names.h"

static void read_properties(FieldReader *reader)
{
    const uint32_t bits = ehc_bits_field(reader, "properties", 4);
    ehc_field_means(reader, "%s%s%s", bits & CATCHABLE_IS_SCALAR ? "a scalar" : "a class",
                    bits & CATCHABLE_BY_REFERENCE_ONLY ? ", caught only by reference" : "",
                    bits & CATCHABLE_HAS_VIRTUAL_BASES ? ", with virtual bases" : "");
}

static void read_catchable(FieldReader *reader, const DecodedCatchable *type)
{
    const Text name = ehc_type_of_descriptor(&reader->binary, type->descriptor);
    ehc_begin_table(reader, "CatchableType",
                    ehc_phrase(reader->arena, "how to catch it as %.*s", TEXT_ARGUMENTS(name)),
                    type->address);
    ehc_begin_row(reader, "");
    read_properties(reader);
    ehc_address_field(reader, "pType");
    ehc_field_means(reader, "the descriptor of %.*s", TEXT_ARGUMENTS(name));
    ehc_number_field(reader, "mdisp");
    ehc_field_means(reader, "this part is %d bytes into the %s", (int)type->member_offset,
                    type->vbtable_offset < 0 ? "thrown object" : "virtual base");
    ehc_number_field(reader, "pdisp");
    ehc_field_means(reader, type->vbtable_offset < 0
                                ? "it lies in no virtual base"
                                : "where the object points to its table of virtual bases");
    ehc_number_field(reader, "vdisp");
    ehc_field_means(reader,
                    type->vbtable_offset < 0 ? "unused" : "where that table has the base's offset");
    ehc_number_field(reader, "sizeOrOffset");
    ehc_field_means(reader, "a copy takes %u byte%s", (unsigned)type->size, plural(type->size));
    ehc_address_field(reader, "copyFunction");
    ehc_field_means(reader, is_null_address(type->copy_constructor)
                                ? "a catch by value copies the bytes"
                                : "a catch by value calls this copy constructor");
}

static void read_type_array(FieldReader *reader, const DecodedThrowInfo *info, Reference address)
{
    ehc_begin_table(reader, "CatchableTypeArray", "every type that it can be caught as", address);
    ehc_begin_row(reader, "");
    ehc_number_field(reader, "nCatchableTypes");
    ehc_field_means(reader, "each catch is compared with %u type%s", (unsigned)info->types.count,
                    plural(info->types.count));
    FOR_EACH (const DecodedCatchable, type, &info->types) {
        const Text name = ehc_type_of_descriptor(&reader->binary, type->descriptor);
        ehc_address_field(reader, "type");
        ehc_field_means(reader, "it can be caught as %.*s", TEXT_ARGUMENTS(name));
    }
}

FieldTables ehc_throw_info_fields(const Decoded *decoded, const DecodedThrowInfo *info)
{
    FieldReader reader;
    ehc_start_fields(&reader, decoded);
    const Text name = ehc_type_of_descriptor(decoded->binary, info->types.items[0].descriptor);
    ehc_begin_table(&reader, "ThrowInfo",
                    ehc_phrase(reader.arena, "describes a thrown %.*s", TEXT_ARGUMENTS(name)),
                    info->address);
    ehc_begin_row(&reader, "");
    ehc_bits_field(&reader, "attributes", 4);
    ehc_field_means(&reader, info->attributes & (ADJECTIVE_CONST | ADJECTIVE_VOLATILE)
                                 ? "what it points to is const or volatile; a catch must say so too"
                                 : "a catch need not say const or volatile");
    ehc_address_field(&reader, "pmfnUnwind");
    ehc_field_means(&reader, is_null_address(info->destructor)
                                 ? "the thrown object needs no destructor"
                                 : "destroys the thrown object when its last catch ends");
    ehc_address_field(&reader, "pForwardCompat");
    ehc_field_means(&reader, "unused");
    const Reference array = ehc_address_field(&reader, "pCatchableTypes");
    ehc_field_means(&reader, "its CatchableTypeArray");
    read_type_array(&reader, info, array);
    FOR_EACH (const DecodedCatchable, type, &info->types)
        read_catchable(&reader, type);
    return reader.tables;
}
