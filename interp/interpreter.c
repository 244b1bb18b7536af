/* A run from start to end: constructors, main, then what atexit was given and the destructors. */
#include "interp/machine.h"

#include "support/sort.h"
#include "transforms/passes.h"

enum {
    DEFAULT_STACK_LIMIT = 64 << 20,
    DEFAULT_HEAP_LIMIT = 512 << 20,
    CALCULATOR_VALUES = 8, /* `none`, two operands, an instruction and its result, with room over */
    FIRST_TRANSIT_SIZE = 256
};

static void run_function(Machine *machine, uint64_t address, const uint64_t *arguments,
                         uint32_t count)
{
    machine->activations.count = 0;
    ehc_start_call(machine, address, arguments, count, 0);
    ehc_execute(machine);
}

static bool is_initialiser_list(const Module *module, const Global *list)
{
    if (list->kind != GLOBAL_VARIABLE || type_at(module, list->variable.type)->shape != SHAPE_ARRAY)
        return false;
    const Type *entry = type_at(module, type_at(module, list->variable.type)->element);
    return entry->shape == SHAPE_STRUCT && entry->count >= 2 && entry->fields[0].type == TYPE_I32 &&
           entry->fields[1].type == TYPE_POINTER;
}

/* Runs the functions of a list such as llvm.global_ctors, by ascending priority. */
static void run_list(Machine *machine, const char *name)
{
    const Module *module = machine->module;
    Memory *memory = &machine->memory;
    const GlobalId list = ehc_find_global(module, text_of(name));
    if (list == NO_GLOBAL)
        return;
    memory->location = global_at(module, list)->location;
    if (!is_initialiser_list(module, global_at(module, list)))
        FAIL(machine, "@%s must be an array of { i32, ptr, ptr }", name);
    const Type *array = type_at(module, global_at(module, list)->variable.type);
    const Type *entry = type_at(module, array->element);
    const uint64_t start = machine->globals[list].address;
    uint64_t *keys = NEW_UNSET(&memory->arena, uint64_t, array->count);
    for (uint32_t i = 0; i < array->count; i++) {
        const uint32_t offset = i * entry->size;
        keys[i] = pair_key((uint32_t)ehc_load(memory, start + offset, 4), offset);
    }
    ehc_sort_keys(&module->context->scratch, keys, array->count);
    for (uint32_t i = 0; i < array->count && machine->library.exit == EXIT_NOT_ASKED; i++) {
        const uint64_t function =
            load_pointer(memory, start + (uint32_t)keys[i] + entry->fields[1].offset);
        if (function != 0)
            run_function(machine, function, NULL, 0);
    }
}

/* The program gets its name as its only argument, and an empty environment. */
static void run_main(Machine *machine, GlobalId entry)
{
    static const char name[] = "program";
    Memory *memory = &machine->memory;
    const uint64_t word = pointer_size(machine->module);
    const uint64_t list = ehc_stack_allocate(memory, 2 * word + sizeof name, 1);
    memcpy(ehc_writable(memory, list + 2 * word, sizeof name), name, sizeof name);
    store_pointer(memory, list, list + 2 * word);
    memory->location = global_at(machine->module, entry)->location;
    run_function(machine, machine->globals[entry].address, (uint64_t[]){1, list, list + word}, 3);
    if (machine->library.exit == EXIT_NOT_ASKED)
        machine->library.status = (int)sign_extend(machine->returned, 32);
}

static void run_exit_handlers(Machine *machine)
{
    ExitRequest *request = &machine->library.exit;
    while (*request != EXIT_AT_ONCE && machine->exit_handlers.count > 0) {
        *request = EXIT_NOT_ASKED;
        run_function(machine, POP(&machine->exit_handlers), NULL, 0);
    }
    if (*request != EXIT_AT_ONCE) {
        *request = EXIT_NOT_ASKED;
        run_list(machine, "llvm.global_dtors");
    }
}

static void run_program(void *argument)
{
    Machine *machine = argument;
    Arena *arena = &machine->memory.arena;
    const GlobalId entry = ehc_find_global(machine->module, text_of("main"));
    if (entry == NO_GLOBAL || (!global_body(machine->module, entry) &&
                               global_at(machine->module, entry)->kind != GLOBAL_ALIAS))
        FAIL(machine, "there is no function @main to run");
    machine->in_transit.arena = arena;
    RESERVE(arena, &machine->in_transit, FIRST_TRANSIT_SIZE);
    machine->calculator.module = machine->module;
    machine->calculator.values.items = NEW_ARRAY(arena, Value, CALCULATOR_VALUES);
    machine->calculator.values.capacity = CALCULATOR_VALUES;
    ehc_load_image(machine);
    run_list(machine, "llvm.global_ctors");
    if (machine->library.exit == EXIT_NOT_ASKED)
        run_main(machine, entry);
    run_exit_handlers(machine);
}

int ehc_run_machine(Module *module, RunOptions options, Tracer *tracer)
{
    Machine machine = {.module = module, .options = options, .tracer = tracer};
    machine.options.step_limit = options.step_limit ? options.step_limit : UINT64_MAX;
    machine.library = (Library){.memory = &machine.memory, .options = &machine.options};
    ehc_memory_init(&machine.memory, module,
                    options.stack_limit ? options.stack_limit : DEFAULT_STACK_LIMIT,
                    options.heap_limit ? options.heap_limit : DEFAULT_HEAP_LIMIT);
    const bool has_ended = ehc_attempt(module->context, run_program, &machine);
    ehc_memory_finish(&machine.memory);
    if (!has_ended)
        ehc_abandon(module->context);
    return machine.library.status;
}

int ehc_interpret(Module *module, RunOptions options)
{
    ehc_run_pass(ehc_find_pass(text_of("expand-intrinsics")), module);
    ehc_run_pass(ehc_find_pass(text_of("split-integers")), module);
    ehc_run_pass(ehc_find_pass(text_of("split-scope-exits")), module);
    return ehc_run_machine(module, options, NULL);
}
