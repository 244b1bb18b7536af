/* The `llvm.*` functions that ehc knows. A call to one is an ordinary call in the IR.
 *
 * A shape gives the result, then the parameters, a letter each:
 *
 *   v  void      p  ptr       b  i1        c  i8       w  i32       t  token
 *   n  any integer            I  one integer type throughout        F  one float type throughout
 *   O  { I, i1 }              *  any further parameters             ?  anything */
#ifndef EHC_IR_INTRINSICS_H
#define EHC_IR_INTRINSICS_H

#include "support/text.h"

typedef enum {
    INTRINSIC_IS_PURE,   /* computes a value from its arguments */
    INTRINSIC_IS_HINT,   /* may be dropped */
    INTRINSIC_HAS_EFFECT /* reads or changes memory or the frame */
} IntrinsicKind;

/* clang-format off */
#define EHC_INTRINSICS(X) \
    X(LIFETIME_START,  "lifetime.start",     "v*",     IS_HINT) \
    X(LIFETIME_END,    "lifetime.end",       "v*",     IS_HINT) \
    X(ASSUME,          "assume",             "vb",     IS_HINT) \
    X(DO_NOTHING,      "donothing",          "v",      IS_HINT) \
    X(VA_END,          "va_end",             "vp",     IS_HINT) \
    X(VA_START,        "va_start",           "vp",     HAS_EFFECT) \
    X(VA_COPY,         "va_copy",            "vpp",    HAS_EFFECT) \
    X(MEMCPY,          "memcpy",             "vppn*",  HAS_EFFECT) \
    X(MEMMOVE,         "memmove",            "vppn*",  HAS_EFFECT) \
    X(MEMSET,          "memset",             "vpcn*",  HAS_EFFECT) \
    X(STACK_SAVE,      "stacksave",          "p",      HAS_EFFECT) \
    X(STACK_RESTORE,   "stackrestore",       "vp",     HAS_EFFECT) \
    X(TRAP,            "trap",               "v",      HAS_EFFECT) \
    X(DEBUG_TRAP,      "debugtrap",          "v",      HAS_EFFECT) \
    X(FRAME_ADDRESS,   "frameaddress",       "pw",     HAS_EFFECT) \
    X(LOCAL_ADDRESS,   "localaddress",       "p",      HAS_EFFECT) \
    X(LOCAL_ESCAPE,    "localescape",        "v*",     HAS_EFFECT) \
    X(LOCAL_RECOVER,   "localrecover",       "pppw",   IS_PURE) \
    X(RECOVER_FRAME,   "eh.recoverfp",       "ppp",    IS_PURE) \
    X(EXCEPTION_CODE,  "eh.exceptioncode",   "w*",     HAS_EFFECT) \
    X(SEH_TRY_BEGIN,   "seh.try.begin",      "v",      HAS_EFFECT) \
    X(SEH_TRY_END,     "seh.try.end",        "v",      HAS_EFFECT) \
    X(SEH_SCOPE_BEGIN, "seh.scope.begin",    "v",      HAS_EFFECT) \
    X(SEH_SCOPE_END,   "seh.scope.end",      "v",      HAS_EFFECT) \
    X(SQRT,            "sqrt",               "FF",     IS_PURE) \
    X(FABS,            "fabs",               "FF",     IS_PURE) \
    X(FMULADD,         "fmuladd",            "FFFF",   IS_PURE) \
    X(EXPECT,          "expect",             "III*",   IS_PURE) \
    X(ABS,             "abs",                "IIb",    IS_PURE) \
    X(SMIN,            "smin",               "III",    IS_PURE) \
    X(SMAX,            "smax",               "III",    IS_PURE) \
    X(UMIN,            "umin",               "III",    IS_PURE) \
    X(UMAX,            "umax",               "III",    IS_PURE) \
    X(FSHL,            "fshl",               "IIII",   IS_PURE) \
    X(FSHR,            "fshr",               "IIII",   IS_PURE) \
    X(BSWAP,           "bswap",              "II",     IS_PURE) \
    X(CTPOP,           "ctpop",              "II",     IS_PURE) \
    X(CTLZ,            "ctlz",               "IIb",    IS_PURE) \
    X(CTTZ,            "cttz",               "IIb",    IS_PURE) \
    X(UMUL_OVERFLOW,   "umul.with.overflow", "OII",    IS_PURE)

#define AS_INTRINSIC(id, name, shape, kind) INTRINSIC_##id,
typedef enum { NOT_INTRINSIC, EHC_INTRINSICS(AS_INTRINSIC) INTRINSIC_COUNT } Intrinsic;
/* clang-format on */

typedef struct {
    const char *name; /* without "llvm." and without type suffixes */
    const char *shape;
    IntrinsicKind kind;
} IntrinsicInfo;

extern const IntrinsicInfo ehc_intrinsics[INTRINSIC_COUNT];

/* The intrinsic that a full name such as "llvm.memcpy.p0.p0.i64" stands for, if any. */
Intrinsic ehc_find_intrinsic(Text name);

#endif
