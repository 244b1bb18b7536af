/* Reading calls and invokes. Their attributes and argument types become one interned signature. */
#include "ir/text/parse.h"

/* What is known of a call before its instruction is made. */
typedef struct {
    Opcode opcode;
    bool may_forward; /* a musttail call may hand on its caller's variadic arguments, as `...` */
    Signature signature;
    InlineAssembly assembly; /* if that is the callee */
} CallHead;

bool ehc_is_annotation(Text name)
{
    return name.length > 0 && name.bytes[0] == 'l' &&
           (text_starts_with(name, "llvm.dbg.") || text_is(name, "llvm.codeview.annotation") ||
            text_is(name, "llvm.experimental.noalias.scope.decl"));
}

/* Pushes the arguments, and their parameters over the `fixed_count` that a function type gave. */
static void parse_arguments(Parser *parser, CallHead *head, uint32_t first)
{
    Signature *signature = &head->signature;
    Lexer *lexer = &parser->lexer;
    expect(lexer, '(');
    while (!accept(lexer, ')')) {
        if (signature->count > 0)
            expect(lexer, ',');
        if (head->may_forward && signature->is_variadic && accept(lexer, TOKEN_ELLIPSIS)) {
            expect(lexer, ')');
            break;
        }
        const Location location = token_location(lexer);
        Parameter parameter = {.type = parse_type(parser)};
        ehc_parse_parameter_attributes(parser, &parameter);
        push_operand(parser, ehc_parse_value(parser, parameter.type));
        if (signature->count >= signature->fixed_count)
            PUSH(parser->arena, &parser->parameters, parameter);
        else if (parser->parameters.items[first + signature->count].type != parameter.type)
            ehc_fail(lexer->context, location, "this argument does not match the function type");
        parser->parameters.items[first + signature->count++] = parameter;
    }
}

/* Returns the pad of the "funclet" bundle. Those of llvm.assume are hints, and are skipped. */
static ValueId parse_bundles(Parser *parser, bool are_hints)
{
    Lexer *lexer = &parser->lexer;
    ValueId funclet = NO_VALUE;
    expect(lexer, '[');
    do {
        const Text name = lexer->token.text;
        const bool is_funclet = at(lexer, TOKEN_STRING) && text_is(name, "funclet");
        if (at(lexer, TOKEN_STRING) && !is_funclet && !are_hints)
            FAIL_HERE(lexer, "%s", ehc_bundle_refusal(parser->arena, name));
        expect(lexer, TOKEN_STRING);
        if (is_funclet) {
            expect(lexer, '(');
            funclet = ehc_parse_typed_value(parser);
            expect(lexer, ')');
        } else {
            ehc_skip_brackets(lexer);
        }
    } while (accept(lexer, ','));
    expect(lexer, ']');
    return funclet;
}

/* An unknown intrinsic is refused at once, since its arguments may be unreadable. */
static ValueId parse_callee(Parser *parser)
{
    const Lexer *lexer = &parser->lexer;
    const bool is_intrinsic =
        at(lexer, TOKEN_GLOBAL) && text_starts_with(lexer->token.text, "llvm.");
    const Location here = token_location(lexer);
    const ValueId callee = ehc_parse_value(parser, TYPE_POINTER);
    const GlobalId id = is_intrinsic ? ehc_global_of(&parser->draft, callee) : NO_GLOBAL;
    if (id != NO_GLOBAL && global_at(parser->module, id)->location == here) /* its first mention */
        ehc_identify_intrinsic(parser, id);
    return callee;
}

/* Reads from the result type to the end of the arguments. Pushes the call's operands. */
static SignatureId parse_callee_and_arguments(Parser *parser, CallHead *head)
{
    Signature *signature = &head->signature;
    const uint32_t first = parser->parameters.count;
    RESERVE(parser->arena, &parser->parameters, 1);
    Signature written = {0};
    bool has_function_type = false;
    signature->result.type = at_plain_type(&parser->lexer)
                                 ? parse_type(parser)
                                 : ehc_parse_type_or_function(parser, &written, &has_function_type);
    if (has_function_type) {
        signature->fixed_count = written.fixed_count;
        signature->is_variadic = written.is_variadic;
    }
    if (at_word(&parser->lexer, WORD_ASM))
        head->assembly = ehc_parse_assembly(parser, head->opcode);
    push_operand(parser, head->assembly.code.bytes ? NO_VALUE : parse_callee(parser));
    push_operand(parser, NO_VALUE); /* the funclet, which comes later in the text */
    parse_arguments(parser, head, first);
    if (!has_function_type)
        signature->fixed_count = signature->count;
    if (signature->count < signature->fixed_count ||
        (signature->count > signature->fixed_count && !signature->is_variadic))
        FAIL_INSTRUCTION(parser, "this call has %u arguments, but its function type has %u",
                         signature->count, signature->fixed_count);
    signature->parameters = parser->parameters.items + first;
    parser->parameters.count = first;
    return ehc_intern_signature(parser->module, signature);
}

static bool at_annotation(const Lexer *lexer)
{
    if (!at_word(lexer, WORD_VOID) || memcmp(lexer->cursor, " @llvm.", strlen(" @llvm.")) != 0)
        return false;
    Lexer ahead = *lexer;
    next_token(&ahead);
    return ehc_is_annotation(ahead.token.text);
}

/* Its attributes and its bundle say nothing that ehc does not know. */
static ValueId finish_assembly(Parser *parser, InlineAssembly assembly, SignatureId signature)
{
    const ValueId result = ehc_finish_assembly(parser, assembly, signature);
    while (ehc_accept_attributes(parser, NO_GLOBAL, NO_VALUE))
        parser->attribute_uses.count--;
    if (at(&parser->lexer, '['))
        parse_bundles(parser, false);
    return result;
}

static void parse_bundles_and_targets(Parser *parser, ValueId id)
{
    Lexer *lexer = &parser->lexer;
    const Value call = *value_at(&parser->draft, id);
    if (at(lexer, '[')) {
        const GlobalId callee = ehc_global_of(&parser->draft, call.operands[CALL_CALLEE]);
        const bool are_hints = strcmp(global_name(parser->module, callee), "llvm.assume") == 0;
        call.operands[CALL_FUNCLET] = parse_bundles(parser, are_hints);
    }
    if (call.opcode == OP_INVOKE) {
        expect_word(lexer, WORD_TO);
        targets_of(&call)[0] = ehc_parse_label(parser);
        expect_word(lexer, WORD_UNWIND);
        targets_of(&call)[1] = ehc_parse_label(parser);
    }
}

ValueId ehc_parse_call(Parser *parser, Opcode opcode, uint8_t flags)
{
    Lexer *lexer = &parser->lexer;
    Function *draft = &parser->draft;
    ehc_skip_promises(lexer);
    CallHead head = {.opcode = opcode,
                     .may_forward = flags & FLAG_MUST_TAIL,
                     .signature.convention = ehc_parse_convention(parser)};
    ehc_parse_parameter_attributes(parser, &head.signature.result);
    if (opcode == OP_CALL && at_annotation(lexer)) {
        ehc_parse_debug_record(parser);
        return NO_VALUE;
    }
    const SignatureId signature = parse_callee_and_arguments(parser, &head);
    if (head.assembly.code.bytes)
        return finish_assembly(parser, head.assembly, signature);
    const ValueId id =
        ehc_emit(&parser->builder, opcode, head.signature.result.type, parser->operands.items,
                 parser->operands.count, NULL, opcode == OP_INVOKE ? 2 : 0);
    parser->operands.count = 0;
    while (ehc_accept_attributes(parser, draft->global, id))
        continue;
    value_at(draft, id)->signature = signature;
    value_at(draft, id)->flags = flags;
    value_at(draft, id)->variant = parser->may_tail ? CALL_MAY_TAIL : 0;
    if (parser->may_tail && head.signature.convention == CONVENTION_TAIL)
        parser->last_tail_call = id;
    parse_bundles_and_targets(parser, id);
    return id;
}
