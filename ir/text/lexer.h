/* The lexer: one pass over the text, one token at a time, copying nothing. */
#ifndef EHC_IR_TEXT_LEXER_H
#define EHC_IR_TEXT_LEXER_H

#include "ir/text/words.h"

/* A punctuation mark is its own kind: ',' and so on. */
typedef enum {
    TOKEN_END,
    TOKEN_WORD = 128,
    TOKEN_LABEL,    /* name: */
    TOKEN_LOCAL,    /* %name */
    TOKEN_GLOBAL,   /* @name */
    TOKEN_COMDAT,   /* $name */
    TOKEN_METADATA, /* !name */
    TOKEN_HASH,     /* #name */
    TOKEN_STRING,
    TOKEN_INTEGER,
    TOKEN_FLOAT, /* in decimal or hexadecimal */
    TOKEN_ELLIPSIS
} TokenKind;

typedef struct {
    TokenKind kind;
    bool is_number; /* an integer, or a name that is one, of few enough digits for `number` */
    const char *start;
    Text text; /* without sigil, quotes or colon; escapes are not yet undone */
    uint64_t number;
    const Word *word; /* never null: any other token has a word that means nothing */
} Token;

/* Copying a lexer saves its place. */
typedef struct {
    Context *context;
    const char *begin, *end;
    const char *cursor; /* just after the current token */
    Vocabulary *vocabulary;
    const Word *no_word;
    Token token;
} Lexer;

/* The first token is then current. */
Lexer ehc_start_lexer(Context *context, Arena *arena, Text text);

/* By a token's first character: what makes it the current one. */
typedef void Scanner(Lexer *lexer, const char *first);
extern Scanner *const ehc_scanners[256];

static inline void scan_at(Lexer *lexer, const char *first)
{
    ehc_scanners[(uint8_t)*first](lexer, first);
}

static inline void next_token(Lexer *lexer)
{
    scan_at(lexer, lexer->cursor + (*lexer->cursor == ' '));
}

/* At a comma: moves past each `, !name !0` but for `!dbg`, without making tokens of it. */
void ehc_skip_plain_attachments(Lexer *lexer);

/* Moves to the first token on a later line. */
void ehc_skip_line(Lexer *lexer);

/* If a bracket of any kind opens here, moves past the one that closes it. */
void ehc_skip_brackets(Lexer *lexer);

/* Moves past one token, or past brackets if they open here. */
void ehc_skip_value(Lexer *lexer);

Text ehc_undo_escapes(Text raw, Arena *arena);

/* A token's text with its escapes undone, in `arena` if there are any. */
static inline Text unescaped(Text raw, Arena *arena)
{
    const bool is_plain =
        raw.length == 0 || raw.bytes[raw.length] != '"' || !memchr(raw.bytes, '\\', raw.length);
    return is_plain ? raw : ehc_undo_escapes(raw, arena);
}

static inline Text token_string(const Lexer *lexer, Arena *arena)
{
    return unescaped(lexer->token.text, arena);
}

/* Fails at the current token, saying what should have stood there. */
_Noreturn void ehc_expected(const Lexer *lexer, const char *what);
_Noreturn void ehc_expected_mark(const Lexer *lexer, int mark);

static inline Location token_location(const Lexer *lexer)
{
    return (Location)(lexer->token.start - lexer->begin + 1);
}

#define FAIL_HERE(lexer, ...) ehc_fail((lexer)->context, token_location(lexer), __VA_ARGS__)

static inline bool at(const Lexer *lexer, int kind)
{
    return (int)lexer->token.kind == kind;
}

static inline bool accept(Lexer *lexer, int kind)
{
    const bool found = at(lexer, kind);
    if (found)
        next_token(lexer);
    return found;
}

/* A shortcut past the lexer: if just this text follows the current token, moves past both. */
static inline bool accept_text(Lexer *lexer, const char *text)
{
    const bool found = memcmp(lexer->cursor, text, strlen(text)) == 0;
    if (found)
        scan_at(lexer, lexer->cursor + strlen(text));
    return found;
}

static inline void expect(Lexer *lexer, int mark)
{
    if (!accept(lexer, mark))
        ehc_expected_mark(lexer, mark);
}

static inline uint8_t meaning_of(const Lexer *lexer, Meaning meaning)
{
    return lexer->token.word->meanings[meaning];
}

static inline bool means(const Lexer *lexer, Meaning meaning)
{
    return meaning_of(lexer, meaning) != NOT_MEANT;
}

static inline uint8_t expect_meaning(Lexer *lexer, Meaning meaning, const char *what)
{
    const uint8_t value = meaning_of(lexer, meaning);
    if (value == NOT_MEANT)
        ehc_expected(lexer, what);
    next_token(lexer);
    return value;
}

static inline bool at_word(const Lexer *lexer, Keyword keyword)
{
    return meaning_of(lexer, MEANS_KEYWORD) == keyword;
}

static inline bool accept_word(Lexer *lexer, Keyword keyword)
{
    return at_word(lexer, keyword) && accept(lexer, TOKEN_WORD);
}

static inline void expect_word(Lexer *lexer, Keyword keyword)
{
    if (!accept_word(lexer, keyword))
        ehc_expected(lexer, ehc_keyword_spellings[keyword]);
}

static inline uint64_t expect_number(Lexer *lexer)
{
    const uint64_t number = lexer->token.number;
    if (!at(lexer, TOKEN_INTEGER) || !lexer->token.is_number)
        ehc_expected(lexer, "a number");
    next_token(lexer);
    return number;
}

/* Letters, digits and "$-._". */
extern const bool ehc_is_name_character[256];

/* refusals.c: the messages with which constructs of LLVM's are refused. The first two are null if
 * ehc has nothing against the word or the name. */
#define NO_ASSEMBLER "ehc has no assembler; move the assembly to a file of its own"

const char *ehc_word_refusal(Arena *arena, Text word);
const char *ehc_intrinsic_refusal(Arena *arena, Text name);
const char *ehc_assembly_refusal(Arena *arena, Text code);
const char *ehc_bundle_refusal(Arena *arena, Text name);
const char *ehc_unknown_attribute_refusal(Arena *arena, Text word);

#endif
