/* The mutator knows neither grammar. It takes a token's role from the word before it, as in
 * `i32 %x`, `unwind label %pad` or `throw Error`, and exchanges tokens that have the same role. */
#include "tests/fuzz/mutator.h"

#include <ctype.h>

#include "support/bits.h"

/* Tokens this close before a use are likely to be in its function, and to dominate it. */
enum { NEARBY = 150, ATTEMPTS = 60 };

typedef struct {
    Text text, role;
} Word;

typedef VECTOR(Word) Words;

typedef struct {
    Arena *arena;
    Random *random;
    const Dictionary *dictionary;
    Text text, donor;
    Words words;
    uint32_t index; /* of the word at which the change is made */
    Text word;
} Mutation;

static const char *end_of(Text text)
{
    return text.bytes + text.length;
}

static Text between(const char *start, const char *end)
{
    return (Text){start, (size_t)(end - start)};
}

static void put_text(Buffer *buffer, Text text)
{
    ehc_put_bytes(buffer, text.bytes, text.length);
}

static bool is_name(Text word)
{
    return word.bytes[0] == '%' || word.bytes[0] == '@';
}

static bool is_number(Text word)
{
    return isdigit((uint8_t)word.bytes[0]);
}

static bool is_operand(Text word)
{
    return is_name(word) || isalnum((uint8_t)word.bytes[0]);
}

static Text word_at(const char *start, const char *limit)
{
    const char *end = start + (*start == '%' || *start == '@');
    if (end < limit && *end == '"') {
        const char *quote = memchr(end + 1, '"', (size_t)(limit - end - 1));
        return between(start, quote ? quote + 1 : limit);
    }
    const bool may_have_dots = end > start || isdigit((uint8_t)*start);
    while (end < limit && (isalnum((uint8_t)*end) || *end == '_' || (*end == '.' && may_have_dots)))
        end++;
    while (end == start || (strchr("+-<>=!&|", *start) && end < limit && strchr("+-<>=&|", *end)))
        end++;
    return between(start, end);
}

static Words split(Arena *arena, Text text)
{
    Words words = {0};
    Text role = {0};
    for (const char *at = text.bytes; at < end_of(text);) {
        if (isspace((uint8_t)*at) || *at == ',') {
            role = *at++ == '\n' ? (Text){0} : role;
            continue;
        }
        const Text word = word_at(at, end_of(text));
        PUSH(arena, &words, (Word){word, role});
        if (isalpha((uint8_t)*at) && !(text_is(role, "unwind") && text_is(word, "label")))
            role = word;
        at = end_of(word);
    }
    return words;
}

/* The line around a place, and if it opens a brace, the lines up to the one that closes it. */
static Text statement_at(Text text, const char *place)
{
    const char *start = place;
    while (start > text.bytes && start[-1] != '\n')
        start--;
    const char *end = start;
    for (int depth = 0; end < end_of(text);) {
        depth += (*end == '{') - (*end == '}');
        if (*end++ == '\n' && depth <= 0)
            break;
    }
    return between(start, end);
}

static uint32_t choose(const Mutation *mutation, size_t count)
{
    return random_below(mutation->random, (uint32_t)count);
}

static Text any_statement(const Mutation *mutation, Text text)
{
    return statement_at(text, text.bytes + choose(mutation, text.length));
}

static Text splice(const Mutation *mutation, Text old, Text replacement)
{
    Buffer result = {.arena = mutation->arena};
    put_text(&result, between(mutation->text.bytes, old.bytes));
    put_text(&result, replacement);
    put_text(&result, between(end_of(old), end_of(mutation->text)));
    return buffer_text(&result);
}

/* The kinds are locals, globals, other words and numbers, and punctuation. A name may also stand
 * for a plain word, as a variable may for a constant. */
static bool may_replace(Text other, Text word)
{
    if (is_name(word))
        return other.bytes[0] == word.bytes[0];
    return is_operand(other) == is_operand(word);
}

/* Another word of the same kind and role, or failing that the word itself. */
static Text peer_of(const Mutation *mutation, Word word)
{
    const uint32_t reach = word.text.bytes[0] == '@' ? mutation->words.count : NEARBY;
    for (uint32_t i = 0; i < 4 * ATTEMPTS; i++) {
        const uint32_t distance = choose(mutation, MIN(reach, 20 + 4 * i));
        const bool looks_ahead =
            (reach != NEARBY || text_is(word.role, "label") || text_is(word.role, "unwind")) &&
            choose(mutation, 2);
        const uint32_t index =
            looks_ahead ? mutation->index + distance : mutation->index - distance;
        if (index >= mutation->words.count)
            continue;
        const Word other = mutation->words.items[index];
        if (may_replace(other.text, word.text) && text_equals(other.role, word.role) &&
            !text_equals(other.text, word.text))
            return other.text;
    }
    return word.text;
}

/* A word from the same group of the dictionary. All numbers are in the group of 0. */
static Text synonym_of(const Mutation *mutation, Word word)
{
    const DictionaryEntry *entries = mutation->dictionary->words.items;
    const uint32_t count = mutation->dictionary->words.count;
    const Text sought = is_number(word.text) ? text_of("0") : word.text;
    uint32_t first = 0;
    while (first < count && !text_equals(entries[first].text, sought))
        first++;
    if (first == count)
        return peer_of(mutation, word);
    uint32_t end = first;
    while (end < count && entries[end].group == entries[first].group)
        end++;
    while (first > 0 && entries[first - 1].group == entries[first].group)
        first--;
    return entries[first + choose(mutation, end - first)].text;
}

static Text use_peer(Mutation *mutation)
{
    return splice(mutation, mutation->word,
                  peer_of(mutation, mutation->words.items[mutation->index]));
}

static Text use_synonym(Mutation *mutation)
{
    return splice(mutation, mutation->word,
                  synonym_of(mutation, mutation->words.items[mutation->index]));
}

/* Changes a type, say, in all places at once. */
static Text use_synonym_throughout(Mutation *mutation)
{
    const Text synonym = synonym_of(mutation, mutation->words.items[mutation->index]);
    Buffer result = {.arena = mutation->arena};
    const char *copied = mutation->text.bytes;
    FOR_EACH (const Word, word, &mutation->words) {
        if (text_equals(word->text, mutation->word)) {
            put_text(&result, between(copied, word->text.bytes));
            put_text(&result, synonym);
            copied = end_of(word->text);
        }
    }
    put_text(&result, between(copied, end_of(mutation->text)));
    return buffer_text(&result);
}

static Text insert_or_delete_word(Mutation *mutation)
{
    if (choose(mutation, 3) == 0)
        return splice(mutation, mutation->word, text_of(""));
    const Dictionary *dictionary = mutation->dictionary;
    Buffer spaced = {.arena = mutation->arena};
    put_text(&spaced, dictionary->words.items[choose(mutation, dictionary->words.count)].text);
    put_byte(&spaced, ' ');
    return splice(mutation, (Text){mutation->word.bytes, 0}, buffer_text(&spaced));
}

static Text delete_statement(Mutation *mutation)
{
    return splice(mutation, statement_at(mutation->text, mutation->word.bytes), text_of(""));
}

static Text move_statement(Mutation *mutation)
{
    const Text moved = statement_at(mutation->text, mutation->word.bytes);
    const size_t target = (size_t)(moved.bytes - mutation->text.bytes) + choose(mutation, 600);
    mutation->text = splice(mutation, moved, text_of(""));
    if (mutation->text.length == 0)
        return moved;
    const size_t offset = MIN(MAX(target, 300) - 300, mutation->text.length);
    const Text next = statement_at(mutation->text, mutation->text.bytes + offset);
    return splice(mutation, (Text){next.bytes, 0}, moved);
}

/* Fits foreign lines in before the chosen statement, as mutator.h describes. */
static Text insert_lines(Mutation *mutation, Text lines)
{
    const Text statement = statement_at(mutation->text, mutation->word.bytes);
    const Words words = split(mutation->arena, lines);
    const uint32_t serial = choose(mutation, 10000);
    Buffer fitted = {.arena = mutation->arena};
    const char *copied = lines.bytes;
    Text replaced = {statement.bytes, 0};
    Text declaration = {end_of(lines), 0};
    FOR_EACH (const Word, word, &words) {
        const Text text = word->text;
        if (text_is(text, "declare") && word != words.items) {
            declaration = between(text.bytes, end_of(lines));
            break;
        }
        put_text(&fitted, between(copied, text.bytes));
        copied = end_of(text);
        const Text bare = is_name(text) ? between(text.bytes + 1, end_of(text)) : text;
        const bool is_defined = text_starts_with(between(copied, end_of(lines)), " = ");
        if (text_starts_with(bare, "new") || text_is(bare, "more") || (is_name(text) && is_defined))
            ehc_put_format(&fitted, "%.*s%u", TEXT_ARGUMENTS(text), serial);
        else if (text_is(text, "$"))
            put_text(&fitted, replaced = statement);
        else
            put_text(&fitted, is_name(text) && !text_starts_with(text, "@llvm.")
                                  ? peer_of(mutation, *word)
                                  : text);
    }
    put_text(&fitted, between(copied, declaration.bytes));
    mutation->text = splice(mutation, replaced, buffer_text(&fitted));
    return splice(mutation, (Text){end_of(mutation->text), 0}, declaration);
}

static Text copy_statement(Mutation *mutation)
{
    return insert_lines(mutation, any_statement(mutation, mutation->text));
}

static Text borrow_statement(Mutation *mutation)
{
    return insert_lines(mutation, any_statement(mutation, mutation->donor));
}

static Text insert_from_dictionary(Mutation *mutation)
{
    const Dictionary *dictionary = mutation->dictionary;
    return insert_lines(mutation,
                        dictionary->lines.items[choose(mutation, dictionary->lines.count)]);
}

/* Prefers an indented line: declarations are many, and less rewarding than code. */
static void choose_word(Mutation *mutation)
{
    for (int i = 0; i < 3; i++) {
        mutation->index = choose(mutation, mutation->words.count);
        mutation->word = mutation->words.items[mutation->index].text;
        const char *line = mutation->word.bytes;
        while (line > mutation->text.bytes && line[-1] != '\n')
            line--;
        if (*line == ' ')
            return;
    }
}

Text mutate_text(Arena *arena, Random *random, const Dictionary *dictionary, Text text, Text donor)
{
    static Text (*const changes[])(Mutation *) = {use_peer,
                                                  use_peer,
                                                  use_synonym,
                                                  use_synonym,
                                                  use_synonym_throughout,
                                                  insert_or_delete_word,
                                                  delete_statement,
                                                  move_statement,
                                                  copy_statement,
                                                  borrow_statement,
                                                  insert_from_dictionary,
                                                  insert_from_dictionary,
                                                  insert_from_dictionary};
    Mutation mutation = {.arena = arena,
                         .random = random,
                         .dictionary = dictionary,
                         .donor = donor.length > 0 ? donor : text,
                         .words = split(arena, text)};
    if (mutation.words.count == 0)
        return text;
    Text (*const change)(Mutation *) = changes[choose(&mutation, COUNT_OF(changes))];
    Text result = text;
    for (int i = 0; i < ATTEMPTS && text_equals(result, text); i++) {
        mutation.text = text;
        choose_word(&mutation);
        if (change != use_peer || is_operand(mutation.word))
            result = change(&mutation);
    }
    return result;
}

Text mutate_bytes(Arena *arena, Random *random, Text data)
{
    static const uint8_t edges[] = {0, 1, 0x7F, 0x80, 0xFF};
    uint8_t *bytes = ehc_duplicate(arena, data.bytes, data.length, 1);
    const uint32_t length = (uint32_t)data.length;
    for (uint32_t count = 1 + random_below(random, 4); length > 0 && count > 0; count--)
        bytes[random_below(random, length)] = random_below(random, 2)
                                                  ? edges[random_below(random, COUNT_OF(edges))]
                                                  : (uint8_t)random_bits(random);
    return (Text){(const char *)bytes,
                  random_below(random, 16) == 0 ? random_below(random, length) : length};
}
