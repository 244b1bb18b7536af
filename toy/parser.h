/* The state of the recursive-descent parser, and what its files share. */
#ifndef EHC_TOY_PARSER_H
#define EHC_TOY_PARSER_H

#include "toy/lexer.h"

typedef struct {
    Front *front;
    const Token *token; /* the next one */
    Map structs;        /* name -> the type's index */
    uint32_t statement_depth, expression_depth;
} Parser;

static inline bool token_is(const Token *token, const char *symbol)
{
    return token->kind == TOKEN_SYMBOL && text_is(token->spelling, symbol);
}

static inline bool is_at(const Parser *parser, const char *symbol)
{
    return token_is(parser->token, symbol);
}

static inline bool accept(Parser *parser, const char *symbol)
{
    const bool is_there = is_at(parser, symbol);
    parser->token += is_there;
    return is_there;
}

_Noreturn void ehc_toy_expected(Parser *parser, const char *what);
void ehc_toy_expect(Parser *parser, const char *symbol);
const char *ehc_toy_parse_name(Parser *parser);

/* The type that the next token names, or null. */
Type *ehc_toy_peek_type(const Parser *parser);
Type *ehc_toy_parse_type_name(Parser *parser);

/* What follows a type's name in a declaration, such as `*p[3]` or `&r`. */
Variable *ehc_toy_parse_declarator(Parser *parser, Type *type, VariableKind kind);
void ehc_toy_parse_initialiser(Parser *parser, Variable *variable);

Expression *ehc_toy_parse_expression(Parser *parser);
ExpressionList ehc_toy_parse_list(Parser *parser, const char *opening, const char *closing);

/* Takes an operator such as `+=`, if one is next. */
bool ehc_toy_accept_update(Parser *parser, Operator *operation);

Statement *ehc_toy_parse_block(Parser *parser);

#endif
