/* Reading a COFF object, a big object or a PE image, for x86 or x64. */
#ifndef EHC_INSPECT_READ_COFF_H
#define EHC_INSPECT_READ_COFF_H

#include "inspect/read/binary.h"

/* The result points into `file`. Fails, naming the place, on a file that is damaged or short. */
Binary *ehc_read_binary(Arena *arena, Text file);

/* For reader.c: adds what an image's directories say. `directories` has `count` entries. */
void ehc_read_directories(Binary *binary, const uint8_t *directories, uint32_t count);

#endif
