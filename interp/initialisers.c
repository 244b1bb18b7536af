/* The functions that run before and after main: those of llvm.global_ctors and llvm.global_dtors,
 * and those that variables in the sections .CRT$XC... and .CRT$XT... point to. They are put in the
 * order that a linker gives them, by the names of their sections. */
#include <stdlib.h>

#include "codegen/coff/emitter.h"
#include "interp/machine.h"

typedef struct {
    Text section;
    uint32_t index;   /* among all that were found */
    uint64_t pointer; /* the address of the function's address */
} Entry;

typedef VECTOR(Entry) EntryList;

static void add_entry(AddressSpace *memory, EntryList *entries, Text section, uint64_t pointer)
{
    const Entry entry = {section, entries->count, pointer};
    PUSH(&memory->arena, entries, entry);
}

static void find_in_sections(Machine *machine, EntryList *entries, const char *prefix)
{
    const Module *module = machine->module;
    const uint32_t word = pointer_size(module);
    FOR_EACH_GLOBAL (id, module) {
        const Global *global = global_at(module, id);
        const Text section = name_text(&module->names, global->section);
        if (global->kind != GLOBAL_VARIABLE || !global->variable.is_defined ||
            !text_starts_with(section, prefix))
            continue;
        for (uint32_t at = 0; at + word <= type_at(module, global->variable.type)->size; at += word)
            add_entry(&machine->memory, entries, section, machine->globals[id].address + at);
    }
}

static bool is_initialiser_list(const Module *module, const Global *list)
{
    if (list->kind != GLOBAL_VARIABLE || type_at(module, list->variable.type)->shape != SHAPE_ARRAY)
        return false;
    const Type *entry = type_at(module, type_at(module, list->variable.type)->element);
    return entry->shape == SHAPE_STRUCT && entry->count >= 2 && entry->fields[0].type == TYPE_I32 &&
           entry->fields[1].type == TYPE_POINTER;
}

static void find_in_list(Machine *machine, EntryList *entries, bool are_constructors)
{
    const Module *module = machine->module;
    AddressSpace *memory = &machine->memory;
    const char *name = are_constructors ? "llvm.global_ctors" : "llvm.global_dtors";
    const GlobalId list = ehc_find_global(module, text_of(name));
    if (list == NO_GLOBAL)
        return;
    memory->location = global_at(module, list)->location;
    if (!is_initialiser_list(module, global_at(module, list)))
        FAIL(machine, "@%s must be an array of { i32, ptr, ptr }", name);
    const Type *array = type_at(module, global_at(module, list)->variable.type);
    const Type *entry = type_at(module, array->element);
    for (uint64_t i = 0; i < array->count; i++) {
        const uint64_t start = machine->globals[list].address + i * entry->size;
        const uint32_t priority = (uint32_t)ehc_load(memory, start, 4);
        add_entry(memory, entries,
                  ehc_initialiser_section_name(&memory->arena, are_constructors, priority),
                  start + entry->fields[1].offset);
    }
}

/* No two entries compare equal, so every qsort gives the same order. */
static int compare_entries(const void *first, const void *second)
{
    const Entry *left = first;
    const Entry *right = second;
    const int order = compare_texts(left->section, right->section);
    return order != 0 ? order : (left->index > right->index) - (left->index < right->index);
}

void ehc_run_initialisers(Machine *machine, bool are_constructors)
{
    EntryList entries = {0};
    find_in_sections(machine, &entries, are_constructors ? ".CRT$XC" : ".CRT$XT");
    find_in_list(machine, &entries, are_constructors);
    if (entries.count > 0)
        qsort(entries.items, entries.count, sizeof(Entry), compare_entries);
    for (uint32_t i = 0; i < entries.count && machine->library.exit == EXIT_NOT_ASKED; i++) {
        const uint64_t function = load_pointer(&machine->memory, entries.items[i].pointer);
        if (function != 0)
            ehc_run_function(machine, function, NULL, 0);
    }
}
