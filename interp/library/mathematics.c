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

static uint64_t run_fma(const LibraryCall *call)
{
    const double a = real_argument(call, 0), b = real_argument(call, 1), c = real_argument(call, 2);
    return call->arguments[0].type == TYPE_FLOAT ? bits_of_float(fmaf((float)a, (float)b, (float)c))
                                                 : bits_of_double(fma(a, b, c));
}

static uint64_t run_ldexp(const LibraryCall *call)
{
    return bits_of_double(
        ldexp(real_argument(call, 0), (int)sign_extend(argument_bits(call, 1), 32)));
}

static uint64_t run_frexp(const LibraryCall *call)
{
    int exponent = 0;
    const double fraction = frexp(real_argument(call, 0), &exponent);
    ehc_store(memory_of(call), argument_bits(call, 1), (uint32_t)exponent, 4);
    return bits_of_double(fraction);
}

static uint64_t run_modf(const LibraryCall *call)
{
    double whole = 0;
    const double fraction = modf(real_argument(call, 0), &whole);
    const TypeId type = call->arguments[0].type;
    ehc_store(memory_of(call), argument_bits(call, 1), bits_of_real(type, whole),
              stored_size(memory_of(call)->module, type));
    return bits_of_real(type, fraction);
}

/* C leaves the result open if it does not fit. */
static uint64_t as_integer(double whole)
{
    return whole >= -0x1p63 && whole < 0x1p63 ? (uint64_t)(int64_t)whole : 0;
}

static uint64_t run_lround(const LibraryCall *call)
{
    return as_integer(round(real_argument(call, 0)));
}

static uint64_t run_lrint(const LibraryCall *call)
{
    return as_integer(rint(real_argument(call, 0)));
}

#define TO_INTEGER(name, run) FUNCTION(name, "i:d", run), FUNCTION(name "f", "i:f", run)

/* clang-format off */
const LibraryFunction ehc_math_functions[] = {
    UNARY(acos),   UNARY(asin),   UNARY(atan),       UNARY(cbrt),  UNARY(ceil),      UNARY(cos),
    UNARY(cosh),   UNARY(exp),    UNARY(exp2),       UNARY(expm1), UNARY(fabs),      UNARY(floor),
    UNARY(log),    UNARY(log10),  UNARY(log1p),      UNARY(log2),  UNARY(nearbyint), UNARY(rint),
    UNARY(round),  UNARY(sin),    UNARY(sinh),       UNARY(sqrt),  UNARY(tan),       UNARY(tanh),
    UNARY(trunc),  BINARY(atan2), BINARY(copysign),  BINARY(fmax), BINARY(fmin),     BINARY(fmod),
    BINARY(hypot), BINARY(pow),   BINARY(remainder),
    FUNCTION("fma", "d:ddd", run_fma),    FUNCTION("fmaf", "f:fff", run_fma),
    FUNCTION("modf", "d:di", run_modf),   FUNCTION("modff", "f:fi", run_modf),
    FUNCTION("ldexp", "d:di", run_ldexp), FUNCTION("frexp", "d:di", run_frexp),
    TO_INTEGER("lround", run_lround),     TO_INTEGER("llround", run_lround),
    TO_INTEGER("lrint", run_lrint),       TO_INTEGER("llrint", run_lrint),
    {0},
};
/* clang-format on */
