/* The code and data that no DLL has: the files of runtime/, which are IR. They serve as a library
 * does. Each is compiled to an object, and joins the program if it defines a symbol that the
 * program lacks. */
#include "codegen/coff/emitter_parts.h"
#include "codegen/coff/link/linker.h"
#include "codegen/compile.h"
#include "ir/parser.h"

/* The files, put here by scripts/embed.c. */
extern const unsigned char ehc_runtime_code_x64[], ehc_runtime_code_x86[];

typedef struct {
    Linker *linker;
    Text text;
    Module module;
} Job;

static Text lasting(Arena *arena, Text text)
{
    return (Text){DUPLICATE(arena, text.bytes, text.length), text.length};
}

static void compile_file(void *argument)
{
    Job *job = argument;
    Arena *arena = job->linker->object->arena;
    char *padded = NEW_ARRAY(arena, char, job->text.length + SOURCE_PADDING);
    memcpy(padded, job->text.bytes, job->text.length);
    ehc_parse_module(&job->module, (Source){"runtime", {padded, job->text.length}},
                     job->linker->object->target);
    Emitter *emitter =
        ehc_compile_functions(&job->module, (CompileOptions){.level = LEVEL_O0}, arena);
    ehc_emit_data(emitter);
    Object *member = &emitter->object;
    for (SymbolId id = NO_SYMBOL + 1; id < member->symbols.count; id++) /* the module will go */
        symbol_at(member, id)->name = lasting(arena, symbol_at(member, id)->name);
    PUSH(arena, &job->linker->members, member);
}

static bool compile_next_member(Linker *linker)
{
    const char *file = (const char *)(linker->object->target == TARGET_X64 ? ehc_runtime_code_x64
                                                                           : ehc_runtime_code_x86);
    for (uint32_t i = 0; i < linker->members.count; i++)
        file += strlen(file) + 1;
    if (!*file)
        return false;
    Context *context = linker->object->arena->context;
    const Source *users = context->source;
    Job job = {.linker = linker, .text = text_of(file)};
    ehc_module_init(&job.module, context);
    const bool is_done = ehc_attempt(context, compile_file, &job);
    ehc_module_finish(&job.module);
    context->source = users;
    if (!is_done)
        ehc_abandon(context);
    return true;
}

static bool defines(const Object *member, Text name)
{
    for (SymbolId id = NO_SYMBOL + 1; id < member->symbols.count; id++)
        if (symbol_at(member, id)->is_external && text_equals(symbol_at(member, id)->name, name))
            return resolved_symbol(member, id)->kind == SYMBOL_DEFINED;
    return false;
}

/* Returns the program's symbol for each of the member's. The sections are taken over with theirs.
 */
static SymbolId *merge_symbols(Linker *linker, const Object *member)
{
    Object *object = linker->object;
    SymbolId *merged = NEW_ARRAY(object->arena, SymbolId, member->symbols.count);
    for (SymbolId id = NO_SYMBOL + 1; id < member->symbols.count; id++) {
        const Symbol *symbol = symbol_at(member, id);
        merged[id] = symbol->is_external ? ehc_mention(linker, symbol->name)
                                         : ehc_add_symbol(object, (Symbol){0});
    }
    for (SymbolId id = NO_SYMBOL + 1; id < member->symbols.count; id++) {
        Symbol theirs = *symbol_at(member, id);
        Symbol *ours = symbol_at(object, merged[id]);
        if (theirs.kind == SYMBOL_UNDEFINED || ours->kind != SYMBOL_UNDEFINED)
            continue; /* the program's own definition wins */
        theirs.fallback = merged[theirs.fallback];
        theirs.lists |= ours->lists;
        *ours = theirs;
    }
    return merged;
}

static void merge(Linker *linker, const Object *member)
{
    Object *object = linker->object;
    const SymbolId *merged = merge_symbols(linker, member);
    for (uint32_t i = 0; i < member->sections.count; i++) {
        Section *section = member->sections.items[i];
        section->number = PUSH(object->arena, &object->sections, section) + 1;
        section->name = symbol_at(member, section->symbol)->name;
        section->symbol = merged[section->symbol];
        FOR_EACH (Relocation, relocation, &section->contents.relocations)
            relocation->symbol = merged[relocation->symbol];
    }
}

bool ehc_provide_from_runtime(Linker *linker, Text name)
{
    for (uint32_t i = 0; i < linker->members.count || compile_next_member(linker); i++) {
        if (defines(linker->members.items[i], name)) {
            merge(linker, linker->members.items[i]);
            return true;
        }
    }
    return false;
}
