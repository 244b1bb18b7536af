/* Functions that run on behalf of another, and reach into its frame: filters and outlined handlers.
 *
 *   parent:  llvm.localescape(%a, %b)          helper:  %b = llvm.localrecover(@parent, frame, 1)
 */
#ifndef EHC_TRANSFORMS_FUNCLETS_PARENT_FRAME_H
#define EHC_TRANSFORMS_FUNCLETS_PARENT_FRAME_H

#include "ir/builder.h"

/* The locals that a function lets escape. Those it had come first, so their indices still hold. */
typedef struct {
    Function *parent;
    ValueId call; /* of llvm.localescape, if there is one yet */
    ValueList locals;
    Map indices; /* local -> index plus one */
} EscapedLocals;

EscapedLocals ehc_read_escapes(Function *parent);
uint32_t ehc_escape_index(EscapedLocals *escapes, ValueId local); /* adds it if it is new */
void ehc_write_escapes(EscapedLocals *escapes);

/* A new internal global named "parent.suffix". */
GlobalId ehc_add_global_for(const Function *parent, GlobalKind kind, const char *suffix);

/* A function of that kind, with no block yet. Like all that the runtime calls, it takes two
 * pointers on x64, the second the parent's frame, and nothing on x86. */
Function *ehc_add_helper(const Function *parent, const char *suffix, TypeId result, Arena *arena);

/* Emits at the end of the entry block: after every alloca, and ahead of all other blocks. */
static inline Builder builder_in_entry(Function *function)
{
    return ehc_builder_before(function, block_at(function, ENTRY_BLOCK)->last);
}

/* In a helper: the frame pointer that the runtime called it with. */
ValueId ehc_emit_given_frame(const Builder *builder);

/* And from that, the parent's frame, and a local in it. */
ValueId ehc_emit_parent_frame(const Builder *builder, GlobalId parent, ValueId given);
ValueId ehc_emit_recover(const Builder *builder, GlobalId parent, ValueId frame, uint32_t index);

/* In the parent: its own frame. */
ValueId ehc_emit_local_address(const Builder *builder);

/* Calls an intrinsic that is declared as `(...)`. */
ValueId ehc_emit_variadic_intrinsic(const Builder *builder, const char *name, TypeId result,
                                    const ValueList *arguments);

static inline ValueId address_or_null(Function *function, GlobalId global)
{
    return global ? ehc_address(function, global, 0) : ehc_zero(function, TYPE_POINTER);
}

/* In a filter: the exception code. `given` is what ehc_emit_given_frame gives. */
ValueId ehc_emit_code_in_filter(const Builder *builder, ValueId given);

/* Asks another filter, or for NO_GLOBAL takes the exception. On x86 that filter finds the parent's
 * frame in EBP, so this is a tail call, and its result must be returned at once. */
ValueId ehc_emit_verdict(const Builder *builder, GlobalId other);

#endif
