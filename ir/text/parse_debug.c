/* Reading debug information: the few fields of it that CodeView and the listings use.
 *
 *   call void @f(), !dbg !7                                      the position of the call
 *   !7 = !DILocation(line: 3, column: 5, scope: !4)
 *   !4 = distinct !DISubprogram(name: "g", file: !1, ...)
 *   !1 = !DIFile(filename: "a.cpp", checksumkind: CSK_MD5, ...)
 *
 * A node is named by the Location of its text, and read when something needs it. It cannot change
 * what a program does, so whatever is missing or malformed is left out, and is no error. */
#include "ir/debug.h"
#include "ir/text/parse.h"
#include "support/phrase.h"

enum { LONGEST_CHAIN = 256 }; /* of nodes, which might lead round in a circle */

/* clang-format off */
#define FIELDS(X) \
    X(ARG, "arg") X(BASE_TYPE, "baseType") X(CHECKSUM, "checksum") X(CHECKSUM_KIND, "checksumkind") \
    X(COLUMN, "column") X(DIRECTORY, "directory") X(ENCODING, "encoding") X(FILE, "file") \
    X(FILENAME, "filename") X(INLINED_AT, "inlinedAt") X(LINE, "line") X(NAME, "name") \
    X(SCOPE, "scope") X(SCOPE_LINE, "scopeLine") X(SIZE, "size") X(TAG, "tag") X(TYPE, "type") \
    X(TYPES, "types")
#define AS_FIELD(id, label) FIELD_##id,
#define AS_LABEL(id, label) {label, sizeof(label) - 1},
typedef enum { FIELDS(AS_FIELD) FIELD_COUNT } NodeField;
/* clang-format on */

typedef struct {
    Text kind;                    /* such as "DIFile" */
    Location values[FIELD_COUNT]; /* NO_LOCATION for those that it lacks */
} Node;

/* From a reference such as `!7` to the node itself. */
static Location follow(const Parser *parser, Location reference)
{
    if (reference == NO_LOCATION)
        return NO_LOCATION;
    const Lexer lexer = ehc_lexer_at(parser, reference);
    if (!at(&lexer, TOKEN_METADATA))
        return NO_LOCATION;
    return lexer.token.is_number ? ehc_find_node(parser, lexer.token.number) : reference;
}

static void skip_item(Lexer *lexer)
{
    if (at(lexer, '(') || at(lexer, '{') || at(lexer, '['))
        ehc_skip_brackets(lexer);
    else
        next_token(lexer);
}

static Node read_node(const Parser *parser, Location reference)
{
    static const Text labels[] = {FIELDS(AS_LABEL)};
    const Location location = follow(parser, reference);
    Node node = {0};
    if (location == NO_LOCATION)
        return node;
    Lexer lexer = ehc_lexer_at(parser, location);
    node.kind = lexer.token.text;
    next_token(&lexer);
    for (bool is_open = accept(&lexer, '(');
         is_open && !at(&lexer, ')') && !at(&lexer, TOKEN_END);) {
        const Text label = at(&lexer, TOKEN_LABEL) ? lexer.token.text : (Text){0};
        skip_item(&lexer);
        for (NodeField field = 0; label.length > 0 && field < FIELD_COUNT; field++)
            if (text_equals(label, labels[field]))
                node.values[field] = token_location(&lexer);
    }
    return node;
}

static uint32_t number_in(const Parser *parser, const Node *node, NodeField field)
{
    const Token token =
        node->values[field] ? ehc_lexer_at(parser, node->values[field]).token : (Token){0};
    return token.is_number ? (uint32_t)MIN(token.number, INT32_MAX) : 0;
}

/* A string, or a word such as DW_ATE_signed. */
static Text text_in(const Parser *parser, const Node *node, NodeField field)
{
    if (node->values[field] == NO_LOCATION)
        return text_of("");
    const Lexer lexer = ehc_lexer_at(parser, node->values[field]);
    return at(&lexer, TOKEN_STRING) || at(&lexer, TOKEN_WORD) ? token_string(&lexer, parser->arena)
                                                              : text_of("");
}

static Checksum read_checksum(const Parser *parser, const Node *file)
{
    const Text digits = text_in(parser, file, FIELD_CHECKSUM);
    Checksum checksum = {0};
    for (ChecksumKind kind = CHECKSUM_MD5; kind <= CHECKSUM_SHA256; kind++)
        if (text_is(text_in(parser, file, FIELD_CHECKSUM_KIND), ehc_checksum_spellings[kind]) &&
            digits.length == 2 * (size_t)checksum_size(kind))
            checksum.kind = kind;
    for (size_t i = 0; i < checksum_size(checksum.kind); i++)
        checksum.bytes[i] =
            (uint8_t)(16 * digit_value(digits.bytes[2 * i]) + digit_value(digits.bytes[2 * i + 1]));
    return checksum;
}

static FileId read_file(const Parser *parser, Location reference)
{
    const Node file = read_node(parser, reference);
    Text path = text_in(parser, &file, FIELD_FILENAME);
    const Text directory = text_in(parser, &file, FIELD_DIRECTORY);
    if (path.length == 0)
        return NO_FILE;
    if (directory.length > 0 && !ehc_is_listed("/* \\* ?:*", path))
        path = text_of(ehc_phrase(parser->arena, "%.*s%c%.*s", TEXT_ARGUMENTS(directory),
                                  memchr(directory.bytes, '\\', directory.length) ? '\\' : '/',
                                  TEXT_ARGUMENTS(path)));
    return ehc_add_file(parser->module, path, read_checksum(parser, &file));
}

/* Many positions share a scope, and many scopes a file, so both remember theirs. */
static FileId file_of(Parser *parser, Location reference, bool is_scope)
{
    const Location node = follow(parser, reference);
    FileId file = (FileId)ehc_map_get(&parser->files, node);
    if (file == NO_FILE && node != NO_LOCATION) {
        file = is_scope ? file_of(parser, read_node(parser, node).values[FIELD_FILE], false)
                        : read_file(parser, node);
        *ehc_map_slot(&parser->files, node) = file;
    }
    return file;
}

static SourcePosition read_position(Parser *parser, Node node)
{
    for (int i = 0; i < LONGEST_CHAIN && node.values[FIELD_INLINED_AT]; i++)
        node = read_node(parser, node.values[FIELD_INLINED_AT]);
    return (SourcePosition){file_of(parser, node.values[FIELD_SCOPE], true),
                            number_in(parser, &node, FIELD_LINE),
                            number_in(parser, &node, FIELD_COLUMN)};
}

static ScalarKind kind_of_encoding(Text encoding)
{
    for (ScalarKind kind = SCALAR_SIGNED; kind < SCALAR_KIND_COUNT; kind++)
        if (text_is(encoding, ehc_encoding_spellings[kind]))
            return kind;
    return ehc_is_listed("DW_ATE_unsigned_char DW_ATE_UTF", encoding) ? SCALAR_UNSIGNED
                                                                      : SCALAR_OTHER;
}

/* It goes through typedefs, qualifiers and enumerations to what lies beneath. */
static SourceType read_type(const Parser *parser, Location reference)
{
    SourceType type = {SCALAR_OTHER, 0, 0};
    for (int i = 0; i < LONGEST_CHAIN - 1; i++) {
        const Node node = read_node(parser, reference);
        const Text tag = text_in(parser, &node, FIELD_TAG);
        if (node.kind.length == 0) {
            type.kind = SCALAR_VOID;
        } else if (text_is(node.kind, "DIBasicType")) {
            type.kind = (uint8_t)kind_of_encoding(text_in(parser, &node, FIELD_ENCODING));
            type.size = (uint8_t)(MIN(number_in(parser, &node, FIELD_SIZE), 8 * 255) / 8);
        } else if (ehc_is_listed(
                       "DW_TAG_pointer_type DW_TAG_reference_type DW_TAG_rvalue_reference_type",
                       tag)) {
            type.pointers++;
        } else if (!ehc_is_listed(
                       "DW_TAG_typedef DW_TAG_const_type DW_TAG_volatile_type DW_TAG_restrict_type "
                       "DW_TAG_atomic_type DW_TAG_immutable_type DW_TAG_enumeration_type",
                       tag)) {
            break;
        }
        if (tag.length == 0 || text_is(node.kind, "DIBasicType"))
            break;
        reference = node.values[FIELD_BASE_TYPE];
    }
    return type;
}

/* The first in the list of a function's types. */
static SourceType read_result(const Parser *parser, const Node *function)
{
    const Location list =
        follow(parser, read_node(parser, function->values[FIELD_TYPE]).values[FIELD_TYPES]);
    if (list == NO_LOCATION)
        return (SourceType){SCALAR_OTHER, 0, 0};
    Lexer lexer = ehc_lexer_at(parser, list);
    next_token(&lexer);
    return accept(&lexer, '{') ? read_type(parser, token_location(&lexer))
                               : (SourceType){SCALAR_OTHER, 0, 0};
}

/* With the namespaces and classes around it, as a debugger looks it up. */
static Name read_qualified_name(const Parser *parser, Node node)
{
    Text name = text_in(parser, &node, FIELD_NAME);
    for (int i = 0; i < LONGEST_CHAIN && name.length > 0; i++) {
        node = read_node(parser, node.values[FIELD_SCOPE]);
        if (!ehc_is_listed("DINamespace DICompositeType", node.kind))
            break;
        const Text outer = text_in(parser, &node, FIELD_NAME);
        if (outer.length > 0)
            name = text_of(ehc_phrase(parser->arena, "%.*s::%.*s", TEXT_ARGUMENTS(outer),
                                      TEXT_ARGUMENTS(name)));
    }
    return ehc_intern(&parser->module->names, name);
}

static void apply_use(Parser *parser, const DebugUse *use)
{
    Module *module = parser->module;
    const Node node = read_node(parser, use->node);
    SourcePosition position = {NO_FILE, 0, 0};
    if (text_is(node.kind, "DILocation")) {
        position = read_position(parser, node);
    } else if (text_is(node.kind, "DISubprogram")) {
        position.file = file_of(parser, use->node, true);
        position.line =
            number_in(parser, &node, node.values[FIELD_SCOPE_LINE] ? FIELD_SCOPE_LINE : FIELD_LINE);
        ehc_note_declaration(
            module, use->user,
            (Declaration){read_qualified_name(parser, node), .type = read_result(parser, &node)});
    } else if (text_is(node.kind, "DILocalVariable")) {
        const Node declared = read_node(parser, use->position);
        if (text_is(declared.kind, "DILocation"))
            position = read_position(parser, declared);
        ehc_note_declaration(
            module, use->user,
            (Declaration){ehc_intern(&module->names, text_in(parser, &node, FIELD_NAME)),
                          read_type(parser, node.values[FIELD_TYPE]),
                          number_in(parser, &node, FIELD_ARG),
                          declared.values[FIELD_INLINED_AT] != NO_LOCATION});
    }
    if (position.file != NO_FILE)
        ehc_note_position(module, use->user, position);
}

static void apply_uses(void *argument)
{
    Parser *parser = argument;
    FOR_EACH (const DebugUse, use, &parser->debug_uses)
        apply_use(parser, use);
}

void ehc_apply_debug_information(Parser *parser)
{
    Context *context = parser->module->context;
    if (parser->debug_uses.count > 0 && !ehc_attempt_quietly(context, apply_uses, parser) &&
        context->has_run_out)
        ehc_fail_out_of_memory(context);
    parser->debug_uses.count = 0;
}

void ehc_note_debug_use(Parser *parser, Location user)
{
    PUSH(parser->arena, &parser->debug_uses,
         (DebugUse){user, token_location(&parser->lexer), NO_LOCATION});
}

/* #dbg_declare(ptr %x, !variable, !DIExpression(), !position), or the call of llvm.dbg.declare that
 * older front ends write. With any operation in the expression, the alloca is not the variable. */
static void read_declaration(void *argument)
{
    Parser *parser = argument;
    Lexer lexer = parser->lexer;
    const char *end = lexer.cursor + strcspn(lexer.cursor, "\r\n");
    lexer.cursor += strcspn(lexer.cursor, "(\r\n") + 1;
    ValueId local = NO_VALUE;
    DebugUse use = {0};
    bool is_plain = false;
    for (next_token(&lexer); lexer.token.start < end; skip_item(&lexer)) {
        if (at(&lexer, TOKEN_LOCAL) && use.node == NO_LOCATION)
            local = ehc_known_value(parser, &lexer);
        else if (at(&lexer, TOKEN_METADATA))
            *(use.node ? &use.position : &use.node) = token_location(&lexer);
        is_plain |= text_starts_with((Text){lexer.token.start, (size_t)(end - lexer.token.start)},
                                     "!DIExpression()");
    }
    use.user = value_at(&parser->draft, local)->location;
    if (is_plain && opcode_of(&parser->draft, local) == OP_ALLOCA)
        PUSH(parser->arena, &parser->debug_uses, use);
}

void ehc_parse_debug_record(Parser *parser)
{
    Context *context = parser->module->context;
    const char *start = parser->lexer.token.start;
    const Text head = {start, strcspn(start, "(\r\n")};
    if (ehc_is_listed("#dbg_declare void?@llvm.dbg.declare", head) &&
        !ehc_attempt_quietly(context, read_declaration, parser) && context->has_run_out)
        ehc_fail_out_of_memory(context);
    ehc_skip_line(&parser->lexer);
}
