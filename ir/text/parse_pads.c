/* Reading the instructions of the three exception forms. Two forms share some words, and are told
 * apart by `within` and `from`:
 *
 *   funclets    %c = cleanuppad within none []      cleanupret from %c unwind to caller
 *   end pads    %c = cleanuppad []                  cleanupret %c unwind to caller */
#include "ir/text/parse.h"

static void note_form(Parser *parser, EhForm form)
{
    static const char *const names[] = {
        [EH_FUNCLETS] = "funclet", [EH_END_PADS] = "end-pad", [EH_LANDING_PADS] = "landing-pad"};
    Function *draft = &parser->draft;
    if (parser->form_known_in == draft->global && draft->form != form)
        FAIL_INSTRUCTION(
            parser, "this is in %s form, but the function began in %s form; it must keep to one",
            names[form], names[draft->form]);
    parser->form_known_in = draft->global;
    draft->form = form;
}

static void push_unwind_target(Parser *parser)
{
    expect_word(&parser->lexer, WORD_UNWIND);
    if (accept_word(&parser->lexer, WORD_TO))
        expect_word(&parser->lexer, WORD_CALLER);
    else
        push_target(parser, ehc_parse_label(parser));
}

static void push_next_block(Parser *parser)
{
    expect_word(&parser->lexer, WORD_TO);
    push_target(parser, ehc_parse_label(parser));
}

static void push_token(Parser *parser)
{
    push_operand(parser, ehc_parse_value(parser, TYPE_TOKEN));
}

static void push_pad_arguments(Parser *parser)
{
    expect(&parser->lexer, '[');
    for (bool is_first = true; !accept(&parser->lexer, ']'); is_first = false) {
        if (!is_first)
            expect(&parser->lexer, ',');
        push_operand(parser, ehc_parse_typed_value(parser));
    }
}

static ValueId parse_catchswitch(Parser *parser)
{
    note_form(parser, EH_FUNCLETS);
    expect_word(&parser->lexer, WORD_WITHIN);
    push_token(parser);
    ehc_push_label_list(parser);
    const uint32_t handler_count = parser->targets.count;
    push_unwind_target(parser);
    const ValueId id = ehc_emit_pushed(parser, OP_CATCHSWITCH, TYPE_TOKEN);
    PUSH(parser->arena, &parser->dispatches, (Dispatch){id, handler_count});
    return id;
}

static ValueId parse_funclet_pad(Parser *parser, bool is_catch)
{
    const bool names_parent = accept_word(&parser->lexer, WORD_WITHIN);
    note_form(parser, names_parent ? EH_FUNCLETS : EH_END_PADS);
    push_operand(parser, names_parent ? ehc_parse_value(parser, TYPE_TOKEN) : NO_VALUE);
    push_pad_arguments(parser);
    if (!is_catch || names_parent)
        return ehc_emit_pushed(parser, is_catch ? OP_CATCHPAD : OP_CLEANUPPAD, TYPE_TOKEN);
    push_next_block(parser);
    expect_word(&parser->lexer, WORD_UNWIND);
    push_target(parser, ehc_parse_label(parser));
    return ehc_emit_pushed(parser, OP_CATCHTEST, TYPE_TOKEN);
}

static ValueId parse_funclet_return(Parser *parser, Opcode opcode)
{
    note_form(parser, accept_word(&parser->lexer, WORD_FROM) ? EH_FUNCLETS : EH_END_PADS);
    push_token(parser);
    if (opcode == OP_CATCHRET)
        push_next_block(parser);
    else
        push_unwind_target(parser);
    return ehc_emit_pushed(parser, opcode, TYPE_VOID);
}

static ValueId parse_end_pad(Parser *parser, Opcode opcode)
{
    note_form(parser, EH_END_PADS);
    if (opcode == OP_CLEANUPENDPAD)
        push_token(parser);
    if (opcode == OP_TERMINATEPAD) {
        push_operand(parser, NO_VALUE);
        push_pad_arguments(parser);
    }
    push_unwind_target(parser);
    return ehc_emit_pushed(parser, opcode, TYPE_VOID);
}

static ValueId parse_landingpad(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    note_form(parser, EH_LANDING_PADS);
    const TypeId type = parse_type(parser);
    const bool is_cleanup = accept_word(lexer, WORD_CLEANUP);
    while (at_word(lexer, WORD_CATCH) || at_word(lexer, WORD_FILTER)) {
        const bool is_catch = at_word(lexer, WORD_CATCH);
        next_token(lexer);
        const Location location = token_location(lexer);
        const TypeId clause = parse_type(parser);
        if (is_catch ? clause != TYPE_POINTER
                     : type_at(parser->module, clause)->shape != SHAPE_ARRAY)
            ehc_fail(lexer->context, location,
                     "a catch clause takes a pointer, and a filter an array");
        push_operand(parser, ehc_parse_constant(parser, clause));
    }
    const ValueId id = ehc_emit_pushed(parser, OP_LANDINGPAD, type);
    value_at(&parser->draft, id)->flags = is_cleanup ? FLAG_CLEANUP : 0;
    return id;
}

ValueId ehc_parse_eh_instruction(Parser *parser, Opcode opcode)
{
    switch (opcode) {
    case OP_CATCHSWITCH:
        return parse_catchswitch(parser);
    case OP_CATCHPAD:
    case OP_CATCHTEST:
    case OP_CLEANUPPAD:
        return parse_funclet_pad(parser, opcode != OP_CLEANUPPAD);
    case OP_CATCHRET:
    case OP_CLEANUPRET:
        return parse_funclet_return(parser, opcode);
    case OP_LANDINGPAD:
        return parse_landingpad(parser);
    case OP_RESUME:
        if (parser->form_known_in != parser->draft.global) /* a pad may yet show another form */
            parser->draft.form = EH_LANDING_PADS;
        push_operand(parser, ehc_parse_typed_value(parser));
        return ehc_emit_pushed(parser, opcode, TYPE_VOID);
    default:
        return parse_end_pad(parser, opcode);
    }
}

/* In the IR, only its pad tells a catchswitch's last handler from an unwind label. */
void ehc_check_dispatches(Parser *parser)
{
    FOR_EACH (const Dispatch, dispatch, &parser->dispatches) {
        const Value *value = value_at(&parser->draft, dispatch->catchswitch);
        const bool has_unwind_label = value->target_count > dispatch->handler_count;
        if ((ehc_unwind_target(&parser->draft, value) != NO_BLOCK) != has_unwind_label)
            FAIL_AT(&parser->draft, dispatch->catchswitch, "%s",
                    has_unwind_label ? "nothing can unwind to a catchpad"
                                     : "each handler of a catchswitch must be a catchpad");
    }
    parser->dispatches.count = 0;
}
