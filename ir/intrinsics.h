/* The `llvm.*` functions that ehc knows. A call to one is an ordinary call in the IR.
 *
 * A shape gives the result, then the parameters, a letter each:
 *
 *   v  void      p  ptr       b  i1        c  i8       w  i32       l  i64       t  token
 *   n  any integer            I  one integer type throughout        F  one float type throughout
 *   O  { I, i1 }              *  any further parameters             ?  anything
 *   V  a vector: the next letter is its lane
 *
 * One that is pure also has a lane-wise form, whose result and some of whose arguments are vectors
 * of one length. */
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
    X(UNWIND_HELP,     "eh.unwindhelp",      "vp",     IS_HINT) \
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
    X(TYPE_ID,         "eh.typeid.for",      "wp",     HAS_EFFECT) \
    X(BEGIN_CATCH,     "eh.begincatch",      "vpp",    HAS_EFFECT) \
    X(END_CATCH,       "eh.endcatch",        "v",      HAS_EFFECT) \
    X(ACTIONS,         "eh.actions",         "p*",     HAS_EFFECT) \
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
    X(UMUL_OVERFLOW,   "umul.with.overflow", "OII",    IS_PURE) \
    X(SMUL_OVERFLOW,   "smul.with.overflow", "OII",    IS_PURE) \
    X(UADD_OVERFLOW,   "uadd.with.overflow", "OII",    IS_PURE) \
    X(SADD_OVERFLOW,   "sadd.with.overflow", "OII",    IS_PURE) \
    X(USUB_OVERFLOW,   "usub.with.overflow", "OII",    IS_PURE) \
    X(SSUB_OVERFLOW,   "ssub.with.overflow", "OII",    IS_PURE) \
    X(UADD_SAT,        "uadd.sat",           "III",    IS_PURE) \
    X(SADD_SAT,        "sadd.sat",           "III",    IS_PURE) \
    X(USUB_SAT,        "usub.sat",           "III",    IS_PURE) \
    X(SSUB_SAT,        "ssub.sat",           "III",    IS_PURE) \
    X(UCMP,            "ucmp",               "nII",    IS_PURE) \
    X(SCMP,            "scmp",               "nII",    IS_PURE) \
    X(BITREVERSE,      "bitreverse",         "II",     IS_PURE) \
    X(COPYSIGN,        "copysign",           "FFF",    IS_PURE) \
    X(MINNUM,          "minnum",             "FFF",    IS_PURE) \
    X(MAXNUM,          "maxnum",             "FFF",    IS_PURE) \
    X(MINIMUM,         "minimum",            "FFF",    IS_PURE) \
    X(MAXIMUM,         "maximum",            "FFF",    IS_PURE) \
    X(MINIMUMNUM,      "minimumnum",         "FFF",    IS_PURE) \
    X(MAXIMUMNUM,      "maximumnum",         "FFF",    IS_PURE) \
    X(IS_FPCLASS,      "is.fpclass",         "bFw",    IS_PURE) \
    X(FLOOR,           "floor",              "FF",     IS_PURE) \
    X(CEIL,            "ceil",               "FF",     IS_PURE) \
    X(TRUNC,           "trunc",              "FF",     IS_PURE) \
    X(ROUND,           "round",              "FF",     IS_PURE) \
    X(ROUNDEVEN,       "roundeven",          "FF",     IS_PURE) \
    X(RINT,            "rint",               "FF",     IS_PURE) \
    X(NEARBYINT,       "nearbyint",          "FF",     IS_PURE) \
    X(LROUND,          "lround",             "nF",     IS_PURE) \
    X(LLROUND,         "llround",            "nF",     IS_PURE) \
    X(LRINT,           "lrint",              "nF",     IS_PURE) \
    X(LLRINT,          "llrint",             "nF",     IS_PURE) \
    X(SIN,             "sin",                "FF",     IS_PURE) \
    X(COS,             "cos",                "FF",     IS_PURE) \
    X(TAN,             "tan",                "FF",     IS_PURE) \
    X(ASIN,            "asin",               "FF",     IS_PURE) \
    X(ACOS,            "acos",               "FF",     IS_PURE) \
    X(ATAN,            "atan",               "FF",     IS_PURE) \
    X(ATAN2,           "atan2",              "FFF",    IS_PURE) \
    X(SINH,            "sinh",               "FF",     IS_PURE) \
    X(COSH,            "cosh",               "FF",     IS_PURE) \
    X(TANH,            "tanh",               "FF",     IS_PURE) \
    X(EXP,             "exp",                "FF",     IS_PURE) \
    X(EXP2,            "exp2",               "FF",     IS_PURE) \
    X(EXP10,           "exp10",              "FF",     IS_PURE) \
    X(LOG,             "log",                "FF",     IS_PURE) \
    X(LOG2,            "log2",               "FF",     IS_PURE) \
    X(LOG10,           "log10",              "FF",     IS_PURE) \
    X(POW,             "pow",                "FFF",    IS_PURE) \
    X(POWI,            "powi",               "FFn",    IS_PURE) \
    X(LDEXP,           "ldexp",              "FFw",    IS_PURE) \
    X(FREXP,           "frexp",              "?F",     IS_PURE) \
    X(MODF,            "modf",               "?F",     IS_PURE) \
    X(FMA,             "fma",                "FFFF",   IS_PURE) \
    X(EXPECT_WITH_ODDS, "expect.with.probability", "III*",   IS_PURE) \
    X(OBJECT_SIZE,     "objectsize",         "npb*",   IS_PURE) \
    X(CONSTANT_TEST,   "is.constant",        "b?",     IS_PURE) \
    X(PTRMASK,         "ptrmask",            "ppn",    IS_PURE) \
    X(LOAD_RELATIVE,   "load.relative",      "ppn",    HAS_EFFECT) \
    X(LAUNDER_GROUP,   "launder.invariant.group", "pp",     IS_PURE) \
    X(STRIP_GROUP,     "strip.invariant.group", "pp",     IS_PURE) \
    X(INVARIANT_START, "invariant.start",    "p*",     IS_PURE) \
    X(INVARIANT_END,   "invariant.end",      "v*",     IS_HINT) \
    X(PREFETCH,        "prefetch",           "vp*",    IS_HINT) \
    X(SIDE_EFFECT,     "sideeffect",         "v",      IS_HINT) \
    X(FAKE_USE,        "fake.use",           "v*",     IS_HINT) \
    X(VAR_ANNOTATION,  "var.annotation",     "v*",     IS_HINT) \
    X(PTR_ANNOTATION,  "ptr.annotation",     "pp*",    IS_PURE) \
    X(ANNOTATION,      "annotation",         "II*",    IS_PURE) \
    X(FLOAT_FENCE,     "arithmetic.fence",   "FF",     IS_PURE) \
    X(CANONICALIZE,    "canonicalize",       "FF",     IS_PURE) \
    X(SINCOS,          "sincos",             "?F",     IS_PURE) \
    X(FPTOSI_SAT,      "fptosi.sat",         "nF",     IS_PURE) \
    X(FPTOUI_SAT,      "fptoui.sat",         "nF",     IS_PURE) \
    X(SSHL_SAT,        "sshl.sat",           "III",    IS_PURE) \
    X(USHL_SAT,        "ushl.sat",           "III",    IS_PURE) \
    X(REDUCE_ADD,      "vector.reduce.add",  "IVI",    IS_PURE) \
    X(REDUCE_MUL,      "vector.reduce.mul",  "IVI",    IS_PURE) \
    X(REDUCE_AND,      "vector.reduce.and",  "IVI",    IS_PURE) \
    X(REDUCE_OR,       "vector.reduce.or",   "IVI",    IS_PURE) \
    X(REDUCE_XOR,      "vector.reduce.xor",  "IVI",    IS_PURE) \
    X(REDUCE_SMIN,     "vector.reduce.smin", "IVI",    IS_PURE) \
    X(REDUCE_SMAX,     "vector.reduce.smax", "IVI",    IS_PURE) \
    X(REDUCE_UMIN,     "vector.reduce.umin", "IVI",    IS_PURE) \
    X(REDUCE_UMAX,     "vector.reduce.umax", "IVI",    IS_PURE) \
    X(REDUCE_FADD,     "vector.reduce.fadd", "FFVF",   IS_PURE) \
    X(REDUCE_FMUL,     "vector.reduce.fmul", "FFVF",   IS_PURE) \
    X(REDUCE_FMIN,     "vector.reduce.fmin", "FVF",    IS_PURE) \
    X(REDUCE_FMAX,     "vector.reduce.fmax", "FVF",    IS_PURE) \
    X(REDUCE_FMINIMUM, "vector.reduce.fminimum", "FVF", IS_PURE) \
    X(REDUCE_FMAXIMUM, "vector.reduce.fmaximum", "FVF", IS_PURE) \
    X(CTTZ_LANES,      "experimental.cttz.elts", "nVnb", IS_PURE) \
    X(THREAD_ADDRESS,  "threadlocal.address", "pp",    IS_PURE) \
    X(RETURN_ADDRESS,  "returnaddress",      "pw",     HAS_EFFECT) \
    X(RETURN_SLOT,     "addressofreturnaddress", "p",  HAS_EFFECT) \
    X(CHECK_TRAP,      "ubsantrap",          "vc",     HAS_EFFECT) \
    X(PAUSE,           "x86.sse2.pause",     "v",      HAS_EFFECT) \
    X(FULL_FENCE,      "x86.sse2.mfence",    "v",      HAS_EFFECT) \
    X(LOAD_FENCE,      "x86.sse2.lfence",    "v",      HAS_EFFECT) \
    X(STORE_FENCE,     "x86.sse.sfence",     "v",      HAS_EFFECT) \
    X(TIME_STAMP,      "x86.rdtsc",          "l",      HAS_EFFECT) \
    X(CYCLE_COUNTER,   "readcyclecounter",   "l",      HAS_EFFECT) \
    X(CLEAR_CACHE,     "clear_cache",        "vpp",    IS_HINT) \
    X(STAMP_AND_CORE,  "x86.rdtscp",         "?",      HAS_EFFECT) \
    X(XGETBV,          "x86.xgetbv",         "lw",     HAS_EFFECT) \
    X(STORE_MXCSR,     "x86.sse.stmxcsr",    "vp",     HAS_EFFECT) \
    X(LOAD_MXCSR,      "x86.sse.ldmxcsr",    "vp",     HAS_EFFECT) \
    X(ADD_CARRY,       "x86.addcarry",       "?cII",   IS_PURE) \
    X(SUB_BORROW,      "x86.subborrow",      "?cII",   IS_PURE) \
    X(CRC32,           "x86.sse42.crc32",    "IIn",    IS_PURE) \
    X(SIGN_MASK,       "x86.sse2.pmovmskb",  "wVc",    IS_PURE) \
    X(ROUND_LANE_32,   "x86.sse2.cvtsd2si",  "wVF",    IS_PURE) \
    X(ROUND_LANE_64,   "x86.sse2.cvtsd2si64", "lVF",   IS_PURE) \
    X(MASKED_STORE,    "x86.sse2.maskmov.dqu", "vVcVcp", HAS_EFFECT) \
    X(FLUSH_LINE,      "x86.sse2.clflush",   "vp",     HAS_EFFECT) \
    X(SSE,             "x86.sse",            "?V?*",   IS_PURE) /* any other of SSE or SSE2 */ \
    /* ehc's own, for known assembly. assembly.h has their shapes. */ \
    X(CPUID,           "asm.cpuid",          "?*",     HAS_EFFECT) \
    X(FAST_FAIL,       "asm.fastfail",       "?*",     HAS_EFFECT) \
    X(ASSERTION,       "asm.int2c",          "?*",     HAS_EFFECT) \
    X(NOP,             "asm.nop",            "?*",     HAS_EFFECT) \
    X(HALT,            "asm.hlt",            "?*",     HAS_EFFECT) \
    X(COPY_8,          "asm.movsb",          "?*",     HAS_EFFECT) \
    X(COPY_16,         "asm.movsw",          "?*",     HAS_EFFECT) \
    X(COPY_32,         "asm.movsd",          "?*",     HAS_EFFECT) \
    X(COPY_64,         "asm.movsq",          "?*",     HAS_EFFECT) \
    X(FILL_8,          "asm.stosb",          "?*",     HAS_EFFECT) \
    X(FILL_16,         "asm.stosw",          "?*",     HAS_EFFECT) \
    X(FILL_32,         "asm.stosd",          "?*",     HAS_EFFECT) \
    X(FILL_64,         "asm.stosq",          "?*",     HAS_EFFECT) \
    X(THREAD_BLOCK,    "asm.thread.block",   "?*",     HAS_EFFECT)

#define AS_INTRINSIC(id, name, shape, kind) INTRINSIC_##id,
typedef enum { NOT_INTRINSIC, EHC_INTRINSICS(AS_INTRINSIC) INTRINSIC_COUNT } Intrinsic;
/* clang-format on */

typedef struct {
    const char *name; /* without "llvm." and without type suffixes */
    const char *shape;
    IntrinsicKind kind;
} IntrinsicInfo;

extern const IntrinsicInfo ehc_intrinsics[INTRINSIC_COUNT];

/* On x86 a filter finds its EXCEPTION_POINTERS this far below what llvm.frameaddress(1) gives. */
enum { X86_POINTERS_BELOW_FRAME = 20 };

/* The intrinsic that a full name such as "llvm.memcpy.p0.p0.i64" stands for, if any. */
Intrinsic ehc_find_intrinsic(Text name);

static inline bool is_assembly_intrinsic(Intrinsic intrinsic)
{
    return intrinsic >= INTRINSIC_CPUID;
}

/* Whether the code generator knows it, for any types. The others may have to be expanded. */
static inline bool is_always_native(Intrinsic intrinsic)
{
    return ehc_intrinsics[intrinsic].kind != INTRINSIC_IS_PURE &&
           intrinsic != INTRINSIC_LOAD_RELATIVE;
}

static inline bool is_hint_intrinsic(Intrinsic intrinsic)
{
    return ehc_intrinsics[intrinsic].kind == INTRINSIC_IS_HINT;
}

#endif
