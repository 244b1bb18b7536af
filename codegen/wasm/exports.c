/* Giving back the frames that an exception from the host has passed through.
 *
 * Unwinding leaves the stack pointer where it was, for a catch to restore, and no catch takes such
 * an exception. So the host calls each export through a wrapper that does the same:
 *
 *   stack = the stack pointer; frames = the innermost frame with pads
 *   try                 call the function; return
 *   catch $exception    rethrow: a catch beyond the host has been chosen, and needs the object
 *   catch_all           land(frames); the stack pointer = stack; rethrow */
#include "codegen/wasm/program.h"

typedef struct {
    WasmProgram *program;
    uint32_t chain; /* the address of ehc.frames; 0 if no function has pads */
    RoutineId land; /* if one has */
    WasmCode code;
} Wrapping;

static void add(Wrapping *wrapping, WasmType type, WasmOperation operation, uint64_t operand)
{
    PUSH(wrapping->program->arena, &wrapping->code, (WasmInstruction){operation, type, operand});
}

static void put_entry(Wrapping *wrapping, uint32_t stack, uint32_t frames)
{
    add(wrapping, WASM_VOID, W_GLOBAL_GET, STACK_POINTER);
    add(wrapping, WASM_VOID, W_LOCAL_SET, stack);
    if (wrapping->chain) {
        add(wrapping, WASM_I32, W_CONST, wrapping->chain);
        add(wrapping, WASM_I32, W_LOAD, 0);
        add(wrapping, WASM_VOID, W_LOCAL_SET, frames);
    }
}

static void put_handlers(Wrapping *wrapping, uint32_t stack, uint32_t frames)
{
    add(wrapping, WASM_VOID, W_CATCH, EXCEPTION_TAG);
    add(wrapping, WASM_VOID, W_RETHROW, 0);
    add(wrapping, WASM_VOID, W_CATCH_ALL, 0);
    if (wrapping->chain) {
        add(wrapping, WASM_VOID, W_LOCAL_GET, frames);
        add(wrapping, WASM_I32, W_CONST, UINT32_MAX); /* all of that frame's own catches go on */
        add(wrapping, WASM_VOID, W_CALL, wrapping->land);
    }
    add(wrapping, WASM_VOID, W_LOCAL_GET, stack);
    add(wrapping, WASM_VOID, W_GLOBAL_SET, STACK_POINTER);
    add(wrapping, WASM_VOID, W_RETHROW, 0);
}

static void wrap(Wrapping *wrapping, RoutineId id)
{
    WasmProgram *program = wrapping->program;
    Routine wrapper = *routine_at(program, id);
    const WasmSignature signature = program->signatures.items[wrapper.signature];
    wrapper.locals = (WasmTypeList){0};
    const uint32_t first_local = signature.parameters.count;
    const uint32_t stack = first_local + PUSH(program->arena, &wrapper.locals, WASM_I32);
    const uint32_t frames = first_local + PUSH(program->arena, &wrapper.locals, WASM_I32);
    wrapping->code = (WasmCode){0};
    put_entry(wrapping, stack, frames);
    add(wrapping, signature.result, W_TRY, 0);
    for (uint32_t i = 0; i < signature.parameters.count; i++)
        add(wrapping, WASM_VOID, W_LOCAL_GET, i);
    add(wrapping, WASM_VOID, W_CALL, id);
    put_handlers(wrapping, stack, frames);
    add(wrapping, WASM_VOID, W_END, 0);
    wrapper.code = wrapping->code;
    wrapper.is_wrapper = true;
    routine_at(program, id)->is_export = false;
    PUSH(program->arena, &program->routines, wrapper);
}

static bool has_imports(const WasmProgram *program)
{
    FOR_EACH (const Routine, routine, &program->routines)
        if (routine->is_import)
            return true;
    return false;
}

void ehc_wasm_wrap_exports(WasmProgram *program)
{
    if (!has_imports(program))
        return;
    Wrapping wrapping = {.program = program};
    if (program->has_pads) {
        wrapping.chain = ehc_wasm_chain_address(program);
        wrapping.land = ehc_wasm_routine(program, ehc_wasm_runtime_symbol(program, "ehc.land"));
    }
    const uint32_t count = program->routines.count;
    for (RoutineId id = NO_ROUTINE + 1; id < count; id++)
        if (routine_at(program, id)->is_export)
            wrap(&wrapping, id);
}
