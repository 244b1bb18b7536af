/* A group of variables joins the program when one of its labels is mentioned. */
#include "codegen/coff/link/variables.h"

#include "codegen/coff/link/routines.h"

/* clang-format off */

/* What typeid and dynamic_cast read of a class with `count` `bases`, itself among them, and its
 * virtual table, which they reach that from. Only x64 has `version` 1, and the locator's own RVA. */
#define CLASS(name, count, bases, ancestors, version)                                       \
    ":$" name ".type =??_7type_info@@6B@ = '.?AV" name "@std@@ 00 "                         \
    ":$" name ".base ^$" name ".type " ancestors " #0 #-1 #0 #64 ^$" name ".hierarchy "     \
    ":$" name ".bases " bases " #0 "                                                        \
    ":$" name ".hierarchy #0 #0 " count " ^$" name ".bases "                                \
    ":$" name ".locator " version " #0 #0 ^$" name ".type ^$" name ".hierarchy "            \
        "^$" name ".locator "                                                               \
    "=$" name ".locator :$" name ".vtable =$exception.destroy =$exception.what "

/* std::bad_alloc and its base std::exception, laid out as in Microsoft's headers: the virtual
 * table's address, a message, and whether to free that. Then what a throw says of them. */
#define BAD_ALLOC(size, version)                                                            \
    CLASS("exception", "#1", "^$exception.base", "#0", version)                             \
    CLASS("bad_alloc", "#2", "^$bad_alloc.base ^$exception.base", "#1", version)            \
    ":$bad_alloc.message 'bad 20 'allocation 00 "                                           \
    ":$as.bad_alloc #0 ^$bad_alloc.type #0 #-1 #0 " size " #0 "                             \
    ":$as.exception #0 ^$exception.type #0 #-1 #0 " size " ^$exception.copy "               \
    ":$bad_alloc.catchable #2 ^$as.bad_alloc ^$as.exception "                               \
    ":$bad_alloc.throw #0 #0 #0 ^$bad_alloc.catchable "

static const Variables all_variables[] = {
    /* The loader replaces these values of the cookie, and no others, with a random one. */
    {TARGET_X64, SECTION_WRITABLE, ".data", ":__security_cookie 32 A2 DF 2D 99 2B 00 00 "},
    {TARGET_X86, SECTION_WRITABLE, ".data", ":___security_cookie 4E E6 40 BB "},

    /* A loader that has Control Flow Guard points these at its own code. */
    {TARGET_X64, SECTION_READ_ONLY, ".00cfg", ":__guard_check_icall_fptr =$allow_call "},
    {TARGET_X64, SECTION_READ_ONLY, ".00cfg", ":__guard_dispatch_icall_fptr =$dispatch_call "},
    {TARGET_X86, SECTION_READ_ONLY, ".00cfg", ":___guard_check_icall_fptr =$allow_call "},

    {TARGET_X64, SECTION_WRITABLE, ".tls$", ":_Init_thread_epoch " STATIC_IS_READY},
    {TARGET_X86, SECTION_WRITABLE, ".tls$", ":__Init_thread_epoch " STATIC_IS_READY},

    {TARGET_X64, SECTION_WRITABLE, ".data", ":$atomic_lock 00 "},
    {TARGET_X86, SECTION_WRITABLE, ".data", ":$atomic_lock 00 "},

    /* Writable, since typeid(...).name() keeps its result in the type's descriptor. */
    {TARGET_X64, SECTION_WRITABLE, ".data", BAD_ALLOC("#24", "#1")},
    {TARGET_X86, SECTION_WRITABLE, ".data", BAD_ALLOC("#12", "#0")},
};
/* clang-format on */

static bool has_label(const char *listing, Text name)
{
    for (const char *item = listing; *item; item = strchr(item, ' ') + 1)
        if (*item == ':' && text_equals((Text){item + 1, strcspn(item + 1, " ")}, name))
            return true;
    return false;
}

const Variables *ehc_find_variables(Target target, Text symbol)
{
    for (size_t i = 0; i < COUNT_OF(all_variables); i++)
        if (all_variables[i].target == target && has_label(all_variables[i].listing, symbol))
            return &all_variables[i];
    return NULL;
}
