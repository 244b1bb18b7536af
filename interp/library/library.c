/* Finding a library function, and checking that the program calls it as it should be called. */
#include "interp/library/functions.h"

const LibraryFunction *ehc_find_library_function(Text name)
{
    static const LibraryFunction *const lists[] = {ehc_output_functions, ehc_process_functions,
                                                   ehc_string_functions, ehc_math_functions,
                                                   ehc_static_functions, ehc_atomic_functions};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const LibraryFunction *function = lists[i]; function->name; function++)
            if (text_is(name, function->name))
                return function;
    return NULL;
}

const char *ehc_library_name(const LibraryFunction *function)
{
    return function->name;
}

static bool fits(TypeId type, char letter)
{
    if (letter == 'i')
        return type == TYPE_POINTER || fits_in_bits(type, 64);
    return type == (letter == 'd' ? TYPE_DOUBLE : TYPE_FLOAT);
}

static const char *describe(char letter)
{
    if (letter == 'i')
        return "an integer or a pointer";
    return letter == 'd' ? "a double" : "a float";
}

static void check_call(const LibraryFunction *function, const LibraryCall *call)
{
    const char result = function->signature[0];
    const char *parameters = function->signature + 2;
    if (result != 'v' && call->result_type != TYPE_VOID && !fits(call->result_type, result))
        FAIL_RUN(memory_of(call), "%s returns %s, but is called as if it did not", call->name,
                 describe(result));
    if (call->count < strlen(parameters))
        FAIL_RUN(memory_of(call), "too few arguments: %s needs %u, and was given %u", call->name,
                 (unsigned)strlen(parameters), (unsigned)call->count);
    for (uint32_t i = 0; parameters[i]; i++)
        if (!fits(call->arguments[i].type, parameters[i]))
            FAIL_RUN(memory_of(call), "argument %u of %s must be %s", (unsigned)i + 1, call->name,
                     describe(parameters[i]));
}

uint64_t ehc_call_library(const LibraryFunction *function, const LibraryCall *call)
{
    check_call(function, call);
    if (function->run)
        return function->run(call);
    const double first = real_argument(call, 0);
    const double result =
        function->unary ? function->unary(first) : function->binary(first, real_argument(call, 1));
    return bits_of_real(call->arguments[0].type, result);
}
