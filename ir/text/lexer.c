/* Cutting IR text into tokens. The zero bytes after the source end every scan. */
#include "ir/text/lexer.h"

enum { LONGEST_QUOTED_TOKEN = 60 };

/* clang-format off */
const bool ehc_is_name_character[256] = {
    ['$'] = 1, ['-'] = 1, ['.'] = 1, ['_'] = 1, ['0'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    ['A'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
    ['a'] = 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/* The kind of token that each character starts, where one character settles it. */
static const uint8_t started_by[256] = {
    ['%'] = TOKEN_LOCAL, ['@'] = TOKEN_GLOBAL, ['$'] = TOKEN_COMDAT, ['#'] = TOKEN_HASH,
    ['!'] = TOKEN_METADATA, ['"'] = TOKEN_STRING};
/* clang-format on */

/* Some files end their lines with a carriage return alone. A comment may hold a zero byte. */
static inline const char *end_of_line(const Lexer *lexer, const char *cursor)
{
    for (;; cursor++) {
        uint64_t controls;
        while (!(controls = bytes_below(read_eight(cursor), '\r' + 1)))
            cursor += 8;
        cursor += lowest_bit(controls) / 8;
        if (*cursor == '\n' || *cursor == '\r' || cursor == lexer->end)
            return cursor;
    }
}

static inline const char *skip_spaces(const char *cursor)
{
    uint64_t others;
    while (!(others = read_eight(cursor) ^ each_byte(' ')))
        cursor += 8;
    return cursor + lowest_bit(others) / 8;
}

static const char *skip_blanks(const Lexer *lexer, const char *cursor)
{
    for (;;) {
        if (*cursor == ' ')
            cursor = skip_spaces(cursor);
        if (*cursor == ';')
            cursor = end_of_line(lexer, cursor);
        if (*cursor < '\t' || *cursor > '\r')
            return cursor;
        cursor++;
    }
}

/* Each scanner starts at `first`, sets the token's text, and returns where it stopped. */
static const char *scan_quoted(Lexer *lexer, const char *first)
{
    const char *close = memchr(first + 1, '"', (size_t)(lexer->end - first - 1));
    if (!close)
        FAIL_HERE(lexer, "this string has no closing quote");
    lexer->token.text = (Text){first + 1, (size_t)(close - first - 1)};
    return close + 1;
}

static inline const char *scan_name(Token *token, const char *first)
{
    enum { MOST_PLAIN_DIGITS = 18 };
    const char *cursor = first;
    uint64_t number = 0;
    for (uint64_t digit; (digit = (uint8_t)*cursor - (uint64_t)'0') <= 9; cursor++)
        number = 10 * number + digit;
    const bool is_all_digits = !ehc_is_name_character[(uint8_t)*cursor];
    while (ehc_is_name_character[(uint8_t)*cursor])
        cursor++;
    token->text = (Text){first, (size_t)(cursor - first)};
    token->number = number;
    token->is_number = is_all_digits && token->text.length - 1 < MOST_PLAIN_DIGITS;
    return cursor;
}

static const char *scan_after_sigil(Lexer *lexer, const char *first)
{
    Token *token = &lexer->token;
    const bool is_quoted = *first == '"' && token->kind != TOKEN_METADATA;
    const char *after = is_quoted ? scan_quoted(lexer, first) : scan_name(token, first);
    if (token->text.length == 0 && token->kind != TOKEN_METADATA)
        FAIL_HERE(lexer, "a name must follow '%c'", *token->start);
    return after;
}

/* A token of name characters that starts as numbers do. Its digits are checked when it is used. */
static const char *classify_number(Token *token, const char *after)
{
    const Text text = token->text;
    if (text_is(text, "...")) {
        token->kind = TOKEN_ELLIPSIS;
        return after;
    }
    const bool is_decimal = memchr(text.bytes, '.', text.length) != NULL;
    token->kind = is_decimal || text_starts_with(text, "0x") ? TOKEN_FLOAT : TOKEN_INTEGER;
    if (is_decimal && *after == '+' && (after[-1] | 0x20) == 'e')
        for (after++; is_digit(*after);)
            after++;
    token->text.length = (size_t)(after - text.bytes);
    return after;
}

static const char *scan_bare(Lexer *lexer, const char *first)
{
    Token *token = &lexer->token;
    const char *after = scan_name(token, first);
    if (after == first) {
        if (first != lexer->end)
            FAIL_HERE(lexer, "unexpected byte 0x%02X", (unsigned)(uint8_t)*first);
    } else if (*after == ':') {
        token->kind = TOKEN_LABEL;
        after++;
    } else if (token->is_number || (first[1] == '0' && first[2] == 'x' && *first == 'u')) {
        token->kind = TOKEN_INTEGER;
    } else if (*first > '9') {
        token->kind = TOKEN_WORD;
        token->word = ehc_find_word(lexer->vocabulary, token->text);
    } else {
        after = classify_number(token, after);
    }
    return after;
}

static void start_token(Lexer *lexer, const char *first, TokenKind kind)
{
    lexer->token.start = first;
    lexer->token.kind = kind;
    lexer->token.word = lexer->no_word;
    lexer->token.is_number = false;
}

/* Any token but a mark. The scanners below are shorter ways to the same result. */
RARE static void scan_any(Lexer *lexer, const char *first)
{
    Token *token = &lexer->token;
    start_token(lexer, first, (TokenKind)started_by[(uint8_t)*first]);
    if (token->kind == TOKEN_END) {
        lexer->cursor = scan_bare(lexer, first);
    } else if (token->kind != TOKEN_STRING) {
        lexer->cursor = scan_after_sigil(lexer, first + 1);
    } else {
        lexer->cursor = scan_quoted(lexer, first);
        if (*lexer->cursor == ':') {
            token->kind = TOKEN_LABEL;
            lexer->cursor++;
        }
    }
}

static void scan_mark(Lexer *lexer, const char *first)
{
    start_token(lexer, first, (TokenKind)*first);
    lexer->cursor = first + 1;
}

static void scan_named(Lexer *lexer, const char *first)
{
    start_token(lexer, first, (TokenKind)started_by[(uint8_t)*first]);
    lexer->cursor = scan_name(&lexer->token, first + 1);
    if (lexer->token.text.length == 0)
        scan_any(lexer, first);
}

static void scan_integer(Lexer *lexer, const char *first)
{
    start_token(lexer, first, TOKEN_INTEGER);
    lexer->cursor = scan_name(&lexer->token, first);
    if (!lexer->token.is_number) {
        scan_any(lexer, first);
    } else if (*lexer->cursor == ':') {
        lexer->token.kind = TOKEN_LABEL;
        lexer->cursor++;
    }
}

/* Of eight bytes, those before the first that sorts below '-', as blanks, commas and round brackets
 * do. The others become zeros. */
static inline uint64_t up_to_separator(uint64_t bytes)
{
    const uint64_t stops = bytes_below(bytes, '-');
    return bytes & (((stops & (0 - stops)) >> 7) - 1);
}

/* A known word is found without a look at its single characters. */
static void scan_word(Lexer *lexer, const char *first)
{
    const uint64_t head = up_to_separator(read_eight(first));
    const uint64_t tail = head >> 56 ? up_to_separator(read_eight(first + 8)) : 0;
    const Word *word = find_by_prefix(lexer->vocabulary, head, tail);
    if (word->length == 0 || tail >> 56 || first[word->length] == '$') {
        scan_any(lexer, first);
        return;
    }
    start_token(lexer, first, TOKEN_WORD);
    lexer->token.word = word;
    lexer->token.text = (Text){first, word->length};
    lexer->cursor = first + word->length;
}

RARE static void scan_after_blanks(Lexer *lexer, const char *first)
{
    scan_at(lexer, skip_blanks(lexer, first));
}

static void scan_next_line(Lexer *lexer, const char *first)
{
    if (first[1] == ' ' && first[2] == ' ') /* how most lines start */
        scan_at(lexer, first + 3);
    else
        scan_after_blanks(lexer, first);
}

/* clang-format off */
#define A scan_any
#define B scan_after_blanks
#define I scan_integer
#define S scan_named
#define M scan_mark
#define N scan_next_line
#define W scan_word
#define ANY_16 A, A, A, A, A, A, A, A, A, A, A, A, A, A, A, A
Scanner *const ehc_scanners[256] = {
    A, A, A, A, A, A, A, A, A, B, N, B, B, B, A, A, ANY_16,
/*     !  "  #  $  %  &  '  (  )  *  +  ,  -  .  /  0  1  2  3  4  5  6  7  8  9  :  ;  <  =  >  ? */
    B, S, A, S, A, S, A, A, M, M, M, A, M, A, A, A, I, I, I, I, I, I, I, I, I, I, M, B, M, M, M, A,
/*  @  A  B  C  D  E  F  G  H  I  J  K  L  M  N  O  P  Q  R  S  T  U  V  W  X  Y  Z  [  \  ]  ^  _ */
    ANY_16,                                         A, A, A, A, A, A, A, A, A, A, A, M, A, M, M, A,
/*  `  a  b  c  d  e  f  g  h  i  j  k  l  m  n  o  p  q  r  s  t  u  v  w  x  y  z  {  |  }  ~    */
    A, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, W, M, M, M, A, A,
    ANY_16, ANY_16, ANY_16, ANY_16, ANY_16, ANY_16, ANY_16, ANY_16};
/* clang-format on */

Lexer ehc_start_lexer(Context *context, Arena *arena, Text text)
{
    Word *no_word = NEW(arena, Word);
    memset(no_word->meanings, NOT_MEANT, sizeof no_word->meanings);
    Lexer lexer = {.context = context,
                   .begin = text.bytes,
                   .end = text.bytes + text.length,
                   .cursor = text.bytes,
                   .vocabulary = ehc_make_vocabulary(arena),
                   .no_word = no_word};
    next_token(&lexer);
    return lexer;
}

void ehc_skip_plain_attachments(Lexer *lexer)
{
    const char *comma = lexer->token.start;
    while (comma[0] == ',' && comma[1] == ' ' && comma[2] == '!') {
        Token name, node;
        const char *space = scan_name(&name, comma + strlen(", !"));
        if (name.text.length == 0 || text_is(name.text, "dbg") || space[0] != ' ' ||
            space[1] != '!')
            break;
        const char *after = scan_name(&node, space + strlen(" !"));
        if (!node.is_number)
            break;
        comma = after;
    }
    if (comma != lexer->token.start)
        scan_at(lexer, comma);
}

void ehc_skip_line(Lexer *lexer)
{
    lexer->cursor = end_of_line(lexer, lexer->cursor);
    next_token(lexer);
}

void ehc_skip_brackets(Lexer *lexer)
{
    const Location opening = token_location(lexer);
    size_t depth = 0;
    do {
        if (at(lexer, '(') || at(lexer, '[') || at(lexer, '{'))
            depth++;
        else if (depth == 0)
            return;
        else if (at(lexer, ')') || at(lexer, ']') || at(lexer, '}'))
            depth--;
        else if (at(lexer, TOKEN_END))
            ehc_fail(lexer->context, opening, "this bracket is never closed");
        next_token(lexer);
    } while (depth > 0);
}

void ehc_skip_value(Lexer *lexer)
{
    if (at(lexer, '('))
        ehc_skip_brackets(lexer);
    else
        next_token(lexer);
}

Text ehc_undo_escapes(Text raw, Arena *arena)
{
    char *plain = NEW_UNSET(arena, char, raw.length);
    size_t length = 0;
    for (const char *cursor = raw.bytes, *end = cursor + raw.length; cursor < end; cursor++) {
        if (*cursor != '\\') {
            const Text run = take_field(&(Text){cursor, (size_t)(end - cursor)}, '\\');
            memcpy(plain + length, run.bytes, run.length);
            length += run.length;
            cursor += run.length - 1;
        } else if (digit_value(cursor[1]) != NOT_A_DIGIT && digit_value(cursor[2]) != NOT_A_DIGIT) {
            plain[length++] = (char)(16 * digit_value(cursor[1]) + digit_value(cursor[2]));
            cursor += 2;
        } else {
            plain[length++] = '\\';
            cursor += cursor[1] == '\\';
        }
    }
    return (Text){plain, length};
}

void ehc_expected(const Lexer *lexer, const char *what)
{
    const char *start = lexer->token.start;
    const size_t length = (size_t)(MIN(lexer->cursor, end_of_line(lexer, start)) - start);
    const Text found = {start, MIN(length, (size_t)LONGEST_QUOTED_TOKEN)};
    const char *refusal =
        at(lexer, TOKEN_WORD) ? ehc_word_refusal(&lexer->context->scratch, found) : NULL;
    if (refusal)
        FAIL_HERE(lexer, "%s", refusal);
    if (at(lexer, TOKEN_END))
        FAIL_HERE(lexer, "expected %s, but the file ends here", what);
    if (at(lexer, TOKEN_WORD) && lexer->token.word->length == 0)
        FAIL_HERE(lexer, "'%.*s' is unknown or not supported; expected %s", TEXT_ARGUMENTS(found),
                  what);
    FAIL_HERE(lexer, "expected %s, found '%.*s'", what, TEXT_ARGUMENTS(found));
}

void ehc_expected_mark(const Lexer *lexer, int mark)
{
    const char quoted[] = {'\'', (char)mark, '\'', '\0'};
    ehc_expected(lexer, mark == TOKEN_STRING ? "a string" : quoted);
}
