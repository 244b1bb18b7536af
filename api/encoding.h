/* The encodings that editors and shells on Windows save text in. */
#ifndef EHC_API_ENCODING_H
#define EHC_API_ENCODING_H

#include "support/context.h"

/* Drops a byte order mark, and converts UTF-16 to UTF-8 in the arena. Fails where UTF-16 is
 * damaged. The source must be that of the arena's context. */
void ehc_convert_to_utf8(Arena *arena, Source *source);

#endif
