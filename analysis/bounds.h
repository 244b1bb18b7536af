/* How many bits an integer really needs, as far as the few instructions that made it show. For a
 * vector the answer holds in every lane.
 *
 *   %a = zext i8 %x to i16        0 to 255
 *   %b = mul i16 %a, 3            0 to 765
 *   %c = lshr i16 %b, 2           0 to 191: 8 bits without a sign, 9 with one */
#ifndef EHC_ANALYSIS_BOUNDS_H
#define EHC_ANALYSIS_BOUNDS_H

#include "ir/function.h"

uint32_t ehc_unsigned_bits(const Function *function, ValueId id);
uint32_t ehc_signed_bits(const Function *function, ValueId id);

#endif
