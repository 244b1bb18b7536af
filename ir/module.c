/* A module's life, and its table of globals. */
#include "ir/module.h"

#include "support/buffer.h"
#include "support/sort.h"

const char ehc_image_base_name[] = "__ImageBase";

const char *const ehc_module_flag_spellings[] = {"cfguard",      "ehcontguard", "ms-kernel",
                                                 "eh-synch-cxx", "CodeView",    "optimised"};

#define AS_SPELLING(id, spelling) spelling,
const char *const ehc_linkage_spellings[] = {EHC_LINKAGES(AS_SPELLING)};
const char *const ehc_selection_spellings[] = {EHC_SELECTIONS(AS_SPELLING)};

void ehc_module_init(Module *module, Context *context)
{
    Arena *arena = &module->arena;
    *module = (Module){.context = context,
                       .arena.context = context,
                       .names.arena = arena,
                       .shapes.arena = arena,
                       .interned.arena = arena,
                       .globals_by_name.arena = arena,
                       .comdats_by_name.arena = arena,
                       .last_suffixes.arena = arena};
}

void ehc_set_target(Module *module, Target target)
{
    module->target = target;
    ehc_lay_out_scalars(module, USUAL_ALIGNMENTS);
    PUSH(&module->arena, &module->signatures, (Signature){0});
    PUSH(&module->arena, &module->globals, (Global){0});
    PUSH(&module->arena, &module->comdats, (Comdat){0});
}

void ehc_module_finish(Module *module)
{
    if (module->context->source == &module->source)
        module->context->source = NULL;
    ehc_arena_free(&module->arena);
}

const char *ehc_triple_of(Target target)
{
    return target == TARGET_X64 ? "x86_64-pc-windows-msvc" : "i686-pc-windows-msvc";
}

static bool contains(Text text, const char *part)
{
    for (size_t i = 0; i < text.length; i++)
        if (text_starts_with((Text){text.bytes + i, text.length - i}, part))
            return true;
    return false;
}

Target ehc_target_of_triple(Text triple)
{
    const bool is_msvc = (contains(triple, "-windows") || contains(triple, "-win32")) &&
                         !contains(triple, "-gnu") && !contains(triple, "-cygnus") &&
                         !contains(triple, "-itanium") && !contains(triple, "-elf");
    if (is_msvc && (text_starts_with(triple, "x86_64-") || text_starts_with(triple, "amd64-")))
        return TARGET_X64;
    if (is_msvc && triple.bytes[0] == 'i' && memcmp(triple.bytes + 2, "86-", 3) == 0)
        return TARGET_X86;
    return TARGET_UNSPECIFIED;
}

GlobalId ehc_find_global(const Module *module, Text name)
{
    return (GlobalId)dense_get(&module->globals_by_name, ehc_find_name(&module->names, name));
}

GlobalId ehc_mention_global(Module *module, Text name, Location location)
{
    const Name interned = ehc_intern(&module->names, name);
    uint32_t *id = ehc_dense_slot(&module->globals_by_name, interned);
    if (*id == NO_GLOBAL)
        *id = PUSH(&module->arena, &module->globals,
                   (Global){.name = interned, .location = location});
    return (GlobalId)*id;
}

GlobalId ehc_add_global(Module *module, GlobalKind kind, Text name, Location location)
{
    if (name.length == 0)
        return (GlobalId)PUSH(&module->arena, &module->globals,
                              (Global){.kind = kind, .location = location});

    const Name stem = ehc_intern(&module->names, name);
    Buffer unique = {.arena = &module->context->scratch};
    ehc_put_bytes(&unique, name.bytes, name.length);
    while (ehc_find_global(module, buffer_text(&unique)) != NO_GLOBAL) {
        unique.count = (uint32_t)name.length;
        ehc_put_format(&unique, ".%u", ++*ehc_map_slot(&module->last_suffixes, stem));
    }
    const GlobalId id = ehc_mention_global(module, buffer_text(&unique), location);
    global_at(module, id)->kind = kind;
    return id;
}

ComdatId ehc_find_comdat(const Module *module, Name name)
{
    return (ComdatId)dense_get(&module->comdats_by_name, name);
}

ComdatId ehc_add_comdat(Module *module, Name name)
{
    const uint32_t id = PUSH(&module->arena, &module->comdats, (Comdat){.name = name});
    *ehc_dense_slot(&module->comdats_by_name, name) = id;
    return (ComdatId)id;
}

GlobalId ehc_add_label(Module *module, GlobalId function, BlockId block, Location location)
{
    return (GlobalId)PUSH(&module->arena, &module->globals,
                          (Global){.kind = GLOBAL_LABEL,
                                   .location = location,
                                   .linkage = LINKAGE_PRIVATE,
                                   .label = {function, block}});
}

/* The input may use an intrinsic's name for other types, or in an older shape. A further suffix
 * makes another name for the same intrinsic. */
static GlobalId mention_intrinsic(Module *module, Text name, SignatureId signature)
{
    Buffer other = {.arena = &module->context->scratch};
    ehc_put_bytes(&other, name.bytes, name.length);
    for (;; ehc_put_string(&other, ".v2")) {
        const GlobalId id = ehc_mention_global(module, buffer_text(&other), NO_LOCATION);
        const Global *global = global_at(module, id);
        if (global->kind == GLOBAL_UNDEFINED ||
            (global->kind == GLOBAL_FUNCTION && global->function.signature == signature))
            return id;
    }
}

GlobalId ehc_declare_function(Module *module, Text name, SignatureId signature)
{
    const GlobalId id = text_starts_with(name, "llvm.")
                            ? mention_intrinsic(module, name, signature)
                            : ehc_mention_global(module, name, NO_LOCATION);
    Global *global = global_at(module, id);
    if (global->kind == GLOBAL_UNDEFINED) {
        *global = (Global){.kind = GLOBAL_FUNCTION, .name = global->name};
        global->function.signature = signature;
        global->function.intrinsic = ehc_find_intrinsic(name);
    }
    return id;
}

bool ehc_add_callback(Module *module, Global *broker, Callback callback)
{
    Callback **link = &broker->function.callbacks;
    for (; *link; link = &(*link)->next)
        if ((*link)->callee == callback.callee)
            return false;
    *link = DUPLICATE(&module->arena, &callback, 1);
    return true;
}

bool ehc_is_all_zeros(const Module *module, const Variable *variable)
{
    for (uint32_t i = 0; variable->bytes && i < type_at(module, variable->type)->size; i++)
        if (variable->bytes[i] != 0)
            return false;
    return variable->pointers.count == 0;
}

bool ehc_is_defined_here(const Global *global)
{
    if (global->linkage == LINKAGE_AVAILABLE_EXTERNALLY)
        return false;
    if (global->kind == GLOBAL_VARIABLE)
        return global->variable.is_defined;
    if (global->kind == GLOBAL_FUNCTION)
        return global->function.body != NULL;
    return global->kind != GLOBAL_UNDEFINED;
}

static Address moved(Address address, int64_t distance)
{
    return (Address){address.global, (int32_t)(uint32_t)(address.offset + distance)};
}

/* The next step along a chain of aliases: straight to its end, once that is known. */
static Address step_from(const Module *module, Address alias)
{
    const Global *global = global_at(module, alias.global);
    return moved(global->alias.end.global ? global->alias.end : global->alias.target, alias.offset);
}

Address ehc_resolve_alias(const Module *module, Address address)
{
    Address end = address;
    while (global_at(module, end.global)->kind == GLOBAL_ALIAS)
        end = step_from(module, end);
    while (address.global != end.global) {
        const Address next = step_from(module, address);
        global_at(module, address.global)->alias.end = moved(end, -(int64_t)address.offset);
        address = next;
    }
    return end;
}

GlobalList ehc_globals_in_source_order(const Module *module, Arena *arena)
{
    const uint32_t count = module->globals.count - 1;
    uint64_t *keys = NEW_UNSET(arena, uint64_t, count);
    FOR_EACH_GLOBAL (id, module) /* NO_LOCATION wraps round to the end */
        keys[id - 1] = pair_key((uint32_t)global_at(module, id)->location - 1, (uint32_t)id);
    ehc_sort_keys(arena, keys, count);

    GlobalList list = {0};
    RESERVE(arena, &list, count);
    for (uint32_t i = 0; i < count; i++)
        PUSH(arena, &list, (GlobalId)(uint32_t)keys[i]);
    return list;
}

bool ehc_is_thread_local(const Module *module, GlobalId global)
{
    const Global *behind =
        global_at(module, ehc_resolve_alias(module, (Address){global, 0}).global);
    return behind->kind == GLOBAL_VARIABLE && behind->variable.is_thread_local;
}
