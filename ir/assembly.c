/* The table of known assembly. */
#include "ir/assembly.h"

#include "support/buffer.h"
#include "support/phrase.h"

const char *const ehc_assembly_register_names[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};

#define ANY TARGET_UNSPECIFIED
#define AROUND(exchange, text) exchange "\n" text "\n" exchange
#define WITH_ESI(text) AROUND("xchg $(%esi, $1$|$1, esi$)", text)

/* An intrinsic is printed as its first row for the target. */
/* clang-format off */
static const Assembly known[] = {
    {INTRINSIC_CPUID, "cpuid", "abcd", "ac", ANY, 0},
    {INTRINSIC_CPUID, AROUND("xchgq %rbx, ${1:q}", "cpuid"), "abcd", "ac", TARGET_X64, 'b'},
    {INTRINSIC_CPUID, AROUND("xchg$(q$) $(%rbx, ${1:q}$|${1:q}, rbx$)", "cpuid"), "abcd", "ac", TARGET_X64, 'b'},
    {INTRINSIC_CPUID, AROUND("xchg$(q$|$) $(%$|$)rbx, ${1:q}", "cpuid"), "abcd", "ac", TARGET_X64, 'b'},
    {INTRINSIC_CPUID, "mov ${0:q}, rbx\ncpuid\nxchg ${0:q}, rbx", "abcd", "ac", TARGET_X64, 'b'},
    {INTRINSIC_FAST_FAIL, "int $$0x29", "", "c", ANY, 0},
    {INTRINSIC_FAST_FAIL, "int $$$$0x29", "", "c", ANY, 0},
    {INTRINSIC_ASSERTION, "int $$0x2c", "", "", ANY, 0},
    {INTRINSIC_NOP, "nop", "", "", ANY, 0},
    {INTRINSIC_HALT, "hlt", "", "", ANY, 0},
    {INTRINSIC_COPY_8, "rep movsb", "DSc", "DSc", ANY, 0},
    {INTRINSIC_COPY_8, WITH_ESI("rep movsb"), "DSc", "DSc", TARGET_X86, 'S'},
    {INTRINSIC_COPY_16, "rep movsw", "DSc", "DSc", ANY, 0},
    {INTRINSIC_COPY_16, WITH_ESI("rep movsw"), "DSc", "DSc", TARGET_X86, 'S'},
    {INTRINSIC_COPY_32, "rep movs$(l$|d$)", "DSc", "DSc", ANY, 0},
    {INTRINSIC_COPY_32, WITH_ESI("rep movs$(l$|d$)"), "DSc", "DSc", TARGET_X86, 'S'},
    {INTRINSIC_COPY_64, "rep movsq", "DSc", "DSc", TARGET_X64, 0},
    {INTRINSIC_FILL_8, "rep stosb", "Dc", "Dca", ANY, 0},
    {INTRINSIC_FILL_16, "rep stosw", "Dc", "Dca", ANY, 0},
    {INTRINSIC_FILL_32, "rep stos$(l$|d$)", "Dc", "Dca", ANY, 0},
    {INTRINSIC_FILL_64, "rep stosq", "Dc", "Dca", TARGET_X64, 0},
    {INTRINSIC_THREAD_BLOCK, "movq %gs:48, %rax", "a", "", TARGET_X64, 0},
    {INTRINSIC_THREAD_BLOCK, "movl %fs:24, %eax", "a", "", TARGET_X86, 0},
};
/* clang-format on */

static bool is_blank(char character)
{
    return (unsigned char)character <= ' ';
}

static bool reads_as(Text text, const char *expected)
{
    for (size_t i = 0;; i++, expected++) {
        while (i < text.length && is_blank(text.bytes[i]))
            i++;
        while (*expected && is_blank(*expected))
            expected++;
        if (i == text.length || text.bytes[i] != *expected)
            return i == text.length && !*expected;
    }
}

static bool suits(const Assembly *row, Target target)
{
    return row->only_on == ANY || row->only_on == target;
}

const Assembly *ehc_find_assembly(Target target, Text text)
{
    for (const Assembly *row = known; row < known + COUNT_OF(known); row++)
        if (suits(row, target) && reads_as(text, row->text))
            return row;
    return NULL;
}

const Assembly *ehc_assembly_of(Target target, Intrinsic intrinsic)
{
    for (const Assembly *row = known; row < known + COUNT_OF(known); row++)
        if (suits(row, target) && row->intrinsic == intrinsic)
            return row;
    return NULL;
}

SignatureId ehc_assembly_signature(Module *module, const Assembly *assembly)
{
    const TypeId word = word_type(module);
    const TypeId words[] = {word, word, word, word};
    const uint32_t outputs = (uint32_t)strlen(assembly->outputs);
    TypeId result = outputs == 0 ? TYPE_VOID : word;
    if (outputs > 1)
        result = ehc_struct_type(module, NO_LOCATION, SHAPE_STRUCT, NO_NAME, words, outputs);
    return ehc_plain_signature(module, result, words, (uint32_t)strlen(assembly->inputs));
}

const char *ehc_assembly_constraints(Arena *arena, const Assembly *assembly)
{
    Buffer list = {.arena = arena};
    for (const char *output = assembly->outputs; *output; output++)
        ehc_put_format(&list, "={%s},",
                       ehc_assembly_register_names[assembly_register_number(*output)]);
    for (const char *input = assembly->inputs; *input; input++)
        ehc_put_format(&list, "{%s},",
                       ehc_assembly_register_names[assembly_register_number(*input)]);
    ehc_put_string(&list, "~{memory}");
    return ehc_buffer_string(&list);
}

ValueId ehc_emit_assembly(const Builder *builder, Intrinsic intrinsic, const ValueId *words)
{
    Function *function = builder->function;
    Module *module = function->module;
    const SignatureId signature =
        ehc_assembly_signature(module, ehc_assembly_of(module->target, intrinsic));
    const char *name = ehc_phrase(scratch_of(function), "llvm.%s", ehc_intrinsics[intrinsic].name);
    const ValueId callee =
        ehc_address(function, ehc_declare_function(module, text_of(name), signature), 0);
    const ValueId call = ehc_emit_call(builder, signature, callee, NO_VALUE, words);
    value_at(function, call)->flags = ATTRIBUTE_NOUNWIND;
    return call;
}

/* [lock] bt[s|r|c](l|q) $2, ($1) */
BitTest ehc_find_bit_test(Text text)
{
    Text word = take_field(&text, ' ');
    const bool is_atomic = text_is(word, "lock");
    if (is_atomic)
        word = take_field(&text, ' ');
    const bool changes = ehc_is_listed("btsl btsq btrl btrq btcl btcq", word);
    if (!reads_as(text, "$2,($1)") || !(changes || (!is_atomic && ehc_is_listed("btl btq", word))))
        return (BitTest){0};
    if (word.bytes[2] == 's')
        return (BitTest){true, is_atomic, OP_OR, ATOMIC_OR};
    if (word.bytes[2] == 'r')
        return (BitTest){true, is_atomic, OP_AND, ATOMIC_AND};
    return (BitTest){true, is_atomic, changes ? OP_XOR : OP_NONE, ATOMIC_XOR};
}
