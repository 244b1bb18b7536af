/* The lists of words, and the table that is built from them. */
#include "ir/text/words.h"

#include <stdio.h>

#define AS_SPELLING(id, spelling) spelling,
const char *const ehc_keyword_spellings[] = {"", EHC_KEYWORDS(AS_SPELLING)};

static const char promises[] =
    "afn arcp contract disjoint exact fast inbounds inrange ninf nnan nneg nsw nsz nusw nuw "
    "reassoc samesign";

static const char harmless_attributes[] =
    "allocalign allockind allocptr allocsize alwaysinline argmemonly builtin captures "
    "cold convergent dead_on_return dead_on_unwind default dereferenceable dereferenceable_or_null "
    "disable_sanitizer_instrumentation dso_local dso_preemptable elementtype "
    "externally_initialized hidden hot "
    "immarg inaccessiblemem_or_argmemonly inaccessiblememonly initializes inlinehint "
    "local_unnamed_addr memory minsize mustprogress noalias nobuiltin nocallback nocapture "
    "nocf_check nocreateundeforpoison noduplicate noext nofpclass nofree noimplicitfloat noinline "
    "nodivergencesource nomerge nonlazybind nonnull noprofile norecurse noredzone "
    "nosanitize_bounds "
    "nosanitize_coverage nosync noundef null_pointer_is_valid optdebug optforfuzzing optnone "
    "optsize protected range readnone readonly returned skipprofile speculatable unnamed_addr "
    "uwtable vscale_range willreturn writable writeonly";

Word *ehc_find_word(Vocabulary *vocabulary, Text text)
{
    const uint32_t bits = 8 * (uint32_t)MIN(text.length, WORD_PREFIX);
    const uint64_t first = zero_extend(read_eight(text.bytes), bits);
    const uint64_t second = bits > 64 ? zero_extend(read_eight(text.bytes + 8), bits - 64) : 0;
    Word *word = find_by_prefix(vocabulary, first, second);
    while (word->length != 0 &&
           (word->prefix[0] != first || word->prefix[1] != second || word->length != text.length ||
            (word->rest &&
             memcmp(word->rest, text.bytes + WORD_PREFIX, text.length - WORD_PREFIX) != 0)))
        word++;
    return word;
}

static void enter(Vocabulary *vocabulary, Text text, Meaning meaning, uint32_t value)
{
    char padded[64] = {0};
    memcpy(padded, text.bytes, text.length);
    Word *word = ehc_find_word(vocabulary, (Text){padded, text.length});
    word->prefix[0] = read_eight(padded);
    word->prefix[1] = read_eight(padded + 8);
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
    for (Text rest = text_of(list); rest.length > 0;)
        enter(vocabulary, take_field(&rest, ' '), meaning, 0);
}

static void enter_integer_types(Vocabulary *vocabulary, uint32_t step)
{
    for (uint32_t width = step; width <= TYPE_I128; width += step) {
        char name[4];
        char *first = name + sizeof name;
        for (uint32_t rest = width; rest > 0; rest /= 10)
            *--first = (char)('0' + rest % 10);
        *--first = 'i';
        enter(vocabulary, (Text){first, (size_t)(name + sizeof name - first)}, MEANS_TYPE, width);
    }
}

static void enter_other_types(Vocabulary *vocabulary)
{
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

    /* The commonest words go first, as a later one may be a step further from its place. */
    enter_other_types(vocabulary);
    enter_integer_types(vocabulary, TYPE_I8);
    enter_list(vocabulary, MEANS_HARMLESS, "noundef nonnull dereferenceable");
    enter_table(vocabulary, MEANS_OPCODE, ehc_opcode_spellings, OPCODE_COUNT);
    enter_list(vocabulary, MEANS_PROMISE, promises);
    enter_table(vocabulary, MEANS_KEYWORD, ehc_keyword_spellings, KEYWORD_COUNT);
    enter_table(vocabulary, MEANS_INTEGER_PREDICATE, ehc_integer_predicate_spellings, ICMP_COUNT);
    enter_table(vocabulary, MEANS_FLOAT_PREDICATE, ehc_float_predicate_spellings, FCMP_COUNT);
    enter_table(vocabulary, MEANS_ORDERING, ehc_ordering_spellings, ORDERING_COUNT);
    enter_table(vocabulary, MEANS_ATOMIC_OPERATION, ehc_atomic_operation_spellings,
                ATOMIC_OPERATION_COUNT);
    enter_table(vocabulary, MEANS_LINKAGE, ehc_linkage_spellings, LINKAGE_COUNT);
    enter_table(vocabulary, MEANS_SELECTION, ehc_selection_spellings, SELECTION_COUNT);
    enter_table(vocabulary, MEANS_CONVENTION, ehc_convention_spellings, CONVENTION_COUNT);
    enter_table(vocabulary, MEANS_PASSING, ehc_passing_spellings, PASSING_COUNT);
    enter_list(vocabulary, MEANS_HARMLESS, harmless_attributes);
    enter_integer_types(vocabulary, TYPE_I1);
    enter_list(vocabulary, MEANS_KEPT, "ssp sspstrong sspreq alignstack");

    /* Other names for the same things. */
    enter(vocabulary, text_of("noduplicates"), MEANS_SELECTION, SELECT_NO_DUPLICATES);
    enter(vocabulary, text_of("ptrtoaddr"), MEANS_OPCODE, OP_PTRTOINT);
    return vocabulary;
}
