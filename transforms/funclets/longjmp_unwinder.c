/* add-longjmp-unwinder: add the routine that an x86 setjmp needs if it is called in a catch.
 *
 * On x86, setjmp notes the newest registration node, and longjmp hands that to the routine that
 * unwinds the frame. Inside a funclet the newest node is the runtime's own, not the function's. So
 * a setjmp there names this routine, which finds the right node from the saved EBP:
 *
 *   copy = *buffer;  copy.Registration = copy.Ebp - 12;  __CxxLongjmpUnwind(&copy); */
#include "transforms/funclets/funclets.h"
#include "ir/builder.h"

enum { JUMP_BUFFER_WORDS = 16, REGISTRATION_WORD = 6, WORDS_BELOW_EBP = 3 };

static ValueId word_of(const Builder *builder, ValueId buffer, int64_t index)
{
    return ehc_emit_binary(builder, OP_PTRADD, buffer,
                           ehc_integer(builder->function, TYPE_I32, 4 * index));
}

static bool is_needed(const Module *module)
{
    if (module->target != TARGET_X86 || !ehc_find_global(module, text_of("_setjmp3")) ||
        ehc_find_global(module, text_of(LONGJMP_UNWINDER)))
        return false;
    FOR_EACH_GLOBAL (id, module)
        if (global_body(module, id) && ehc_personality(global_body(module, id)) == PERSONALITY_CXX)
            return true;
    return false;
}

void ehc_add_longjmp_unwinder(Module *module, bool *changed)
{
    if (!is_needed(module))
        return;
    changed[ehc_find_global(module, text_of("_setjmp3"))] = true; /* its calls name the routine */
    const Signature shape = {.convention = CONVENTION_STDCALL,
                             .fixed_count = 1,
                             .count = 1,
                             .parameters = &(Parameter){.type = TYPE_POINTER}};
    const SignatureId signature = ehc_intern_signature(module, &shape);
    const GlobalId real = ehc_declare_function(module, text_of("__CxxLongjmpUnwind"), signature);
    const GlobalId id =
        ehc_add_global(module, GLOBAL_FUNCTION, text_of(LONGJMP_UNWINDER), NO_LOCATION);
    global_at(module, id)->linkage = LINKAGE_INTERNAL;
    global_at(module, id)->function.signature = signature;

    Function *function = ehc_define_function(module, id, &module->arena);
    const Builder builder = {.function = function, .block = ehc_add_block(function, NO_NAME)};
    const TypeId type = ehc_array_type(module, NO_LOCATION, TYPE_I32, JUMP_BUFFER_WORDS);
    const ValueId copy = ehc_add_slot(function, type, NO_NAME);
    ehc_emit_store(&builder, ehc_emit_load(&builder, type, FIRST_ARGUMENT), copy);
    const ValueId node =
        word_of(&builder, ehc_emit_load(&builder, TYPE_POINTER, FIRST_ARGUMENT), -WORDS_BELOW_EBP);
    ehc_emit_store(&builder, node, word_of(&builder, copy, REGISTRATION_WORD));
    ehc_emit_call(&builder, signature, ehc_address(function, real, 0), NO_VALUE, &copy);
    ehc_emit(&builder, OP_RET, TYPE_VOID, NULL, 0, NULL, 0);
}
