/* The data by which Microsoft's runtime matches a throw with a catch. A front end writes it.
 *
 *   ThrowInfo --> count, CatchableType... --> type descriptor <-- a catch
 *
 * Except in a descriptor, every field has four bytes, and an address is an RVA on x64. */
#ifndef EHC_XDATA_THROWN_H
#define EHC_XDATA_THROWN_H

#include "ir/module.h"

/* Where the fields of a ThrowInfo are. */
enum {
    THROW_INFO_ATTRIBUTES_AT = 0,
    THROW_INFO_DESTRUCTOR_AT = 4,
    THROW_INFO_UNUSED_AT = 8,
    THROW_INFO_CATCHABLES_AT = 12,
    THROW_INFO_SIZE = 16
};

/* In their list, the CatchableTypes follow the count. */
enum { FIRST_CATCHABLE_AT = 4 };

/* Where the fields of a CatchableType are. */
enum {
    CATCHABLE_PROPERTIES_AT = 0,
    CATCHABLE_DESCRIPTOR_AT = 4,
    CATCHABLE_OFFSET_AT = 8,
    CATCHABLE_BASE_TABLE_AT = 12, /* where the pointer to the table of virtual bases is, or -1 */
    CATCHABLE_BASE_ENTRY_AT = 16,
    CATCHABLE_OBJECT_SIZE_AT = 20,
    CATCHABLE_COPY_CONSTRUCTOR_AT = 24,
    CATCHABLE_SIZE = 28
};

/* Its properties. */
enum { CATCHABLE_IS_SCALAR = 1, CATCHABLE_BY_REFERENCE_ONLY = 2, CATCHABLE_HAS_VIRTUAL_BASES = 4 };

/* How a handler takes its object. A ThrowInfo's attributes have the same qualifiers, for what a
 * thrown pointer points to, and a handler must have at least those. */
enum {
    ADJECTIVE_CONST = 0x01,
    ADJECTIVE_VOLATILE = 0x02,
    ADJECTIVE_UNALIGNED = 0x04,
    ADJECTIVE_QUALIFIERS = ADJECTIVE_CONST | ADJECTIVE_VOLATILE | ADJECTIVE_UNALIGNED,
    ADJECTIVE_REFERENCE = 0x08,
    ADJECTIVE_ONLY_CXX = 0x40
};

/* A descriptor holds its type's name after two pointers. */
static inline uint32_t descriptor_name_offset(Target target)
{
    return target == TARGET_X64 ? 16 : 8;
}

#endif
