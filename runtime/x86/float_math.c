/* The 32-bit DLLs have these functions for `double` alone. */
#define UNARY(name)                    \
    double name(double);               \
    float name##f(float x)             \
    {                                  \
        return (float)name((double)x); \
    }

#define BINARY(name)                              \
    double name(double, double);                  \
    float name##f(float x, float y)               \
    {                                             \
        return (float)name((double)x, (double)y); \
    }

UNARY(acos)
UNARY(asin)
UNARY(atan)
UNARY(ceil)
UNARY(cos)
UNARY(cosh)
UNARY(exp)
UNARY(floor)
UNARY(log)
UNARY(log10)
UNARY(sin)
UNARY(sinh)
UNARY(sqrt)
UNARY(tan)
UNARY(tanh)
BINARY(atan2)
BINARY(fmod)
BINARY(pow)
