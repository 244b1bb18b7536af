/* The code that an executable needs and no DLL has: the start-up code, `new`, `delete`, and the
 * guards of static variables. */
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

/* The listing of the routine with that symbol name, or null. In a listing a space follows each
 * item: a byte in hexadecimal, <symbol for a 32-bit distance, or =symbol for a 32-bit address. */
const char *ehc_find_routine(Arena *arena, Target target, Text symbol);

#endif
