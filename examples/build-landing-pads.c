/* Builds this program with landing pads, and writes it as an x64 object:
 *
 *     int main() {
 *         try { throw 42; } catch (int caught) { printf("caught %d\n", caught); }
 *         return 0;
 *     }
 *
 *     cc build-landing-pads.c $(pkg-config --cflags --libs ehc) -o build-landing-pads
 *     ./build-landing-pads catch.obj
 */
#include <ehc.h>
#include <stdio.h>

/* throw 42: an invoke of the runtime, with the object and a description of its type. */
static void build_throw(ehc_module *module, ehc_builder *builder, ehc_block pad)
{
    const ehc_type i32 = ehc_type_integer(32);
    const ehc_catchable as_int = {
        .descriptor = ehc_type_descriptor(module, ".H"), .size = 4, .is_scalar = true};
    const ehc_global info = ehc_throw_info(module, "int", &as_int, 1, (ehc_global){0});
    const ehc_value object = ehc_build_local(builder, i32);
    const ehc_value arguments[] = {object, ehc_const_address(builder, info)};
    const ehc_block never = ehc_block_add(builder, "never");

    ehc_build_store(builder, ehc_const_integer(builder, i32, 42), object, false);
    ehc_build_call(builder, &(ehc_call){.function = ehc_throw_function(module),
                                        .arguments = arguments,
                                        .count = 2,
                                        .normal = never,
                                        .unwind = pad});
    ehc_set_block(builder, never);
    ehc_build_unreachable(builder);
}

static void build_print(ehc_module *module, ehc_builder *builder, ehc_value number)
{
    static const char format[] = "caught %d\n";
    const ehc_type pointer = ehc_type_pointer();
    const ehc_signature signature =
        ehc_signature_create(module, EHC_CDECL, ehc_type_integer(32), &pointer, 1, true);
    const ehc_global print = ehc_function_declare(module, "printf", signature, EHC_NOUNWIND);
    const ehc_global text = ehc_string_add(module, "format", format, sizeof format - 1);
    const ehc_value arguments[] = {ehc_const_address(builder, text), number};
    ehc_build_call(builder, &(ehc_call){.function = print, .arguments = arguments, .count = 2});
}

/* catch (int caught): the pad tests what was thrown, and passes anything else on. */
static void build_catch(ehc_module *module, ehc_builder *builder, ehc_block after)
{
    const ehc_type i32 = ehc_type_integer(32);
    const ehc_global selector =
        ehc_catch_selector(module, ehc_type_descriptor(module, ".H"), EHC_CATCH_BY_VALUE);
    const ehc_block handler = ehc_block_add(builder, "handler");
    const ehc_block pass_on = ehc_block_add(builder, "pass.on");

    const ehc_value landing = ehc_build_landingpad(builder, &selector, 1, false);
    ehc_build_branch(builder, ehc_build_matches(builder, landing, selector), handler, pass_on);

    ehc_set_block(builder, handler);
    const ehc_value caught = ehc_build_local(builder, i32);
    ehc_build_begin_catch(builder, landing, caught);
    build_print(module, builder, ehc_build_load(builder, i32, caught, false));
    ehc_build_end_catch(builder);
    ehc_build_jump(builder, after);

    ehc_set_block(builder, pass_on);
    ehc_build_resume(builder, landing);
}

static void build_main(ehc_module *module)
{
    const ehc_type i32 = ehc_type_integer(32);
    const ehc_signature signature = ehc_signature_create(module, EHC_CDECL, i32, NULL, 0, false);
    ehc_builder *builder =
        ehc_function_define(module, ehc_function_declare(module, "main", signature, 0));
    const ehc_block pad = ehc_block_add(builder, "pad");
    const ehc_block after = ehc_block_add(builder, "after");

    ehc_set_personality(builder, ehc_personality_declare(module, EHC_PERSONALITY_CXX));
    build_throw(module, builder, pad);
    ehc_set_block(builder, pad);
    build_catch(module, builder, after);
    ehc_set_block(builder, after);
    ehc_build_return(builder, ehc_const_integer(builder, i32, 0));
}

static void show_error(void *stream, const ehc_diagnostic *error)
{
    (void)fprintf(stream, "error: %s\n", error->message);
}

static bool save(const char *path, ehc_output output)
{
    FILE *file = fopen(path, "wb");
    bool is_saved = file && fwrite(output.bytes, 1, output.size, file) == output.size;
    if (file && fclose(file) != 0)
        is_saved = false;
    if (!is_saved)
        perror(path);
    return is_saved;
}

int main(int count, char **arguments)
{
    ehc_context *context = ehc_context_create(show_error, stderr);
    ehc_module *module = ehc_module_create(context, EHC_TARGET_X64);

    /* After an error every call does nothing, so it is enough to test the last. */
    build_main(module);
    const ehc_output object = ehc_module_compile(module, NULL);
    const bool is_done = object.bytes && save(count > 1 ? arguments[1] : "catch.obj", object);

    ehc_module_destroy(module);
    ehc_context_destroy(context);
    return is_done ? 0 : 1;
}
