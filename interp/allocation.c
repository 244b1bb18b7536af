/* operator new, and the std::bad_alloc that it throws when the heap is full.
 *
 * A program need not describe that class itself, so its tables are made here. The object is laid
 * out as in Microsoft's headers: the address of its virtual table, a message, and a flag. */
#include "interp/exceptions.h"
#include "xdata/thrown.h"

enum { OBJECT_WORDS = 3 };

/* The C library has these, in the order of the virtual table. */
static const char *const virtual_functions[] = {"ehc.exception.destroy", "ehc.exception.what"};

static bool mentions_new(const Module *module)
{
    FOR_EACH_GLOBAL (id, module)
        if (strstr(global_name(module, id), "??2@") || strstr(global_name(module, id), "??_U@"))
            return true;
    return false;
}

void ehc_declare_virtual_functions(Module *module)
{
    const TypeId pointer = TYPE_POINTER;
    if (!mentions_new(module))
        return;
    for (size_t i = 0; i < COUNT_OF(virtual_functions); i++)
        ehc_declare_function(module, text_of(virtual_functions[i]),
                             ehc_plain_signature(module, pointer, &pointer, 1));
}

static uint64_t add_data(AddressSpace *memory, uint32_t size)
{
    return ehc_add_to_image(memory, size, pointer_size(memory->module))->address;
}

static uint64_t add_string(AddressSpace *memory, uint32_t offset, const char *string)
{
    const uint32_t size = (uint32_t)strlen(string) + 1;
    const uint64_t address = add_data(memory, offset + size);
    memcpy(ehc_writable(memory, address + offset, size), string, size);
    return address;
}

static void store_reference(AddressSpace *memory, uint64_t address, uint64_t target)
{
    const bool is_relative = memory->module->target == TARGET_X64;
    ehc_store(memory, address, is_relative ? target - image_base(memory) : target, 4);
}

static uint64_t add_catchable(AddressSpace *memory, const char *name)
{
    const uint64_t descriptor =
        add_string(memory, descriptor_name_offset(memory->module->target), name);
    const uint64_t catchable = add_data(memory, CATCHABLE_SIZE);
    store_reference(memory, catchable + CATCHABLE_DESCRIPTOR_AT, descriptor);
    ehc_store(memory, catchable + CATCHABLE_BASE_TABLE_AT, UINT32_MAX, 4);
    ehc_store(memory, catchable + CATCHABLE_OBJECT_SIZE_AT,
              (uint64_t)OBJECT_WORDS * pointer_size(memory->module), 4);
    return catchable;
}

static uint64_t add_throw_info(AddressSpace *memory)
{
    static const char *const names[] = {".?AVbad_alloc@std@@", ".?AVexception@std@@"};
    const uint64_t list = add_data(memory, FIRST_CATCHABLE_AT + 4 * COUNT_OF(names));
    ehc_store(memory, list, COUNT_OF(names), 4);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        store_reference(memory, list + FIRST_CATCHABLE_AT + 4 * i, add_catchable(memory, names[i]));
    const uint64_t info = add_data(memory, THROW_INFO_SIZE);
    store_reference(memory, info + THROW_INFO_CATCHABLES_AT, list);
    return info;
}

static uint64_t add_virtual_table(Machine *machine)
{
    const uint32_t word = pointer_size(machine->module);
    const uint64_t table = add_data(&machine->memory, word * COUNT_OF(virtual_functions));
    for (size_t i = 0; i < COUNT_OF(virtual_functions); i++) {
        const GlobalId id = ehc_find_global(machine->module, text_of(virtual_functions[i]));
        store_pointer(&machine->memory, table + word * i, machine->globals[id].address);
    }
    return table;
}

/* The object counts as part of the stack of its dispatch, and so ends with it. */
static void throw_bad_alloc(Machine *machine)
{
    AddressSpace *memory = &machine->memory;
    BadAlloc *tables = &machine->bad_alloc;
    if (tables->throw_info == 0) {
        tables->throw_info = add_throw_info(memory);
        tables->virtual_table = add_virtual_table(machine);
        tables->message = add_string(memory, 0, "bad allocation");
    }
    const uint64_t word = pointer_size(machine->module);
    const uint64_t base = stack_top(memory);
    const uint64_t object = ehc_stack_allocate(memory, OBJECT_WORDS * word, 1);
    store_pointer(memory, object, tables->virtual_table);
    store_pointer(memory, object + word, tables->message);
    ehc_throw(machine, object, tables->throw_info);
    top_of(machine)->stack_base = base;
}

void ehc_allocate_or_throw(Machine *machine, const Value *call)
{
    const uint64_t address = ehc_heap_allocate(&machine->memory, ehc_argument(machine, call, 0));
    if (address != 0)
        ehc_complete_call(machine, address);
    else
        throw_bad_alloc(machine);
}
