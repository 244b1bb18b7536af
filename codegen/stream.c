/* Compiling IR text one function at a time: read, verify, prepare, compile, forget. Each body then
 * takes the place of the last, in memory that is still in the cache.
 *
 * That suits nearly all that front ends write, but not a module that needs several bodies at once,
 * as filters and their parents do. There, and at any error, the attempt is given up without a word.
 * So errors come from one place alone, where the module is read as a whole. */
#include "codegen/compile.h"
#include "ir/attributes.h"
#include "ir/parser.h"

typedef struct {
    Module *module;
    Source source;
    Target target;
    CompileOptions options;
    Buffer *out;
    Arena parsing;
} Stream;

static bool compile_next_body(Compilation *compilation, Parser *parser)
{
    Module *module = compilation->module;
    Function *function = ehc_read_next_body(parser, emptied(&module->context->bodies));
    if (!function)
        return false;
    /* The entry's address is an error that only the check of all globals finds. */
    if (block_at(function, ENTRY_BLOCK)->label != NO_GLOBAL)
        ehc_abandon(module->context);
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    const Analyses analyses =
        ehc_prepare_alone(function, (PipelineOptions){.level = compilation->options.level});
    if (ehc_is_defined_here(global_at(module, function->global)))
        ehc_compile_function(compilation, analyses);
    ehc_arena_release(scratch_of(function), mark);
    function->arena = NULL;
    return true;
}

static void run(void *argument)
{
    Stream *stream = argument;
    Module *module = stream->module;
    Parser *parser = ehc_skim_module(module, stream->source, stream->target, &stream->parsing);
    const GlobalId first_added = (GlobalId)module->globals.count;
    if (!ehc_prepare_without_bodies(module, (PipelineOptions){.level = stream->options.level}))
        ehc_abandon(module->context);
    Compilation compilation = ehc_start_compilation(module, stream->options, stream->out->arena);
    while (compile_next_body(&compilation, parser))
        continue;
    /* Skimming meets the globals in another order, and both ways are to give the same bytes. */
    if (module->shows_global_ids)
        ehc_abandon(module->context);
    ehc_refuse_attributes(module);
    ehc_compile_added_functions(&compilation, first_added);
    ehc_finish_file(compilation.emitter, stream->options, stream->out);
}

bool ehc_stream_module(Module *module, Source source, Target target, CompileOptions options,
                       Buffer *out)
{
    Context *context = module->context;
    const Buffer before = *out;
    const ArenaMark mark = ehc_arena_mark(out->arena);
    Stream stream = {module, source, target, options, out, {.context = context}};
    const bool is_done = ehc_attempt_quietly(context, run, &stream);
    ehc_arena_free(&stream.parsing);
    if (is_done)
        return true;
    ehc_module_finish(module);
    if (context->has_run_out)
        ehc_fail_out_of_memory(context);
    ehc_module_init(module, context);
    ehc_arena_release(out->arena, mark);
    *out = before;
    return false;
}
