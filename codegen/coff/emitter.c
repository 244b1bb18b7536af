/* The emitter's course: functions as they are compiled, then everything else, then the file. */
#include <assert.h>

#include "codegen/coff/emitter_parts.h"
#include "codegen/coff/writer.h"

enum { FUNCTION_ALIGNMENT = 16 };

Emitter *ehc_start_object(const Module *module, Arena *arena)
{
    Emitter *emitter = NEW(arena, Emitter);
    *emitter = (Emitter){.module = module,
                         .object = ehc_new_object(arena, module->target),
                         .interned.arena = arena,
                         .symbols.arena = arena,
                         .plain_sections.arena = arena,
                         .pdata_sections.arena = arena,
                         .constants.arena = arena,
                         .unwind_infos.arena = arena,
                         .fh4_tables.arena = arena};
    return emitter;
}

/* An address inside the function, as a jump table holds, must not count from the function's symbol:
 * an incremental link binds that to a stub, and a weak one may be bound to other code. */
static void anchor_inner_addresses(const GlobalRecord *function, uint32_t first_relocation)
{
    Table *code = &function->section->contents;
    for (uint32_t i = first_relocation; i < code->relocations.count; i++) {
        Relocation *relocation = &code->relocations.items[i];
        uint8_t *field = code->bytes.items + relocation->offset;
        const uint32_t size = relocation_size(relocation->kind);
        if (relocation->symbol == function->symbol &&
            sign_extend(read_little_endian(field, size), 8 * size) > 0) {
            relocation->symbol = function->section->symbol;
            add_little_endian(field, function->offset, size);
        }
    }
}

static void name_inner_places(Emitter *emitter, const CompiledFunction *compiled)
{
    const Function *function = compiled->function;
    const GlobalRecord record = *ehc_global_record(emitter, function->global);
    FOR_EACH (const CodePiece, piece, &compiled->pieces)
        if (is_funclet_piece(piece))
            ehc_name_funclet(emitter, function->global, piece);
    FOR_EACH_BLOCK (block, function) {
        const GlobalId label = block_at(function, block)->label;
        if (label)
            ehc_define_symbol(&emitter->object, ehc_global_symbol(emitter, label), record.section,
                              record.offset + compiled->block_offsets[block]);
    }
}

void ehc_emit_function(Emitter *emitter, const CompiledFunction *compiled)
{
    const GlobalId id = compiled->function->global;
    const uint32_t alignment = MAX(global_at(emitter->module, id)->alignment, FUNCTION_ALIGNMENT);
    Table *code = &ehc_place_global(emitter, id, alignment)->contents;
    const uint32_t first_relocation = code->relocations.count;
    ehc_append_table(code, &compiled->code);
    anchor_inner_addresses(ehc_global_record(emitter, id), first_relocation);
    name_inner_places(emitter, compiled);
    ehc_list_inner_targets(emitter, compiled);
    ehc_emit_eh_tables(emitter, compiled);
}

Text ehc_symbol_name(const Emitter *emitter, SymbolId symbol)
{
    const Symbol *named = symbol_at(&emitter->object, symbol);
    return named->kind == SYMBOL_SECTION ? named->section->name : named->name;
}

Reference ehc_address_in_file(Emitter *emitter, GlobalId function)
{
    const GlobalRecord *record = ehc_global_record(emitter, function);
    return (Reference){(SymbolId)record->section->number, (int32_t)record->offset};
}

void ehc_patch_code(Emitter *emitter, GlobalId function, uint32_t offset, int32_t amount)
{
    const GlobalRecord *record = ehc_global_record(emitter, function);
    assert(record->is_placed && record->offset + offset + 4 <= section_size(record->section));
    add_little_endian(record->section->contents.bytes.items + record->offset + offset,
                      (uint32_t)amount, 4);
}

/* Nothing can jump to a label whose block was removed, so any address but null will do. */
static void define_removed_label(Emitter *emitter, GlobalId label)
{
    const SymbolId symbol = ehc_global_record(emitter, label)->symbol;
    if (!symbol || symbol_at(&emitter->object, symbol)->kind != SYMBOL_UNDEFINED)
        return;
    const GlobalId function = global_at(emitter->module, label)->label.function;
    const GlobalRecord *record = ehc_global_record(emitter, function);
    if (!record->is_placed)
        ehc_refuse_global(emitter, function,
                          "has no code in this object, so its blocks have no address");
    ehc_define_symbol(&emitter->object, symbol, record->section, record->offset);
}

void ehc_emit_data(Emitter *emitter)
{
    const Module *module = emitter->module;
    FOR_EACH_GLOBAL (id, module) {
        const Global *global = global_at(module, id);
        if (global->kind == GLOBAL_VARIABLE && ehc_is_defined_here(global) &&
            !ehc_is_only_in_ir(module, global))
            ehc_emit_variable(emitter, id);
    }
    FOR_EACH_GLOBAL (id, module) {
        const Global *global = global_at(module, id);
        if (global->kind == GLOBAL_ALIAS && ehc_is_defined_here(global))
            ehc_define_alias(emitter, id);
    }
    ehc_emit_initialiser_lists(emitter);
    ehc_emit_directives(emitter);
    FOR_EACH_GLOBAL (id, module)
        if (global_at(module, id)->kind == GLOBAL_LABEL)
            define_removed_label(emitter, id);
    FOR_EACH_GLOBAL (id, module)
        if (global_at(module, id)->kind == GLOBAL_VARIABLE &&
            ehc_global_record(emitter, id)->is_placed)
            ehc_emit_distances(emitter, id);
    ehc_finish_guard_lists(emitter);
}

void ehc_finish_object(Emitter *emitter, Buffer *out)
{
    ehc_emit_data(emitter);
    ehc_write_coff(&emitter->object, out);
}
