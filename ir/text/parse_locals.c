/* The names of values and blocks, which may be used before they are defined. */
#include "ir/printer.h"
#include "ir/text/parse.h"
#include "support/phrase.h"

/* Keys index a table, so a larger number is taken only from a file that is long in proportion. */
enum { SMALLEST_NUMBER_LIMIT = 1 << 20 };

static bool is_stand_in(const Function *draft, ValueId value)
{
    return opcode_of(draft, value) == OP_ARGUMENT && value > draft->argument_count;
}

Name ehc_token_name(Parser *parser)
{
    return ehc_intern(&parser->module->names,
                      token_string(&parser->lexer, emptied(&parser->lexer.context->brief)));
}

/* Numbers have the even keys, and names the odd ones. */
static LocalKey key_of_number(uint64_t number)
{
    return (LocalKey)(2 * number);
}

static LocalKey key_of_name(Name name)
{
    return (LocalKey)(2 * name + 1);
}

static Name name_of(LocalKey key)
{
    return key % 2 ? (Name)(key / 2) : NO_NAME;
}

static uint32_t number_of(LocalKey key)
{
    return key / 2;
}

/* What a value or block is called in the module. Of a body that will be forgotten, only a debugger
 * would want to know. */
static Name lasting_name(const Parser *parser, LocalKey key)
{
    Module *module = parser->module;
    if (!parser->skips_bodies)
        return name_of(key);
    return module->flags[MODULE_WANTS_CODEVIEW]
               ? ehc_intern(&module->names, name_text(parser->local_names, name_of(key)))
               : NO_NAME;
}

RARE static const char *describe(const Parser *parser, LocalKey key)
{
    if (name_of(key) == NO_NAME)
        return ehc_phrase(parser->arena, "%%%u", number_of(key));
    return ehc_phrase(parser->arena, "%%%s", name_text(parser->local_names, name_of(key)).bytes);
}

static LocalKey key_of_text(Parser *parser, Text text)
{
    return key_of_name(
        ehc_intern(parser->local_names, unescaped(text, emptied(&parser->lexer.context->brief))));
}

/* Most names fit in a word with their length, and are found sooner as numbers than as text. */
static LocalKey key_of_short_text(Parser *parser, Text text)
{
    const uint64_t bytes = zero_extend(read_eight(text.bytes), 8 * (uint32_t)text.length);
    uint32_t *key = ehc_map_slot(&parser->short_names, bytes << 8 | text.length);
    if (*key == 0)
        *key = key_of_text(parser, text);
    return (LocalKey)*key;
}

RARE static LocalKey unusual_key(Parser *parser, const Lexer *lexer)
{
    const Token *name = &lexer->token;
    if (!name->is_number)
        return name->text.length < 8 ? key_of_short_text(parser, name->text)
                                     : key_of_text(parser, name->text);
    if (name->number > (size_t)(lexer->end - lexer->begin) / 8)
        FAIL_HERE(lexer, "this number is too large to name a value");
    return key_of_number(name->number);
}

static inline LocalKey key_at(Parser *parser, const Lexer *lexer)
{
    const Token *name = &lexer->token;
    return name->is_number && name->number <= SMALLEST_NUMBER_LIMIT ? key_of_number(name->number)
                                                                    : unusual_key(parser, lexer);
}

OFTEN LocalKey ehc_take_local_key(Parser *parser)
{
    const LocalKey key = key_at(parser, &parser->lexer);
    next_token(&parser->lexer);
    return key;
}

/* Spaced as usual, the `=` needs no lexer. */
OFTEN LocalKey ehc_take_result_key(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const LocalKey key = key_at(parser, lexer);
    if (!accept_text(lexer, " = ")) {
        next_token(lexer);
        expect(lexer, '=');
    }
    return key;
}

LocalKey ehc_next_local_key(Parser *parser)
{
    return key_of_number(parser->next_number);
}

RARE static void make_room_for(Parser *parser, LocalKey key)
{
    const uint32_t added = key + 1 + key / 8 - parser->locals.count;
    RESERVE(parser->arena, &parser->locals, added);
    memset(parser->locals.items + parser->locals.count, 0, added * sizeof(Local));
    parser->locals.count += added;
}

static inline Local *find_local(Parser *parser, LocalKey key)
{
    if (parser->locals.count <= key)
        make_room_for(parser, key);
    Local *local = &parser->locals.items[key];
    if (local->function != parser->draft.global)
        *local = (Local){.function = parser->draft.global};
    return local;
}

ValueId ehc_known_value(Parser *parser, const Lexer *lexer)
{
    const LocalKey key = key_at(parser, lexer);
    const Local *local = key < parser->locals.count ? find_local(parser, key) : NULL;
    return local && !local->is_block ? local->value : NO_VALUE;
}

static bool is_free(const Local *local)
{
    return !local->is_defined && local->value == NO_VALUE;
}

static void check_type(const Parser *parser, LocalKey key, TypeId actual, TypeId used,
                       Location location)
{
    if (actual != used)
        ehc_fail(parser->lexer.context, location, "%s has type %s, but is used as %s",
                 describe(parser, key), ehc_describe_type(parser->module, actual),
                 ehc_describe_type(parser->module, used));
}

RARE static ValueId use_unsettled(Parser *parser, LocalKey key, TypeId type, Location location)
{
    Local *local = find_local(parser, key);
    if (is_free(local)) {
        local->value = ehc_add_value(&parser->draft, OP_ARGUMENT, type, 0, 0);
        PUSH(parser->arena, &parser->forward_uses, (ForwardUse){key, local->value, location});
    }
    if (local->is_block)
        ehc_fail(parser->lexer.context, location, "%s is a block, not a value",
                 describe(parser, key));
    check_type(parser, key, type_of(&parser->draft, local->value), type, location);
    parser->is_unfinished = true;
    return local->value;
}

ValueId ehc_parse_value(Parser *parser, TypeId type)
{
    if (!at(&parser->lexer, TOKEN_LOCAL) || parser->constant_depth > 0)
        return ehc_parse_constant(parser, type);
    const Location location = token_location(&parser->lexer);
    const LocalKey key = ehc_take_local_key(parser);
    const Local *locals = parser->locals.items;
    const bool is_settled = key < parser->locals.count &&
                            locals[key].function == parser->draft.global &&
                            locals[key].settled_type == type && type != TYPE_VOID;
    return is_settled ? locals[key].value : use_unsettled(parser, key, type, location);
}

ValueId ehc_parse_typed_value(Parser *parser)
{
    return ehc_parse_value(parser, parse_type(parser));
}

static inline Local *find_block(Parser *parser, LocalKey key, Location location)
{
    Local *local = find_local(parser, key);
    if (is_free(local)) {
        local->is_block = true;
        local->block = (BlockMention)PUSH(parser->arena, &parser->mentioned_blocks, NO_BLOCK);
        PUSH(parser->arena, &parser->forward_uses, (ForwardUse){key, NO_VALUE, location});
    }
    if (!local->is_block)
        ehc_fail(parser->lexer.context, location, "%s is a value, not a block",
                 describe(parser, key));
    return local;
}

static LocalKey parse_block_key(Parser *parser)
{
    if (!at(&parser->lexer, TOKEN_LOCAL))
        ehc_expected(&parser->lexer, "the name of a block");
    return ehc_take_local_key(parser);
}

BlockMention ehc_parse_block_name(Parser *parser)
{
    const Location location = token_location(&parser->lexer);
    parser->is_unfinished = true;
    return find_block(parser, parse_block_key(parser), location)->block;
}

static inline void mark_defined(Parser *parser, Local *local, LocalKey key, Location location)
{
    if (local->is_defined)
        ehc_fail(parser->lexer.context, location, "%s is defined twice", describe(parser, key));
    local->is_defined = true;
    if (key % 2 == 0)
        parser->next_number = number_of(key) + 1;
}

RARE static void check_earlier_mention(Parser *parser, LocalKey key, ValueId value,
                                       Location location)
{
    Local *local = find_local(parser, key);
    mark_defined(parser, local, key, location);
    if (local->is_block)
        ehc_fail(parser->lexer.context, location, "%s is a value, but is used as a block",
                 describe(parser, key));
    check_type(parser, key, type_of(&parser->draft, value), type_of(&parser->draft, local->value),
               location);
}

OFTEN void ehc_define_value(Parser *parser, LocalKey key, ValueId value, Location location)
{
    if (parser->locals.count <= key)
        make_room_for(parser, key);
    Local *local = &parser->locals.items[key];
    if (local->function == parser->draft.global && !is_free(local))
        check_earlier_mention(parser, key, value, location);
    Value *defined = value_at(&parser->draft, value);
    const bool is_settled = defined->block != NO_BLOCK || value <= parser->draft.argument_count;
    *local = (Local){parser->draft.global, .value = value, is_settled ? defined->type : TYPE_VOID,
                     .is_defined = true};
    if (key % 2 == 0)
        parser->next_number = number_of(key) + 1;
    else if (defined->name == NO_NAME && defined->location == location)
        defined->name = lasting_name(parser, key);
}

void ehc_define_block(Parser *parser, LocalKey key, Location location)
{
    Local *local = find_block(parser, key, location);
    mark_defined(parser, local, key, location);
    parser->builder.block = parser->mentioned_blocks.items[local->block] =
        ehc_add_block(&parser->draft, lasting_name(parser, key));
    PUSH(parser->arena, &parser->ordered_keys, key);
}

/* A stand-in that has been replaced is linked to its replacement by `next`. A cast that vanished
 * names another value, perhaps a stand-in, so there may be a chain. */
static ValueId replacement_of(const Function *draft, ValueId value)
{
    while (is_stand_in(draft, value) && value_at(draft, value)->next != NO_VALUE)
        value = value_at(draft, value)->next;
    return value;
}

static void replace_stand_in(Parser *parser, const ForwardUse *use)
{
    const ValueId value = replacement_of(&parser->draft, parser->locals.items[use->key].value);
    if (value == use->stand_in || value == NO_VALUE)
        ehc_fail(parser->lexer.context, use->location, "%s is defined only in terms of itself",
                 describe(parser, use->key));
    value_at(&parser->draft, use->stand_in)->next = value;
}

static void finish_instruction(const Parser *parser, const Value *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        instruction->operands[i] = replacement_of(&parser->draft, instruction->operands[i]);
    BlockId *targets = targets_of(instruction);
    for (uint32_t i = 0; i < instruction->target_count; i++)
        targets[i] = parser->mentioned_blocks.items[targets[i]];
}

void ehc_resolve_forward_uses(Parser *parser)
{
    const Function *draft = &parser->draft;
    FOR_EACH (const ForwardUse, use, &parser->forward_uses) {
        if (!parser->locals.items[use->key].is_defined)
            ehc_fail(parser->lexer.context, use->location, "%s is never defined",
                     describe(parser, use->key));
        if (use->stand_in != NO_VALUE)
            replace_stand_in(parser, use);
    }
    FOR_EACH (const ValueSpan, span, &parser->unfinished)
        for (ValueId id = span->first; id < span->end; id++)
            if (value_at(draft, id)->block != NO_BLOCK)
                finish_instruction(parser, value_at(draft, id));
    FOR_EACH (const ForwardUse, use, &parser->forward_uses)
        if (use->stand_in != NO_VALUE)
            *value_at(draft, use->stand_in) =
                (Value){OP_UNDEF, .type = type_of(draft, use->stand_in)};
    parser->forward_uses.count = parser->unfinished.count = 0;
}

GlobalId ehc_parse_block_address(Parser *parser)
{
    Lexer *lexer = &parser->lexer;
    const Location location = token_location(lexer);
    expect_word(lexer, WORD_BLOCKADDRESS);
    expect(lexer, '(');
    const GlobalId function = ehc_parse_global_name(parser);
    expect(lexer, ',');
    const LocalKey block = parse_block_key(parser);
    expect(lexer, ')');

    uint32_t *label = ehc_map_slot(&parser->labels, pair_key((uint32_t)function, block));
    if (*label == NO_GLOBAL)
        *label = (uint32_t)ehc_add_label(parser->module, function, NO_BLOCK, location);
    return (GlobalId)*label;
}

void ehc_resolve_labels(Parser *parser)
{
    if (parser->labels.count == 0)
        return;
    FOR_EACH (const BlockKeys, body, &parser->block_keys) {
        const Function *function = global_body(parser->module, body->function);
        FOR_EACH_BLOCK (block, function) {
            const uint64_t key = pair_key((uint32_t)body->function, body->keys[block - 1]);
            const GlobalId label = (GlobalId)ehc_map_get(&parser->labels, key);
            block_at(function, block)->label = label;
            if (label != NO_GLOBAL)
                global_at(parser->module, label)->label.block = block;
            parser->labels_resolved += label != NO_GLOBAL;
        }
    }
    parser->block_keys.count = 0;
    if (parser->bodies_read < parser->skipped.count ||
        parser->labels_resolved == parser->labels.count)
        return;
    FOR_EACH (const Global, global, &parser->module->globals)
        if (global->kind == GLOBAL_LABEL && global->label.block == NO_BLOCK)
            ehc_fail(parser->lexer.context, global->location, "@%s has no such block",
                     global_name(parser->module, global->label.function));
}
