/* What the parts of the parser share. */
#ifndef EHC_IR_TEXT_PARSE_H
#define EHC_IR_TEXT_PARSE_H

#include "ir/builder.h"
#include "ir/parser.h"
#include "ir/text/lexer.h"

/* A local's name or number, as one small integer. Only parse_locals.c looks inside. */
typedef uint32_t LocalKey;

/* Until a body is complete, its instructions know blocks by the order of their first mention. */
typedef BlockId BlockMention;

/* What a local name stands for in the function being read. */
typedef struct {
    GlobalId function; /* the entry is free unless this is that function */
    union {
        ValueId value; /* a stand-in until it is defined */
        BlockMention block;
    };
    TypeId
        settled_type; /* that of its value once this is an instruction or an argument; else void */
    bool is_block, is_defined;
} Local;

typedef struct {
    ValueId first, end;
} ValueSpan;

typedef struct {
    LocalKey key;
    ValueId stand_in; /* NO_VALUE for a block */
    Location location;
} ForwardUse;

typedef struct {
    LocalKey key;
    Location location; /* NO_LOCATION if it has no name */
} ArgumentName;

typedef struct {
    const char *definition; /* just after `= type` */
    TypeId type;            /* TYPE_VOID until it has been read */
    bool is_being_read;
} NamedType;

typedef struct {
    ValueId catchswitch;
    uint32_t handler_count;
} Dispatch;

typedef struct {
    uint8_t bits; /* FunctionAttribute */
    const Attribute *kept;
} AttributeGroup;

#define NO_GROUP UINT32_MAX

/* A use of `#group`, which is defined at the end of the file, or attributes written in place. */
typedef struct {
    GlobalId global;
    ValueId call; /* NO_VALUE if the attributes are the global's own */
    uint32_t group;
    AttributeGroup in_place;
} AttributeUse;

typedef struct {
    Text code, constraints;
} InlineAssembly;

typedef struct {
    GlobalId function;
    const LocalKey *keys; /* by block, less one */
} BlockKeys;

/* A function with `!callback`. The node may be defined later in the file. */
typedef struct {
    GlobalId function;
    Location node;
} Broker;

/* A node of debug information, and the instruction or function that it describes. */
typedef struct {
    Location user, node;
    Location position; /* of a variable */
} DebugUse;

/* A body that has been passed over. */
typedef struct {
    GlobalId function;
    const char *begin, *end; /* its braces */
    const ArgumentName *arguments;
} SkippedBody;

struct Parser {
    Lexer lexer;
    Module *module;
    Target requested;
    Lexer layout; /* at the string of a `target datalayout` that has yet to be obeyed */
    bool skips_bodies;
    VECTOR(SkippedBody) skipped;
    uint32_t bodies_read;    /* of those */
    Arena *arena;            /* lasts as long as the parse */
    uint32_t nesting;        /* of types and constants */
    uint32_t constant_depth; /* of constant expressions, in which no local may appear */

    VECTOR(NamedType) named_types;
    DenseMap named_type_numbers;  /* Name -> index in `named_types` plus one */
    const char *types_scanned;    /* all type definitions before here are known */
    VECTOR(TypeId) type_stack;    /* the fields of the structs being read */
    VECTOR(Parameter) parameters; /* those of the signatures being read */
    DenseMap undeclared_comdats;  /* ComdatId -> where it was first used */
    Location last_type;           /* where the type just read starts, unless it is one word */
    bool is_in_segment;           /* that type is a pointer into the thread's own segment */
    Name assembly_section;        /* that `module asm` has chosen */
    VECTOR(AttributeGroup) groups;
    Map group_numbers; /* number -> index in `groups` plus one */
    VECTOR(AttributeUse) attribute_uses;
    Map labels; /* function and LocalKey -> GlobalId */
    uint32_t labels_resolved;
    VECTOR(BlockKeys) block_keys;
    DenseMap metadata; /* number -> location of the node */
    Map far_metadata;  /* the same for numbers that are large for the file's size */
    VECTOR(DebugUse) debug_uses;
    Map files; /* location of a scope or a file -> FileId */
    Location module_flags, linker_options;
    VECTOR(Broker) brokers;

    /* A body is built in `draft`, whose arrays are used again for the next. Constants outside any
     * function are built there too. */
    Function draft;
    Builder builder;
    NameTable *local_names; /* the module's, unless the bodies are forgotten once compiled */
    Map short_names;        /* their bytes and length -> key */
    VECTOR(Local) locals;   /* by key */
    VECTOR(ForwardUse) forward_uses;
    bool is_unfinished;           /* the instruction in hand names a block or a stand-in */
    VECTOR(ValueSpan) unfinished; /* the values of such instructions */
    BlockList mentioned_blocks;   /* by BlockMention */
    VECTOR(Dispatch) dispatches;
    GlobalId form_known_in; /* the last function in which an instruction has shown its form */
    uint32_t next_number;   /* for a value or block that has no name */
    bool may_tail;          /* the instruction in hand is a `tail call` */
    ValueId one;            /* the count that most allocas share */
    ValueId last_tail_call; /* of those that are tailcc */
    ValueList operands;     /* a stack */
    BlockList targets;
    VECTOR(LocalKey) ordered_keys; /* of the blocks */
};

/* Reports an error at the start of the instruction being read. */
#define FAIL_INSTRUCTION(parser, ...) \
    ehc_fail((parser)->lexer.context, (parser)->builder.location, __VA_ARGS__)

/* parse_type.c */
TypeId ehc_parse_longer_type(Parser *parser);
TypeId ehc_parse_sized_type(Parser *parser);
void ehc_parse_type_definition(Parser *parser);
void ehc_enter_nesting(Parser *parser);
TypeId ehc_pointee_of_last_type(Parser *parser); /* of a typed pointer, such as `i8*` */

/* Whether this `addrspace(N)` is that of the thread's own block: gs on x64, and fs on x86. */
bool ehc_at_thread_segment(const Lexer *lexer, Target target);

/* Also takes a function type: it then returns the result type, pushes the parameters, and sets
 * `signature->fixed_count`, `signature->is_variadic` and `*is_function`. */
TypeId ehc_parse_type_or_function(Parser *parser, Signature *signature, bool *is_function);

/* Whether a type of one word stands here: no `*`, `(` or `addrspace` can be next. */
static inline bool at_plain_type(const Lexer *lexer)
{
    const char *after = lexer->cursor;
    return means(lexer, MEANS_TYPE) &&
           (*after == ',' ||
            (*after == ' ' && (after[1] == '%' || (after[1] > '*' && after[1] != ';' &&
                                                   (after[1] != 'a' || after[2] != 'd')))));
}

static inline TypeId parse_type(Parser *parser)
{
    if (!at_plain_type(&parser->lexer))
        return ehc_parse_longer_type(parser);
    const TypeId type = type_in_place(meaning_of(&parser->lexer, MEANS_TYPE));
    parser->last_type = NO_LOCATION;
    parser->is_in_segment = false;
    next_token(&parser->lexer);
    return type;
}

/* parse_number.c */
ValueId ehc_parse_integer(Parser *parser, TypeId type);
ValueId ehc_parse_float(Parser *parser, TypeId type);

/* parse_constant.c */
ValueId ehc_parse_constant(Parser *parser, TypeId type);
GlobalId ehc_parse_global_name(Parser *parser);
Address ehc_parse_address(Parser *parser, TypeId type);
Text ehc_parse_characters(Parser *parser, TypeId type); /* c"..." */

/* The brackets round an aggregate's members: [...], {...} or <{...}>. */
bool ehc_accept_opening(Lexer *lexer, TypeShape shape);
void ehc_expect_closing(Lexer *lexer, TypeShape shape);

/* Reads up to the value of a member. */
Field ehc_start_member(Parser *parser, TypeId aggregate, uint32_t index);

/* Reads a constant outside any function. The result holds until the next call. */
const Value *ehc_parse_free_constant(Parser *parser, TypeId type);

/* parse_initialiser.c */
void ehc_parse_initialiser(Parser *parser, GlobalId variable);

/* parse_expression.c: what can be an instruction or, in brackets, a constant expression. */
ValueId ehc_parse_expression(Parser *parser, Opcode opcode, bool is_bracketed);
bool ehc_is_expression(Opcode opcode);
void ehc_skip_promises(Lexer *lexer);

/* parse_attributes.c */
void ehc_parse_parameter_attributes(Parser *parser, Parameter *parameter);
Convention ehc_parse_convention(Parser *parser);
uint32_t ehc_parse_alignment(Parser *parser);
void ehc_parse_attribute_group(Parser *parser);
void ehc_apply_attributes(Parser *parser); /* apply_attributes.c: those met since the last call */
void ehc_call_hooks(Function *function);   /* likewise */
bool ehc_skip_harmless_attribute(Parser *parser);

/* Reads attributes or a `#group`, if there are any, for a global or for a call in it. */
bool ehc_accept_attributes(Parser *parser, GlobalId global, ValueId call);

/* parse_metadata.c */
void ehc_parse_metadata_definition(Parser *parser);
Location ehc_find_node(const Parser *parser, uint64_t number);
Lexer ehc_lexer_at(const Parser *parser, Location location);

/* Skips those that come next, and returns where the node of a `!callback` among them is. */
Location ehc_parse_function_attachments(Parser *parser, Location function);
void ehc_apply_metadata(Parser *parser);

/* Takes a comma, unless only metadata follows it; that is skipped. */
bool ehc_accept_comma(Parser *parser);

/* parse_debug.c */
void ehc_note_debug_use(Parser *parser, Location user); /* the lexer is at the node */
void ehc_parse_debug_record(Parser *parser);            /* a whole line */
void ehc_apply_debug_information(Parser *parser);       /* the uses since the last call */

/* parse_locals.c */
ValueId ehc_known_value(Parser *parser, const Lexer *lexer); /* that it is at, or NO_VALUE */
Name ehc_token_name(Parser *parser);
LocalKey ehc_take_local_key(Parser *parser);
LocalKey ehc_take_result_key(Parser *parser); /* and the `=` after it */
LocalKey ehc_next_local_key(Parser *parser);
ValueId ehc_parse_value(Parser *parser, TypeId type);
ValueId ehc_parse_typed_value(Parser *parser);
BlockMention ehc_parse_block_name(Parser *parser);
void ehc_define_value(Parser *parser, LocalKey key, ValueId value, Location location);
void ehc_define_block(Parser *parser, LocalKey key, Location location);
void ehc_resolve_forward_uses(Parser *parser);
GlobalId ehc_parse_block_address(Parser *parser);
void ehc_resolve_labels(Parser *parser); /* of the bodies read since the last call */

/* parse_atomics.c */
Ordering ehc_parse_ordering(Lexer *lexer);
ValueId ehc_parse_fence(Parser *parser);
ValueId ehc_parse_atomic_update(Parser *parser);
ValueId ehc_parse_compare_exchange(Parser *parser);

/* parse_assembly.c. The first reads what stands for the callee. The second takes the operands that
 * have been pushed as for a call, and returns its result, if any. */
InlineAssembly ehc_parse_assembly(Parser *parser, Opcode opcode);
ValueId ehc_finish_assembly(Parser *parser, InlineAssembly assembly, SignatureId signature);
bool ehc_is_known_assembly(Target target, Text code);

/* parse_directives.c */
void ehc_parse_module_assembly(Parser *parser);
bool ehc_is_known_directive(Text line);

/* parse_layout.c: the lexer is at the string of a `target datalayout`. */
void ehc_obey_layout(Module *module, const Lexer *lexer);

/* survey.c: for a module that the parser has just failed on. */
void ehc_report_other_refusals(Module *module, Arena *arena);

/* parse_body.c: reads or skips the body of a function whose header has been read. */
void ehc_parse_body(Parser *parser, GlobalId id, GlobalId personality,
                    const ArgumentName *arguments);
void ehc_finish_body(Function *function); /* once all attributes and declarations are known */

/* parse_module.c */
void ehc_check_all_declared(const Parser *parser);

/* parse_instruction.c, parse_call.c */
void ehc_parse_blocks(Parser *parser); /* stops at the closing brace */
ValueId ehc_parse_call(Parser *parser, Opcode opcode, uint8_t flags);
BlockId ehc_parse_label(Parser *parser);
ValueId ehc_parse_accessed_pointer(Parser *parser); /* of a load, a store or an atomic operation */
void ehc_push_label_list(Parser *parser);

/* Makes an instruction from the operands and targets that have been pushed. */
ValueId ehc_emit_pushed(Parser *parser, Opcode opcode, TypeId type);

static inline void push_operand(Parser *parser, ValueId operand)
{
    PUSH(parser->arena, &parser->operands, operand);
}

static inline void push_target(Parser *parser, BlockId target)
{
    PUSH(parser->arena, &parser->targets, target);
}

/* parse_pads.c: the instructions of all three exception forms. */
ValueId ehc_parse_eh_instruction(Parser *parser, Opcode opcode);
void ehc_check_dispatches(Parser *parser);

/* Whether a global is an intrinsic that takes metadata, and so is dropped with its calls. */
bool ehc_is_annotation(Text name);

/* parse_global.c */
/* Refuses a name that begins with "llvm." and is no intrinsic that ehc knows. */
Intrinsic ehc_identify_intrinsic(const Parser *parser, GlobalId id);
void ehc_parse_function(Parser *parser, bool has_body);
void ehc_parse_variable_or_alias(Parser *parser);
void ehc_parse_comdat_definition(Parser *parser);

#endif
