/* The functions of the system's DLLs that an executable can call, read from the .def files of
 * runtime/. All those DLLs are part of Wine. */
#include "codegen/coff/link/linker.h"

/* The files, put here by scripts/embed.c. */
extern const unsigned char ehc_runtime_imports_x64[], ehc_runtime_imports_x86[];

#define LIBRARY "LIBRARY "

/* vcruntime140.dll is installed only with Microsoft's redistributable, and ucrtbase.dll, a part of
 * Windows 10, has the same functions. They must all come from one DLL, since each keeps its own
 * record of the catches in progress. */
static Export without_redistributable(Export export)
{
    if (text_is(export.name, "__uncaught_exceptions")) /* Wine's ucrtbase.dll lacks it */
        return (Export){0};
    if (text_is(export.dll, "vcruntime140.dll"))
        export.dll = text_of("ucrtbase.dll");
    return export;
}

static Export find_in_file(const char *file, Target target, Text symbol)
{
    const char *dll = strstr(file, LIBRARY) + strlen(LIBRARY);
    for (const char *end = strchr(strstr(dll, "EXPORTS"), '\n'); end; end = strchr(end + 1, '\n')) {
        const char *line = end + 1;
        if (*line != symbol.bytes[0])
            continue;
        const Text decorated = {line, strcspn(line, "\r\n")};
        const Text plain = {line, strcspn(line, "@\r\n")};
        if (text_equals(symbol, target == TARGET_X86 ? decorated : plain))
            return (Export){{dll, strcspn(dll, "\r\n")}, plain};
    }
    return (Export){0};
}

Export ehc_find_export(Target target, Text symbol)
{
    if (target == TARGET_X86) {
        if (!text_starts_with(symbol, "_"))
            return (Export){0};
        symbol = (Text){symbol.bytes + 1, symbol.length - 1};
    }
    const char *file =
        (const char *)(target == TARGET_X64 ? ehc_runtime_imports_x64 : ehc_runtime_imports_x86);
    for (; *file && symbol.length > 0; file += strlen(file) + 1) {
        const Export export = find_in_file(file, target, symbol);
        if (export.name.length > 0)
            return without_redistributable(export);
    }
    return (Export){0};
}
