/* What the parts of the lowering share. */
#ifndef EHC_TOY_LOWER_LOWERING_H
#define EHC_TOY_LOWER_LOWERING_H

#include "toy/lower/lower.h"

typedef struct Body Body;
typedef struct Scope Scope;
typedef struct ExceptionForm ExceptionForm;

/* What has been made for a type so far. */
typedef struct {
    ehc_type stored;
    bool is_empty; /* a struct without data, which takes no room as a base */
    ehc_global destroyer, throw_info;
} LoweredType;

typedef struct {
    ehc_module *module;
    const Program *program;
    Arena *arena;
    const ExceptionForm *form;
    LoweredType *types;              /* by Type.index */
    ehc_global *globals, *functions; /* by their indexes */
    VECTOR(const Type *) destroyed;  /* the types whose destroyers await their bodies */
    ehc_global truth_names[2];
} Lowering;

/* A place in a frame, which the filters and __finally blocks within its owner can reach too. */
typedef struct {
    Body *owner;
    const char *name;
    ehc_value address;
    bool has_escaped;
    uint32_t escape_index;
} Slot;

/* One IR function under way: a toy function, or a helper made for a filter or a __finally block. */
struct Body {
    Lowering *lowering;
    const Function *source;
    ehc_global function;
    ehc_builder *builder;
    size_t offset;   /* in the source, of what is being lowered */
    Scope *scope;    /* the innermost */
    Slot *variables; /* by Variable.index; shared with the helpers */
    Slot result;     /* holds what is returned while scopes are left */
    Slot *exception_code, *is_abnormal;
    Slot landed; /* the exception and selector that the last landing pad received */

    /* Helpers. */
    Body *parent;
    ehc_value parent_frame;
    Slot saved_parent_frame; /* through which this helper's own helpers reach further out */
};

/* A block that is made only if something jumps to it. */
typedef struct {
    const char *name;
    ehc_block block;
} Label;

static inline ehc_type int_type(void)
{
    return ehc_type_integer(32);
}

static inline ehc_value int_constant(const Body *body, int64_t value)
{
    return ehc_const_integer(body->builder, int_type(), value);
}

static inline ehc_value word_constant(const Body *body, int64_t value)
{
    return ehc_const_integer(body->builder, ehc_type_word(body->lowering->module), value);
}

static inline void set_location(Body *body, size_t offset)
{
    ehc_set_location(body->builder, body->offset = offset);
}

static inline bool is_reachable(const Body *body)
{
    return !ehc_block_is_ended(body->builder);
}

static inline bool catches_faults(const Lowering *lowering)
{
    return lowering->program->uses_seh;
}

/* No fault leaves a noexcept toy function, but one may leave a C function. */
static inline bool never_unwinds(const Lowering *lowering, const Function *function)
{
    return function->is_noexcept && !(function->is_extern && catches_faults(lowering));
}

static inline ehc_global add_string(const Lowering *lowering, Text text)
{
    return ehc_string_add(lowering->module, ".text", text.bytes, text.length);
}

/* ---- types.c ---- */

/* A bool is an i1 as a value, a byte in memory, and an int on its way into or out of a function. */
ehc_type ehc_toy_value_type(Lowering *lowering, const Type *type);
ehc_type ehc_toy_stored_type(Lowering *lowering, const Type *type);
ehc_type ehc_toy_passed_type(Lowering *lowering, const Type *type);
bool ehc_toy_is_empty(Lowering *lowering, const Type *type);
uint32_t ehc_toy_size(Lowering *lowering, const Type *type);
uint32_t ehc_toy_field_offset(Lowering *lowering, const Type *type, uint32_t field);

/* Where an item of an EXPRESSION_AGGREGATE goes. */
uint32_t ehc_toy_item_offset(Lowering *lowering, const Type *type, uint32_t item);

ehc_global ehc_toy_descriptor(Lowering *lowering, const Type *type);
ehc_global ehc_toy_throw_info(Lowering *lowering, const Type *type);

/* ---- destroyers.c ---- */

/* The function that destroys a whole object of the type, given its address. */
ehc_global ehc_toy_destroyer(Lowering *lowering, const Type *type);
void ehc_toy_destroy(Body *body, const Type *type, ehc_value address);
void ehc_toy_define_destroyers(Lowering *lowering);

/* ---- emit.c ---- */

const char *ehc_toy_join(const Lowering *lowering, const char *first, const char *second);

ehc_block ehc_toy_block_of(const Body *body, Label *label);
void ehc_toy_go_to(const Body *body, Label *label); /* if the current point can be reached */
void ehc_toy_place(const Body *body, Label *label); /* falls into the label, and goes on there */

Slot ehc_toy_add_slot(Body *body, const char *name, ehc_type type);
ehc_value ehc_toy_offset(const Body *body, ehc_value address, int64_t bytes);
ehc_value ehc_toy_read(const Body *body, ehc_type type, ehc_value address);
void ehc_toy_write(const Body *body, ehc_value value, ehc_value address);

/* An invoke, if a scope is there to unwind to. */
ehc_value ehc_toy_call(Body *body, ehc_global function, const ehc_value *arguments, uint32_t count);
ehc_value ehc_toy_call_nounwind(const Body *body, ehc_global function, const ehc_value *arguments,
                                uint32_t count);

/* Declares a function with the types of the arguments that it is about to be given. */
ehc_global ehc_toy_declare_for(const Body *body, const char *name, ehc_convention convention,
                               ehc_type result, const ehc_value *arguments, uint32_t count);
ehc_value ehc_toy_intrinsic(const Body *body, const char *name, ehc_type result,
                            const ehc_value *arguments, uint32_t count);

/* ---- helpers.c ---- */

ehc_value ehc_toy_slot_address(const Body *body, Slot *slot);

/* A filter also saves the exception's code, in `code`. */
ehc_global ehc_toy_outline_filter(Body *parent, const Expression *filter, Slot *code);
ehc_global ehc_toy_outline_finally(Body *parent, const Statement *block);
void ehc_toy_call_finally(Body *body, ehc_global finally, bool is_abnormal);

/* ---- expressions.c and arithmetic.c ---- */

ehc_value ehc_toy_value(Body *body, const Expression *expression);
ehc_value ehc_toy_address(Body *body, const Expression *place);
ehc_value ehc_toy_load(const Body *body, const Type *type, ehc_value address);
void ehc_toy_store(const Body *body, const Type *type, ehc_value value, ehc_value address);
ehc_value ehc_toy_to_passed(const Body *body, const Type *type, ehc_value value);
ehc_value ehc_toy_from_passed(const Body *body, const Type *type, ehc_value value);
void ehc_toy_copy(const Body *body, const Type *type, ehc_value from, ehc_value to);

/* Without an initialiser, the object becomes zero. */
void ehc_toy_initialise(Body *body, const Type *type, const Expression *initialiser,
                        ehc_value address);

/* `right` is the value of `right_source`, whose type both operands have. */
ehc_value ehc_toy_operate(const Body *body, Operator operation, ehc_value left, ehc_value right,
                          const Expression *right_source);
ehc_value ehc_toy_convert_value(const Body *body, ehc_value value, const Type *from,
                                const Type *to);

/* ---- statements.c and exceptions.c ---- */

ehc_value ehc_toy_add_variable(Body *body, const Variable *variable);
void ehc_toy_lower_statement(Body *body, const Statement *statement);
void ehc_toy_lower_throw(Body *body, const Statement *statement);
void ehc_toy_lower_raise(Body *body, const Statement *statement);
void ehc_toy_lower_try(Body *body, const Statement *statement);
void ehc_toy_lower_try_except(Body *body, const Statement *statement);
void ehc_toy_lower_try_finally(Body *body, const Statement *statement);

#endif
