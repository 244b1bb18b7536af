/* Mathematics, which the host works out. The last bit may differ from that on Windows. */
#include <math.h>

#include "interp/library/functions.h"

/* Each comes for `double` and, with an f after its name, for `float`. */
#define UNARY(function)                                                \
    {.name = #function, .signature = "d:d", .unary = (function)},      \
    {                                                                  \
        .name = #function "f", .signature = "f:f", .unary = (function) \
    }
#define BINARY(function)                                                 \
    {.name = #function, .signature = "d:dd", .binary = (function)},      \
    {                                                                    \
        .name = #function "f", .signature = "f:ff", .binary = (function) \
    }

const LibraryFunction ehc_math_functions[] = {
    UNARY(acos),   UNARY(asin),   UNARY(atan),       UNARY(cbrt),  UNARY(ceil),      UNARY(cos),
    UNARY(cosh),   UNARY(exp),    UNARY(exp2),       UNARY(expm1), UNARY(fabs),      UNARY(floor),
    UNARY(log),    UNARY(log10),  UNARY(log1p),      UNARY(log2),  UNARY(nearbyint), UNARY(rint),
    UNARY(round),  UNARY(sin),    UNARY(sinh),       UNARY(sqrt),  UNARY(tan),       UNARY(tanh),
    UNARY(trunc),  BINARY(atan2), BINARY(copysign),  BINARY(fmax), BINARY(fmin),     BINARY(fmod),
    BINARY(hypot), BINARY(pow),   BINARY(remainder), {0},
};
