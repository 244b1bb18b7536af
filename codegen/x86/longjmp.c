/* On x86, setjmp notes the newest registration node, and longjmp hands that to the routine that
 * unwinds the frame. Inside a funclet the newest node is the runtime's own, not the function's. So
 * a setjmp there names this routine, which finds the right node from the saved EBP:
 *
 *   copy = *buffer;  copy.Registration = copy.Ebp - 12;  __CxxLongjmpUnwind(&copy); */
#include "codegen/x86/machine.h"
#include "ir/builder.h"

enum { JUMP_BUFFER_WORDS = 16, REGISTRATION_WORD = 6 };

static ValueId word_of(const Builder *builder, ValueId buffer, int64_t index)
{
    return ehc_emit_binary(builder, OP_PTRADD, buffer,
                           ehc_integer(builder->function, TYPE_I32, 4 * index));
}

GlobalId ehc_add_catch_unwinder(Module *module)
{
    const Signature shape = {.convention = CONVENTION_STDCALL,
                             .fixed_count = 1,
                             .count = 1,
                             .parameters = &(Parameter){.type = TYPE_POINTER}};
    const SignatureId signature = ehc_intern_signature(module, &shape);
    const GlobalId real = ehc_declare_function(module, text_of("__CxxLongjmpUnwind"), signature);
    const GlobalId id =
        ehc_add_global(module, GLOBAL_FUNCTION, text_of("longjmp.unwind.catch"), NO_LOCATION);
    global_at(module, id)->linkage = LINKAGE_INTERNAL;
    global_at(module, id)->function.signature = signature;

    Function *function = ehc_define_function(module, id);
    const Builder builder = {.function = function, .block = ehc_add_block(function, NO_NAME)};
    const TypeId type = ehc_array_type(module, NO_LOCATION, TYPE_I32, JUMP_BUFFER_WORDS);
    const ValueId copy = ehc_add_slot(function, type, NO_NAME);
    ehc_emit_store(&builder, ehc_emit_load(&builder, type, FIRST_ARGUMENT), copy);
    const ValueId node =
        word_of(&builder, ehc_emit_load(&builder, TYPE_POINTER, FIRST_ARGUMENT), CXX_NODE_LINK / 4);
    ehc_emit_store(&builder, node, word_of(&builder, copy, REGISTRATION_WORD));
    ehc_emit_call(&builder, signature, ehc_address(function, real, 0), NO_VALUE, &copy);
    ehc_emit(&builder, OP_RET, TYPE_VOID, NULL, 0, NULL, 0);
    return id;
}
