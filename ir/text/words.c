/* The lists of words, and the table that is built from them. */
#include "ir/text/words.h"

#include <stdio.h>

#define AS_SPELLING(id, spelling) spelling,
const char *const ehc_keyword_spellings[] = {"", EHC_KEYWORDS(AS_SPELLING)};

static const char promises[] =
    "afn arcp contract disjoint exact fast inbounds inrange ninf nnan nneg nsw nsz nusw nuw "
    "reassoc samesign";

static const char harmless_attributes[] =
    "alignstack allocalign allockind allocptr allocsize alwaysinline argmemonly builtin captures "
    "cold convergent dead_on_return dead_on_unwind default dereferenceable dereferenceable_or_null "
    "disable_sanitizer_instrumentation dso_local dso_preemptable elementtype "
    "externally_initialized hidden hot "
    "immarg inaccessiblemem_or_argmemonly inaccessiblememonly initializes inlinehint "
    "local_unnamed_addr memory minsize mustprogress noalias nobuiltin nocallback nocapture "
    "nocf_check nocreateundeforpoison noduplicate noext nofpclass nofree noimplicitfloat noinline "
    "nomerge nonlazybind nonnull noprofile norecurse noredzone nosanitize_bounds "
    "nosanitize_coverage nosync noundef null_pointer_is_valid optdebug optforfuzzing optnone "
    "optsize protected range readnone readonly returned skipprofile speculatable unnamed_addr "
    "uwtable vscale_range willreturn writable writeonly";

/* A word that ends in a point stands for all names that begin with it. */
static const struct {
    const char *words;
    const char *reason;
} refusals[] = {
    {"half bfloat x86_fp80 fp128 ppc_fp128",
     "the floating-point types are float and double; use one of those"},
    {"asm module callbr naked", "ehc has no assembler; move the assembly to a file of its own"},
    {"ssp sspstrong sspreq", "ehc adds no stack protector; compile with -fno-stack-protector"},
    {"va_arg", "read variadic arguments through the pointer that llvm.va_start stores"},
    {"addrspace addrspacecast",
     "there is one address space; use plain pointers, without __ptr32, __ptr64 or a segment"},
    {"x86_64_sysvcc x86_regcallcc x86_intrcc intel_ocl_bicc preserve_mostcc preserve_allcc "
     "preserve_nonecc swiftcc swifttailcc ghccc anyregcc cxx_fast_tlscc cc "
     "swiftself swifterror swiftasync",
     "use the convention __cdecl, __stdcall, __fastcall, __thiscall or __vectorcall"},
    {"strictfp llvm.experimental.constrained. llvm.get.rounding llvm.set.rounding llvm.flt.rounds",
     "ehc assumes the default floating-point environment; compile without -ffp-model=strict, "
     "-frounding-math and FENV_ACCESS, and ask fegetround for the mode"},
    {"sanitize_address sanitize_hwaddress sanitize_memory sanitize_thread sanitize_memtag "
     "no_sanitize_address no_sanitize_hwaddress sanitize_address_dyninit safestack llvm.asan.",
     "ehc has no sanitizers; compile without -fsanitize"},
    {"llvm.type.test llvm.public.type.test llvm.type.checked.load",
     "it needs the whole program; compile without -fwhole-program-vtables and -fsanitize=cfi"},
    {"llvm.eh.sjlj.", "use the C library's setjmp and longjmp"},
    {"llvm.x86.", "write the operation in plain C, or compile its function with another compiler"},
    {"cfguard ehcontguard", "ehc writes no guard tables; compile without /guard and -mguard"},
    {"NumRegisterParameters", "compile without -mregparm"},
};

/* Takes the next word from a list of words parted by spaces. */
static Text take_word(const char **list)
{
    const Text word = {*list, strcspn(*list, " ")};
    *list += word.length + (word.bytes[word.length] == ' ');
    return word;
}

static bool stands_for(Text listed, Text word)
{
    if (listed.bytes[listed.length - 1] == '.')
        word.length = MIN(word.length, listed.length);
    return text_equals(listed, word);
}

const char *ehc_refusal_of(Text word)
{
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        for (const char *list = refusals[i].words; *list;)
            if (stands_for(take_word(&list), word))
                return refusals[i].reason;
    return NULL;
}

static void enter(Vocabulary *vocabulary, Text text, Meaning meaning, uint32_t value)
{
    char padded[64] = {0};
    memcpy(padded, text.bytes, text.length);
    Word *word = find_word(vocabulary, (Text){padded, text.length});
    memcpy(word->prefix, padded, WORD_PREFIX);
    word->length = (uint32_t)text.length;
    word->rest = text.length > WORD_PREFIX ? text.bytes + WORD_PREFIX : NULL;
    word->meanings[meaning] = (uint8_t)value;
}

static void enter_table(Vocabulary *vocabulary, Meaning meaning, const char *const *spellings,
                        uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (spellings[i][0] != '\0')
            enter(vocabulary, text_of(spellings[i]), meaning, i);
}

static void enter_list(Vocabulary *vocabulary, Meaning meaning, const char *list)
{
    while (*list)
        enter(vocabulary, take_word(&list), meaning, 0);
}

static void enter_types(Vocabulary *vocabulary)
{
    for (uint32_t width = TYPE_I1; width <= TYPE_I128; width++) {
        char name[16];
        (void)snprintf(name, sizeof name, "i%u", width);
        enter(vocabulary, text_of(name), MEANS_TYPE, width);
    }
    enter(vocabulary, text_of("void"), MEANS_TYPE, place_of_type(TYPE_VOID));
    enter(vocabulary, text_of("float"), MEANS_TYPE, place_of_type(TYPE_FLOAT));
    enter(vocabulary, text_of("double"), MEANS_TYPE, place_of_type(TYPE_DOUBLE));
    enter(vocabulary, text_of("ptr"), MEANS_TYPE, place_of_type(TYPE_POINTER));
    enter(vocabulary, text_of("token"), MEANS_TYPE, place_of_type(TYPE_TOKEN));
}

Vocabulary *ehc_make_vocabulary(Arena *arena)
{
    Vocabulary *vocabulary = NEW(arena, Vocabulary);
    for (size_t i = 0; i < COUNT_OF(vocabulary->entries); i++)
        memset(vocabulary->entries[i].meanings, NOT_MEANT, MEANING_COUNT);

    enter_table(vocabulary, MEANS_OPCODE, ehc_opcode_spellings, OPCODE_COUNT);
    enter_table(vocabulary, MEANS_KEYWORD, ehc_keyword_spellings, KEYWORD_COUNT);
    enter_types(vocabulary);
    enter_table(vocabulary, MEANS_INTEGER_PREDICATE, ehc_integer_predicate_spellings, ICMP_COUNT);
    enter_table(vocabulary, MEANS_FLOAT_PREDICATE, ehc_float_predicate_spellings, FCMP_COUNT);
    enter_table(vocabulary, MEANS_ORDERING, ehc_ordering_spellings, ORDERING_COUNT);
    enter_table(vocabulary, MEANS_ATOMIC_OPERATION, ehc_atomic_operation_spellings,
                ATOMIC_OPERATION_COUNT);
    enter_table(vocabulary, MEANS_LINKAGE, ehc_linkage_spellings, LINKAGE_COUNT);
    enter_table(vocabulary, MEANS_SELECTION, ehc_selection_spellings, SELECTION_COUNT);
    enter_table(vocabulary, MEANS_CONVENTION, ehc_convention_spellings, CONVENTION_COUNT);
    enter_table(vocabulary, MEANS_PASSING, ehc_passing_spellings, PASSING_COUNT);
    enter_list(vocabulary, MEANS_PROMISE, promises);
    enter_list(vocabulary, MEANS_HARMLESS, harmless_attributes);

    /* Other names for the same things. */
    enter(vocabulary, text_of("noduplicates"), MEANS_SELECTION, SELECT_NO_DUPLICATES);
    enter(vocabulary, text_of("ptrtoaddr"), MEANS_OPCODE, OP_PTRTOINT);
    return vocabulary;
}
