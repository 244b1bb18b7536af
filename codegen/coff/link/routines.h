/* The code that an executable needs and no DLL has: the start-up code, `new`, `delete`, the
 * guards of static variables, unaligned atomic operations, and the check of the security cookie. */
#ifndef EHC_CODEGEN_COFF_LINK_ROUTINES_H
#define EHC_CODEGEN_COFF_LINK_ROUTINES_H

#include "ir/module.h"

#define ENTRY_ROUTINE "$start"

/* On x64, a routine that makes calls begins by taking 72 bytes of stack, in this way. */
#define X64_ROUTINE_PROLOGUE "48 83 EC 48 "
#define X64_ROUTINE_UNWIND_INFO "01 04 01 00 04 82 00 00 "

/* The guard of a function's static variable once it is constructed. Compiled code skips the lock if
 * the guard is at most _Init_thread_epoch, which always has this same value, the least of all. */
#define STATIC_IS_READY "00 00 00 80 "

/* The listing of the routine with that symbol name, or null. A space follows each item of a
 * listing:
 *
 *     4C      a byte, in hexadecimal      <symbol   its distance, in 32 bits
 *     #-1     a field of 32 bits          =symbol   its address; = alone is null
 *     'text   those characters            ^symbol   as tables hold it: on x64 an RVA
 *     :symbol a label, which aligns what follows */
const char *ehc_find_routine(Arena *arena, Target target, Text symbol);

#endif
