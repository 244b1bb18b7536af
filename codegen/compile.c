/* The whole pipeline, one function at a time. */
#include "codegen/compile.h"

#include "analysis/states.h"
#include "codegen/x86/frame.h"
#include "transforms/funclets/seh.h"
#include "transforms/legalise/legalise.h"

static MachineFunction start_machine_function(Backend *backend, const Function *function,
                                              const EhModel *model)
{
    MachineFunction machine = {.backend = backend,
                               .processor = backend->processor,
                               .arena = scratch_of(function),
                               .function = function,
                               .model = model};
    machine.virtuals.capacity = FIRST_VIRTUAL + function->values.count;
    machine.virtuals.items = NEW_ARRAY(machine.arena, Virtual, machine.virtuals.capacity);
    machine.virtuals.count = FIRST_VIRTUAL;
    ehc_new_slot(&machine, 0, 1); /* NO_SLOT */
    return machine;
}

static void note_escaped_slots(Backend *backend, const MachineFunction *machine)
{
    for (uint32_t i = 0; i < machine->frame.escaped.count; i++)
        *ehc_map_slot(&backend->escaped_offsets, pair_key((uint32_t)machine->function->global, i)) =
            (uint32_t)ehc_offset_from_establisher(machine, machine->frame.escaped.items[i]);
}

static bool uses_fh4(const Function *function, const EhModel *model, CompileOptions options)
{
    const Module *module = function->module;
    if (model->personality != PERSONALITY_CXX)
        return false;
    const bool is_asked =
        strcmp(global_name(module, function->personality), "__CxxFrameHandler4") == 0;
    if (is_asked && module->target != TARGET_X64)
        ehc_fail(module->context, global_at(module, function->global)->location,
                 "the personality @__CxxFrameHandler4 exists only on x64");
    return is_asked || options.tables == TABLES_FH4;
}

static CompiledFunction generate_code(MachineFunction *machine, const Cfg *cfg,
                                      const Colours *colours)
{
    const Layout layout = ehc_lay_out_blocks(machine, cfg, colours);
    ehc_select_instructions(machine, cfg, &layout);
    if (machine->frame.node_size > 0)
        ehc_store_states(machine);
    if (machine->backend->is_optimising)
        ehc_sink_steps(machine);
    ehc_allocate_registers(machine);
    if (machine->backend->is_optimising)
        ehc_share_local_slots(machine);
    ehc_tidy_jumps(machine);
    if (machine->backend->is_optimising)
        ehc_drop_needless_tests(machine);
    ehc_lay_out_frame(machine);
    return ehc_assemble(machine);
}

static const Pass legalisation = {
    .name = "legalise",
    .purpose = "Rewrite what the processor has no instructions for.",
    .reason = "Selection can then turn each operation into code by itself."};

static void compile_function(Backend *backend, Function *function, CompileOptions options)
{
    Analyses analyses = ehc_run_passes(ehc_pipeline(LEVEL_O0), function, options.watcher.passes);
    if (ehc_legalise(function))
        forget_analyses(&analyses);
    if (backend->needs_catch_unwinder && ehc_personality(function) == PERSONALITY_CXX &&
        backend->catch_unwinder == NO_GLOBAL)
        backend->catch_unwinder = ehc_add_catch_unwinder(backend->module);
    if (ehc_isolate_invokes(function))
        forget_analyses(&analyses);
    if (options.watcher.passes.changed)
        options.watcher.passes.changed(options.watcher.passes.user, &legalisation, function);
    const Cfg *cfg = ehc_cfg_of(&analyses);
    const Colours *colours = ehc_colours_of(&analyses);
    const EhModel model = ehc_number_states(cfg, colours);

    MachineFunction machine = start_machine_function(backend, function, &model);
    if (uses_fh4(function, &model, options))
        ehc_find_short_forms(&machine, cfg);
    const CompiledFunction compiled = generate_code(&machine, cfg, colours);
    ehc_emit_function(backend->emitter, &compiled);
    note_escaped_slots(backend, &machine);
    if (options.watcher.compiled)
        options.watcher.compiled(options.watcher.passes.user, &machine, &compiled, colours,
                                 ehc_address_in_file(backend->emitter, function->global));
}

static void compile_global(Backend *backend, Module *module, GlobalId id, CompileOptions options)
{
    if (!global_body(module, id) || !ehc_is_defined_here(global_at(module, id)))
        return;
    Arena *scratch = &module->context->scratch;
    const ArenaMark mark = ehc_arena_mark(scratch);
    compile_function(backend, global_body(module, id), options);
    ehc_arena_release(scratch, mark);
}

/* A filter may be compiled before the function whose locals it reads. */
static void complete_recoveries(const Backend *backend)
{
    FOR_EACH (const Recovery, recovery, &backend->recoveries) {
        const uint64_t key = pair_key((uint32_t)recovery->parent, recovery->index);
        if (recovery->offset != 0)
            ehc_patch_code(backend->emitter, recovery->function, recovery->offset,
                           (int32_t)ehc_map_get(&backend->escaped_offsets, key));
    }
}

void ehc_compile_module(Module *module, CompileOptions options, Buffer *out)
{
    if (options.tables == TABLES_FH4 && module->target != TARGET_X64)
        ehc_fail(module->context, NO_LOCATION, "FH4 tables exist only on x64");
    ehc_prepare_module(module, options);
    Backend backend = {.module = module,
                       .processor = ehc_processor_of(module->target),
                       .emitter = ehc_start_object(module, out->arena),
                       .arena = out->arena,
                       .is_watched = options.watcher.compiled != NULL,
                       .is_optimising = options.level == LEVEL_O2,
                       .mentions_longjmp = ehc_find_global(module, text_of("longjmp")) != NO_GLOBAL,
                       .needs_catch_unwinder =
                           module->target == TARGET_X86 &&
                           ehc_find_global(module, text_of("_setjmp3")) != NO_GLOBAL,
                       .escaped_alignments.arena = out->arena,
                       .escaped_offsets.arena = out->arena};
    ehc_separate_sections(backend.emitter, options.has_function_sections,
                          options.has_data_sections);
    const GlobalList globals = ehc_globals_in_source_order(module, out->arena);
    FOR_EACH (const GlobalId, id, &globals)
        compile_global(&backend, module, *id, options);
    for (GlobalId added = (GlobalId)(globals.count + 1); added < module->globals.count; added++)
        compile_global(&backend, module, added, options);
    complete_recoveries(&backend);
    if (options.is_executable)
        ehc_finish_executable(backend.emitter, out);
    else
        ehc_finish_object(backend.emitter, out);
}
