/* usage: list-encodings x64|x86 BYTES.s EXPECTED.txt SPELLED.txt
 *
 * Encodes every machine opcode in every form, and writes beside the bytes what a disassembler
 * should make of them, in Intel syntax, and how `ehc compile -S` spells them. */
#include <string.h>

#include "tests/codegen/encodings/listing.h"

/* clang-format off */
enum {
    REG = 1 << FORM_REGISTER, IMM = 1 << FORM_IMMEDIATE, MEM = 1 << FORM_MEMORY,
    TO_MEM = 1 << FORM_UPDATE_REGISTER, IMM_TO_MEM = 1 << FORM_UPDATE_IMMEDIATE,
    READ = REG | MEM, ALL = READ | IMM | TO_MEM | IMM_TO_MEM
};
enum { WORDS = 4 | 8, ANY_SIZE = 1 | 2 | WORDS };
enum {
    SOURCE_SIZES = 1 << 1 | 1 << 2 | 1 << 4,
    INTEGER_SIZES = 1 << 4 | 1 << 8,
    CONDITIONS = 0xFFFF
};

#define BINARY(name) {X_##name, #name, READ, 16, XMM, XMM, .right = XMM}
#define UNARY(name) {X_##name, #name, REG, 16, XMM, NONE, .right = XMM}
#define SHIFT(name) {X_##name, #name, READ | IMM, 16, XMM, XMM, .right = XMM}

static const Row rows[] = {
    {X_MOV,         "mov",       READ | IMM, WORDS, GENERAL, NONE, .right = GENERAL},
    {X_MOV,         "mov",       TO_MEM | IMM_TO_MEM, ANY_SIZE, GENERAL, NONE, .right = GENERAL},
    {X_MOV,         "movaps",    REG, WORDS | 16, XMM, NONE, .right = XMM},
    {X_MOV,         "movs?",     MEM | TO_MEM, WORDS, XMM, NONE, .right = XMM},
    {X_MOV,         "movups",    MEM | TO_MEM, 16, XMM, NONE, .right = XMM},
    {X_MOVABS,      "movabs",    IMM, 8, GENERAL, NONE, .right = NONE},
    {X_ZERO,        "xor",       REG, 4, GENERAL, NONE, .right = NONE},
    {X_ZERO,        "xorps",     REG, 4, XMM, NONE, .right = NONE},
    {X_LEA,         "lea",       MEM, WORDS, GENERAL, NONE, .right = NONE},
    {X_MOVZX,       "movzx",     READ, WORDS, GENERAL, NONE, GENERAL, .variants = SOURCE_SIZES},
    {X_MOVSX,       "movsx",     READ, WORDS, GENERAL, NONE, GENERAL, .variants = SOURCE_SIZES},
    {X_ADD,         "add",       ALL, ANY_SIZE, GENERAL, GENERAL, .right = GENERAL},
    {X_OR,          "or",        ALL, ANY_SIZE, GENERAL, GENERAL, .right = GENERAL},
    {X_ADC,         "adc",       ALL, WORDS, GENERAL, GENERAL, .right = GENERAL},
    {X_SBB,         "sbb",       ALL, WORDS, GENERAL, GENERAL, .right = GENERAL},
    {X_AND,         "and",       ALL, ANY_SIZE, GENERAL, GENERAL, .right = GENERAL},
    {X_SUB,         "sub",       ALL, ANY_SIZE, GENERAL, GENERAL, .right = GENERAL},
    {X_XOR,         "xor",       ALL, ANY_SIZE, GENERAL, GENERAL, .right = GENERAL},
    {X_SUM,         "add",       ALL, WORDS, GENERAL, GENERAL, .right = GENERAL},
    {X_CMP,         "cmp",       ALL, ANY_SIZE, NONE, GENERAL, .right = GENERAL},
    {X_TEST,        "test",      ALL, ANY_SIZE, NONE, GENERAL, .right = GENERAL},
    {X_IMUL,        "imul",      READ | IMM, WORDS, GENERAL, GENERAL, .right = GENERAL},
    {X_NOT,         "not",       REG | TO_MEM, WORDS, GENERAL, GENERAL, .right = NONE},
    {X_NEG,         "neg",       REG | TO_MEM, WORDS, GENERAL, GENERAL, .right = NONE},
    {X_INC,         "inc",       REG | TO_MEM, WORDS, GENERAL, GENERAL, .right = NONE},
    {X_DEC,         "dec",       REG | TO_MEM, WORDS, GENERAL, GENERAL, .right = NONE},
    {X_MUL_RAX,     "mul",       READ, WORDS, NONE, NONE, .right = GENERAL},
    {X_IMUL_RAX,    "imul",      READ, WORDS, NONE, NONE, .right = GENERAL},
    {X_DIV,         "div",       READ, WORDS, NONE, NONE, .right = GENERAL},
    {X_IDIV,        "idiv",      READ, WORDS, NONE, NONE, .right = GENERAL},
    {X_CDQ,         "cdq",       REG, .sizes = 4},
    {X_CDQ,         "cqo",       REG, .sizes = 8},
    {X_ROL,         "rol",       ALL & ~MEM, WORDS, GENERAL, GENERAL, .right = COUNT},
    {X_ROR,         "ror",       ALL & ~MEM, WORDS, GENERAL, GENERAL, .right = COUNT},
    {X_SHL,         "shl",       ALL & ~MEM, WORDS, GENERAL, GENERAL, .right = COUNT},
    {X_SHR,         "shr",       ALL & ~MEM, WORDS, GENERAL, GENERAL, .right = COUNT},
    {X_SAR,         "sar",       ALL & ~MEM, WORDS, GENERAL, GENERAL, .right = COUNT},
    {X_SHLD,        "shld",      REG, WORDS, GENERAL, GENERAL, .right = GENERAL},
    {X_SHRD,        "shrd",      REG, WORDS, GENERAL, GENERAL, .right = GENERAL},
    {X_BSWAP,       "bswap",     REG, WORDS, GENERAL, GENERAL, .right = NONE},
    {X_BSF,         "bsf",       READ, WORDS, GENERAL, NONE, .right = GENERAL},
    {X_BSR,         "bsr",       READ, WORDS, GENERAL, NONE, .right = GENERAL},
    {X_BT,          "bt",        REG, WORDS, NONE, GENERAL, .right = GENERAL},
    {X_SET,         "set",       REG, 1, GENERAL, NONE, NONE, .variants = CONDITIONS},
    {X_CMOV,        "cmov",      READ, WORDS, GENERAL, GENERAL, GENERAL, .variants = CONDITIONS},
    {X_XCHG,        "xchg",      MEM, ANY_SIZE, GENERAL, GENERAL, .right = NONE},
    {X_XADD,        "lock xadd", MEM, ANY_SIZE, GENERAL, GENERAL, .right = NONE},
    {X_CMPXCHG,     "lock cmpxchg", TO_MEM, ANY_SIZE, .right = GENERAL},
    {X_CMPXCHG_PAIR, "lock cmpxchg8b", MEM, 4, .implied_size = 8},
    {X_CMPXCHG_PAIR, "lock cmpxchg16b", MEM, 8, .implied_size = 16},
    {X_FADD,        "adds?",     READ, WORDS, XMM, XMM, .right = XMM},
    {X_FMUL,        "muls?",     READ, WORDS, XMM, XMM, .right = XMM},
    {X_FSUB,        "subs?",     READ, WORDS, XMM, XMM, .right = XMM},
    {X_FMIN,        "mins?",     READ, WORDS, XMM, XMM, .right = XMM},
    {X_FDIV,        "divs?",     READ, WORDS, XMM, XMM, .right = XMM},
    {X_FMAX,        "maxs?",     READ, WORDS, XMM, XMM, .right = XMM},
    {X_FSQRT,       "sqrts?",    READ, WORDS, XMM, NONE, .right = XMM},
    {X_FRESIZE,     "cvtss2sd",  READ, 4, XMM, NONE, .right = XMM},
    {X_FRESIZE,     "cvtsd2ss",  READ, 8, XMM, NONE, .right = XMM},
    {X_FROM_INT,    "cvtsi2s?",  READ, WORDS, XMM, NONE, GENERAL, .variants = INTEGER_SIZES},
    {X_TO_INT,      "cvtts?2si", READ, WORDS, GENERAL, NONE, XMM, .variants = INTEGER_SIZES},
    {X_ROUND_TO_INT, "cvts?2si", READ, WORDS, GENERAL, NONE, XMM, .variants = INTEGER_SIZES},
    {X_FCMP_LOUDLY, "comis?",    READ, WORDS, NONE, XMM, .right = XMM},
    {X_FCMP,        "ucomis?",   READ, WORDS, NONE, XMM, .right = XMM},
    {X_FAND,        "andps",     READ, 4, XMM, XMM, .right = XMM},
    {X_FXOR,        "xorps",     READ, 4, XMM, XMM, .right = XMM},
    {X_UNPACK,      "unpcklps",  REG, 4, XMM, XMM, .right = XMM},
    {X_TO_XMM,      "movd",      REG, 4, XMM, NONE, .right = GENERAL},
    {X_TO_XMM,      "movq",      REG, 8, XMM, NONE, .right = GENERAL},
    {X_FROM_XMM,    "movd",      REG, 4, GENERAL, NONE, .right = XMM},
    {X_FROM_XMM,    "movq",      REG, 8, GENERAL, NONE, .right = XMM},
    {X_FLD32,       "fld",       MEM, .implied_size = 4},
    {X_FLD64,       "fld",       MEM, .implied_size = 8},
    {X_FSTP32,      "fstp",      MEM, .implied_size = 4},
    {X_FSTP64,      "fstp",      MEM, .implied_size = 8},
    {X_FILD64,      "fild",      MEM, .implied_size = 8},
    {X_FISTP64,     "fistp",     MEM, .implied_size = 8},
    {X_FLDCW,       "fldcw",     MEM, .implied_size = 2},
    {X_FNSTCW,      "fnstcw",    MEM, .implied_size = 2},
    {X_PUSH_ARGUMENT, "push",    READ | IMM, 4, .right = GENERAL},
    {X_PUSH_FROM,   "push",      .forms = MEM},
    {X_POP_TO,      "pop",       .forms = MEM},
    {X_PUSH,        "push",      REG, .right = GENERAL},
    {X_POP,         "pop",       REG, .result = GENERAL},
    {X_CALL,        "call",      READ | IMM, .right = GENERAL},
    {X_JUMP_TO,     "jmp",       READ | IMM, .right = GENERAL},
    {X_TAIL_CALL,   "jmp",       READ | IMM, .right = GENERAL},
    {X_RET,         "ret",       .forms = REG},
    {X_NOP,         "nop",       .forms = REG},
    {X_INT3,        "int3",      .forms = REG},
    {X_UNREACHABLE, "int3",      .forms = REG},
    {X_UD2,         "ud2",       .forms = REG},
    {X_PAUSE,       "pause",     .forms = REG},
    {X_RDTSC,       "rdtsc",     .forms = REG},
    {X_RDTSCP,      "rdtscp",    .forms = REG},
    {X_XGETBV,      "xgetbv",    .forms = REG},
    {X_CPUID,       "cpuid",     .forms = REG},
    {X_STMXCSR,     "stmxcsr",   MEM, .implied_size = 4},
    {X_LDMXCSR,     "ldmxcsr",   MEM, .implied_size = 4},
    {X_CLFLUSH,     "clflush",   MEM, .implied_size = 1},
    {X_INT_29,      "int 41",    .forms = REG},
    {X_INT_2C,      "int 44",    .forms = REG},
    {X_HLT,         "hlt",       .forms = REG},
    {X_MOVSB,       "rep movsb", .forms = REG},
    {X_MOVSW,       "rep movsw", .forms = REG},
    {X_MOVSD,       "rep movsd", .forms = REG},
    {X_STOSB,       "rep stosb", .forms = REG},
    {X_STOSW,       "rep stosw", .forms = REG},
    {X_STOSD,       "rep stosd", .forms = REG},
    {X_MOVSQ,       "rep movsq", .forms = REG},
    {X_STOSQ,       "rep stosq", .forms = REG},
    {X_LFENCE,      "lfence",    .forms = REG},
    {X_MFENCE,      "mfence",    .forms = REG},

    BINARY(PADDB), BINARY(PADDW), BINARY(PADDD), BINARY(PADDQ), BINARY(PADDSB), BINARY(PADDSW), BINARY(PADDUSB), BINARY(PADDUSW),
    BINARY(PSUBB), BINARY(PSUBW), BINARY(PSUBD), BINARY(PSUBQ), BINARY(PSUBSB), BINARY(PSUBSW), BINARY(PSUBUSB), BINARY(PSUBUSW),
    BINARY(PMULLW), BINARY(PMULHW), BINARY(PMULHUW), BINARY(PMULUDQ), BINARY(PMADDWD), BINARY(PAVGB), BINARY(PAVGW), BINARY(PSADBW),
    BINARY(PMINUB), BINARY(PMAXUB), BINARY(PMINSW), BINARY(PMAXSW), BINARY(PAND), BINARY(PANDN), BINARY(POR), BINARY(PXOR),
    BINARY(PCMPEQB), BINARY(PCMPEQW), BINARY(PCMPEQD), BINARY(PCMPGTB), BINARY(PCMPGTW), BINARY(PCMPGTD),
    BINARY(PUNPCKLBW), BINARY(PUNPCKLWD), BINARY(PUNPCKLDQ), BINARY(PUNPCKLQDQ), BINARY(PACKSSWB), BINARY(PACKSSDW),
    BINARY(PUNPCKHBW), BINARY(PUNPCKHWD), BINARY(PUNPCKHDQ), BINARY(PUNPCKHQDQ), BINARY(PACKUSWB), BINARY(SHUFPS),
    BINARY(ADDPS), BINARY(SUBPS), BINARY(MULPS), BINARY(DIVPS), BINARY(MINPS), BINARY(MAXPS),
    BINARY(ADDPD), BINARY(SUBPD), BINARY(MULPD), BINARY(DIVPD), BINARY(MINPD), BINARY(MAXPD),
    UNARY(SQRTPS), UNARY(SQRTPD), UNARY(RCPPS), UNARY(RSQRTPS), UNARY(PSHUFD), UNARY(PSHUFLW), UNARY(PSHUFHW),
    UNARY(CVTDQ2PS), UNARY(CVTDQ2PD), UNARY(CVTTPS2DQ), UNARY(CVTTPD2DQ), UNARY(CVTPS2DQ), UNARY(CVTPD2DQ), UNARY(CVTPS2PD), UNARY(CVTPD2PS),
    SHIFT(PSLLW), SHIFT(PSLLD), SHIFT(PSLLQ), SHIFT(PSRLW), SHIFT(PSRLD), SHIFT(PSRLQ), SHIFT(PSRAW), SHIFT(PSRAD),
    {X_PSLLDQ,      "pslldq",    IMM, 16, XMM, XMM, .right = XMM},
    {X_PSRLDQ,      "psrldq",    IMM, 16, XMM, XMM, .right = XMM},
    {X_MOVSS,       "movss",     REG, 16, XMM, XMM, .right = XMM},
    {X_RCPSS,       "rcpss",     REG, 16, XMM, XMM, .right = XMM},
    {X_RSQRTSS,     "rsqrtss",   REG, 16, XMM, XMM, .right = XMM},
    {X_CVTSD2SS,    "cvtsd2ss",  REG, 16, XMM, XMM, .right = XMM},
    {X_CMPPS,       "cmp@ps",    READ, 16, XMM, XMM, .right = XMM},
    {X_CMPPD,       "cmp@pd",    READ, 16, XMM, XMM, .right = XMM},
    {X_CMPSS,       "cmp@ss",    REG, 16, XMM, XMM, .right = XMM},
    {X_CMPSD,       "cmp@sd",    REG, 16, XMM, XMM, .right = XMM},
    {X_MASKMOVDQU,  "maskmovdqu", REG, 16, NONE, XMM, .right = XMM},
    {X_PINSRW,      "pinsrw",    REG, 4, XMM, XMM, .right = GENERAL},
    {X_PEXTRW,      "pextrw",    REG, 4, GENERAL, NONE, .right = XMM},
    {X_PMOVMSKB,    "pmovmskb",  REG, 4, GENERAL, NONE, .right = XMM},
    {X_MOVMSKPS,    "movmskps",  REG, 4, GENERAL, NONE, .right = XMM},
    {X_MOVMSKPD,    "movmskpd",  REG, 4, GENERAL, NONE, .right = XMM},
};
/* clang-format on */

static bool is_covered(MachineOpcode opcode)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].opcode == opcode)
            return true;
    return false;
}

int main(int count, char **arguments)
{
    if (count != 5) {
        (void)fputs("usage: list-encodings x64|x86 BYTES.s EXPECTED.txt SPELLED.txt\n", stderr);
        return 2;
    }
    for (MachineOpcode opcode = X_MOV; opcode < MACHINE_OPCODE_COUNT; opcode++) {
        if (!is_covered(opcode) && opcode != X_ALIGN) { /* padding is written with the jumps */
            (void)fprintf(stderr, "machine opcode %d has no row\n", (int)opcode);
            return 1;
        }
    }
    Context context;
    ehc_context_init(&context, NULL, NULL);
    Listing listing = {fopen(arguments[2], "w"), fopen(arguments[3], "w"), fopen(arguments[4], "w"),
                       &(Buffer){.arena = &context.scratch},
                       .is_64_bit = strcmp(arguments[1], "x64") == 0};
    for (size_t i = 0; i < COUNT_OF(rows) && listing.bytes && listing.text && listing.spelled; i++)
        list_row(&listing, &rows[i]);
    ehc_context_finish(&context);
    const bool has_bytes = listing.bytes && fclose(listing.bytes) == 0;
    const bool has_text = listing.text && fclose(listing.text) == 0;
    return listing.spelled && fclose(listing.spelled) == 0 && has_bytes && has_text ? 0 : 1;
}
