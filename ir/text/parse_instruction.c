/* Reading blocks and their instructions. */
#include "ir/assembly.h"
#include "ir/printer.h"
#include "ir/text/parse.h"

BlockId ehc_parse_label(Parser *parser)
{
    expect_word(&parser->lexer, WORD_LABEL);
    return ehc_parse_block_name(parser);
}

ValueId ehc_emit_pushed(Parser *parser, Opcode opcode, TypeId type)
{
    const ValueId id =
        ehc_emit(&parser->builder, opcode, type, parser->operands.items, parser->operands.count,
                 parser->targets.items, parser->targets.count);
    parser->operands.count = parser->targets.count = 0;
    return id;
}

static ValueId parse_unary(Parser *parser, Opcode opcode)
{
    ehc_skip_promises(&parser->lexer);
    const ValueId value = ehc_parse_typed_value(parser);
    return ehc_emit_unary(&parser->builder, opcode, type_of(&parser->draft, value), value);
}

static ValueId parse_phi(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    ehc_skip_promises(lexer);
    const TypeId type = parse_type(parser);
    for (bool more = at(lexer, '['); more; more = ehc_accept_comma(parser)) {
        expect(lexer, '[');
        push_operand(parser, ehc_parse_value(parser, type));
        expect(lexer, ',');
        push_target(parser, ehc_parse_block_name(parser));
        expect(lexer, ']');
    }
    return ehc_emit_pushed(parser, OP_PHI, type);
}

static uint32_t parse_field(Parser *parser, ValueId aggregate)
{
    const TypeId type = type_of(&parser->draft, aggregate);
    const Location location = token_location(&parser->lexer);
    const uint64_t field = expect_number(&parser->lexer);
    if (field >= type_at(parser->module, type)->count || is_vector_type(parser->module, type))
        ehc_fail(parser->lexer.context, location, "%s has no such member",
                 ehc_describe_type(parser->module, type));
    return (uint32_t)field;
}

/* A path of several indices becomes one instruction for each. */
static ValueId parse_extract(Parser *parser)
{
    ValueId value = ehc_parse_typed_value(parser);
    expect(&parser->lexer, ',');
    do
        value = ehc_emit_extract(&parser->builder, value, parse_field(parser, value));
    while (ehc_accept_comma(parser));
    return value;
}

static ValueId insert_along_path(Parser *parser, ValueId aggregate, ValueId value)
{
    const uint32_t field = parse_field(parser, aggregate);
    if (ehc_accept_comma(parser))
        value =
            insert_along_path(parser, ehc_emit_extract(&parser->builder, aggregate, field), value);
    return ehc_emit_insert(&parser->builder, aggregate, field, value);
}

static ValueId parse_insert(Parser *parser)
{
    const ValueId aggregate = ehc_parse_typed_value(parser);
    expect(&parser->lexer, ',');
    const ValueId value = ehc_parse_typed_value(parser);
    expect(&parser->lexer, ',');
    return insert_along_path(parser, aggregate, value);
}

/* A pointer into the thread's own segment is a distance from the start of that block. */
ValueId ehc_parse_accessed_pointer(Parser *parser)
{
    const Builder *builder = &parser->builder;
    const TypeId type = parse_type(parser);
    const bool is_in_segment = parser->is_in_segment;
    const ValueId pointer = ehc_parse_value(parser, type);
    if (!is_in_segment)
        return pointer;
    const ValueId distance =
        ehc_emit_unary(builder, OP_PTRTOINT, word_type(parser->module), pointer);
    const ValueId block = ehc_emit_assembly(builder, INTRINSIC_THREAD_BLOCK, NULL);
    return ehc_emit_unary(builder, OP_INTTOPTR, TYPE_POINTER,
                          ehc_emit_binary(builder, OP_ADD, block, distance));
}

/* Most lines are loads, stores and allocas, and half their tokens are `, ptr` and `, align 8`.
 * These two take them from the text as clang spaces it, without the lexer. */
static bool accept_usual_alignment(Lexer *lexer, uint32_t *alignment)
{
    const char *digit = lexer->cursor + strlen(" align ");
    if (!at(lexer, ',') || memcmp(lexer->cursor, " align ", strlen(" align ")) != 0 ||
        (digit[1] != '\n' && digit[1] != ',' && digit[1] != ' ') ||
        (*digit != '8' && *digit != '4' && *digit != '1'))
        return false;
    *alignment = digit_value(*digit);
    lexer->cursor = digit + 1;
    next_token(lexer);
    return true;
}

static ValueId parse_pointer_after_comma(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const bool is_usual = at(lexer, ',') && memcmp(lexer->cursor, " ptr %", strlen(" ptr %")) == 0;
    if (is_usual)
        scan_at(lexer, lexer->cursor + strlen(" ptr "));
    else
        expect(lexer, ',');
    return is_usual ? ehc_parse_value(parser, TYPE_POINTER) : ehc_parse_accessed_pointer(parser);
}

static ValueId parse_alloca(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const bool is_inalloca =
        meaning_of(lexer, MEANS_PASSING) == PASS_INALLOCA && accept(lexer, TOKEN_WORD);
    const TypeId type = ehc_parse_sized_type(parser);
    uint32_t alignment = type_at(parser->module, type)->alignment;
    ValueId count = NO_VALUE;
    while (!accept_usual_alignment(lexer, &alignment) && ehc_accept_comma(parser)) {
        if (at_word(lexer, WORD_ALIGN) || count != NO_VALUE)
            alignment = ehc_parse_alignment(parser);
        else
            count = ehc_parse_typed_value(parser);
    }
    const ValueId id = ehc_emit_alloca(&parser->builder, type, count ? count : parser->one);
    Value *alloca = value_at(&parser->draft, id);
    alloca->alignment_log2 = (uint8_t)lowest_bit(alignment);
    alloca->flags = is_inalloca ? FLAG_INALLOCA : 0;
    return id;
}

static ValueId parse_access(Parser *parser, Opcode opcode)
{
    Lexer *lexer = &parser->lexer;
    const bool is_atomic = accept_word(lexer, WORD_ATOMIC);
    const bool is_volatile = accept_word(lexer, WORD_VOLATILE);
    const TypeId type = parse_type(parser);
    const ValueId stored = opcode == OP_STORE ? ehc_parse_value(parser, type) : NO_VALUE;
    const ValueId pointer = parse_pointer_after_comma(parser);
    const ValueId id = opcode == OP_STORE ? ehc_emit_store(&parser->builder, stored, pointer)
                                          : ehc_emit_load(&parser->builder, type, pointer);
    Value *access = value_at(&parser->draft, id);
    access->flags = is_volatile ? FLAG_VOLATILE : 0;
    if (is_atomic)
        access->variant = (uint8_t)ehc_parse_ordering(lexer);
    uint32_t alignment = alignment_of(access);
    if (!accept_usual_alignment(lexer, &alignment) && ehc_accept_comma(parser))
        alignment = ehc_parse_alignment(parser);
    access->alignment_log2 = (uint8_t)lowest_bit(alignment);
    return id;
}

/* Under tailcc, a `tail call` is guaranteed too if its result is returned at once. */
static void guarantee_tail_call(Parser *parser, ValueId ret)
{
    const Function *draft = &parser->draft;
    const Value *exit = value_at(draft, ret);
    if (exit->previous != NO_VALUE && exit->previous == parser->last_tail_call &&
        signature_of(draft)->convention == CONVENTION_TAIL &&
        (exit->operand_count ? exit->operands[0] == exit->previous
                             : type_of(draft, exit->previous) == TYPE_VOID))
        value_at(draft, exit->previous)->flags |= FLAG_MUST_TAIL;
}

static ValueId parse_return(Parser *parser)
{
    const TypeId type = parse_type(parser);
    if (type != TYPE_VOID)
        push_operand(parser, ehc_parse_value(parser, type));
    const ValueId ret = ehc_emit_pushed(parser, OP_RET, TYPE_VOID);
    guarantee_tail_call(parser, ret);
    parser->last_tail_call = NO_VALUE;
    return ret;
}

static ValueId parse_branch(Parser *parser)
{
    if (at_word(&parser->lexer, WORD_LABEL))
        return ehc_emit_jump(&parser->builder, ehc_parse_label(parser));
    push_operand(parser, ehc_parse_typed_value(parser));
    for (int i = 0; i < 2; i++) {
        expect(&parser->lexer, ',');
        push_target(parser, ehc_parse_label(parser));
    }
    return ehc_emit_pushed(parser, OP_BRANCH, TYPE_VOID);
}

static ValueId parse_switch(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    bool is_default = true;
    do {
        push_operand(parser, ehc_parse_typed_value(parser));
        expect(lexer, ',');
        push_target(parser, ehc_parse_label(parser));
        if (is_default)
            expect(lexer, '[');
        is_default = false;
    } while (!accept(lexer, ']'));
    return ehc_emit_pushed(parser, OP_SWITCH, TYPE_VOID);
}

void ehc_push_label_list(Parser *parser)
{
    expect(&parser->lexer, '[');
    for (bool is_first = true; !accept(&parser->lexer, ']'); is_first = false) {
        if (!is_first)
            expect(&parser->lexer, ',');
        push_target(parser, ehc_parse_label(parser));
    }
}

/* Returns the result, which need not be a new instruction; NO_VALUE if all was dropped. */
static ValueId parse_operation(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const bool must_tail = accept_word(lexer, WORD_MUSTTAIL);
    parser->may_tail = !must_tail && accept_word(lexer, WORD_TAIL);
    const bool is_call = must_tail || parser->may_tail || accept_word(lexer, WORD_NOTAIL);
    const uint8_t meant = meaning_of(lexer, MEANS_OPCODE);
    if (meant == NOT_MEANT || opcode_has((Opcode)meant, IS_CONSTANT) ||
        (is_call && meant != OP_CALL))
        ehc_expected(lexer, is_call ? "call" : "an instruction");
    next_token(lexer);

    const Opcode opcode = (Opcode)meant;
    switch (opcode) {
    case OP_LOAD:
    case OP_STORE:
        return parse_access(parser, opcode);
    case OP_CALL:
    case OP_INVOKE:
        return ehc_parse_call(parser, opcode, must_tail ? FLAG_MUST_TAIL : 0);
    case OP_ALLOCA:
        return parse_alloca(parser);
    case OP_ATOMICRMW:
        return ehc_parse_atomic_update(parser);
    case OP_CMPXCHG:
        return ehc_parse_compare_exchange(parser);
    case OP_FENCE:
        return ehc_parse_fence(parser);
    case OP_PHI:
        return parse_phi(parser);
    case OP_FNEG:
    case OP_FREEZE:
        return parse_unary(parser, opcode);
    case OP_EXTRACTVALUE:
        return parse_extract(parser);
    case OP_INSERTVALUE:
        return parse_insert(parser);
    case OP_RET:
        return parse_return(parser);
    case OP_JUMP:
    case OP_BRANCH:
        return parse_branch(parser);
    case OP_SWITCH:
        return parse_switch(parser);
    case OP_INDIRECTBR:
        push_operand(parser, ehc_parse_typed_value(parser));
        expect(lexer, ',');
        ehc_push_label_list(parser);
        return ehc_emit_pushed(parser, opcode, TYPE_VOID);
    case OP_UNREACHABLE:
        return ehc_emit_pushed(parser, opcode, TYPE_VOID);
    default:
        return ehc_is_expression(opcode) ? ehc_parse_expression(parser, opcode, false)
                                         : ehc_parse_eh_instruction(parser, opcode);
    }
}

static void parse_instruction(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const Location location = parser->builder.location = token_location(lexer);
    const bool is_named = at(lexer, TOKEN_LOCAL);
    const LocalKey key = is_named ? ehc_take_result_key(parser) : ehc_next_local_key(parser);
    const ValueId first = (ValueId)parser->draft.values.count;
    parser->is_unfinished = false;
    const ValueId result = parse_operation(parser);
    if (parser->is_unfinished)
        PUSH(parser->arena, &parser->unfinished,
             (ValueSpan){first, (ValueId)parser->draft.values.count});
    if (result != NO_VALUE && type_of(&parser->draft, result) != TYPE_VOID)
        ehc_define_value(parser, key, result, location);
    else if (is_named)
        ehc_fail(lexer->context, location, "this instruction has no value to name");
    if (at(lexer, ',') && ehc_accept_comma(parser))
        ehc_expected(lexer, "metadata");
}

static bool block_is_ended(const Parser *parser)
{
    const Value *last = terminator_of(&parser->draft, parser->builder.block);
    return opcode_has((Opcode)last->opcode, IS_TERMINATOR);
}

void ehc_parse_blocks(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    expect(lexer, '{');
    parser->one = ehc_integer(&parser->draft, TYPE_I32, 1);
    parser->last_tail_call = NO_VALUE;
    do {
        const Location location = token_location(lexer);
        ehc_define_block(parser,
                         at(lexer, TOKEN_LABEL) ? ehc_take_local_key(parser)
                                                : ehc_next_local_key(parser),
                         location);
        do {
            if (at(lexer, TOKEN_LABEL) || at(lexer, '}'))
                FAIL_HERE(lexer, "the block before this has no terminator, such as br or ret");
            if (at(lexer, TOKEN_HASH) && text_starts_with(lexer->token.text, "dbg_"))
                ehc_parse_debug_record(parser);
            else
                parse_instruction(parser);
        } while (!block_is_ended(parser));
    } while (!at(lexer, '}'));
    parser->builder.location = NO_LOCATION;
    ehc_resolve_forward_uses(parser);
    ehc_check_dispatches(parser);
}
