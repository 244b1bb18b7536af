/* Cuts toy source into tokens. */
#ifndef EHC_TOY_LEXER_H
#define EHC_TOY_LEXER_H

#include "toy/front.h"

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_SYMBOL, /* a keyword or punctuation, known by its spelling */
    TOKEN_LITERAL,
} TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t offset;
    Text spelling;
    Name name;           /* of a TOKEN_NAME */
    Expression *literal; /* of a TOKEN_LITERAL */
} Token;

/* The last token is TOKEN_END. */
const Token *ehc_toy_tokenise(Front *front, Text source);

#endif
