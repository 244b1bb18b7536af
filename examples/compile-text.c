/* Compiles IR text in memory: parses it, runs it in the interpreter, and makes a Windows program.
 *
 *     cc compile-text.c $(pkg-config --cflags --libs ehc) -o compile-text
 *     ./compile-text hello.exe
 */
#include <ehc.h>
#include <stdio.h>

static const char program[] = "@text = private constant [6 x i8] c\"hello\\00\"\n"
                              "declare i32 @puts(ptr)\n"
                              "define i32 @main() {\n"
                              "  call i32 @puts(ptr @text)\n"
                              "  ret i32 0\n"
                              "}\n";

static void show_error(void *stream, const ehc_diagnostic *error)
{
    (void)fprintf(stream, "line %u: %s\n", (unsigned)error->line, error->message);
}

static void show_output(void *user, ehc_stream stream, const char *bytes, size_t size)
{
    (void)user;
    (void)fwrite(bytes, 1, size, stream == EHC_STANDARD_ERROR ? stderr : stdout);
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
    ehc_module *module =
        ehc_module_parse(context, EHC_TARGET_X64, "hello.ll", program, sizeof program - 1);

    /* After an error every call does nothing, so it is enough to test the last. */
    ehc_module_interpret(module, &(ehc_interpret_options){.write = show_output}, NULL);
    const ehc_output image =
        ehc_module_compile(module, &(ehc_compile_options){.level = 2, .is_executable = true});
    const bool is_done = image.bytes && save(count > 1 ? arguments[1] : "hello.exe", image);

    ehc_module_destroy(module);
    ehc_context_destroy(context);
    return is_done ? 0 : 1;
}
