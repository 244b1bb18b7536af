/* printf's formats, as msvcrt.dll prints them. */
#ifndef EHC_INTERP_LIBRARY_FORMAT_H
#define EHC_INTERP_LIBRARY_FORMAT_H

#include "interp/library/library.h"
#include "support/buffer.h"

/* The format is the argument at `index`; the values follow it, or else a va_list does. The text is
 * in the scratch arena, and a zero byte follows it. */
Text ehc_format(const LibraryCall *call, uint32_t index, bool takes_va_list);

/* Appends a double without its sign. The letter is e, f or g, in either case. */
void ehc_put_real(Buffer *out, uint64_t bits, char letter, int precision, bool is_alternative);

#endif
