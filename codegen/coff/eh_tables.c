/* Placing a function's exception tables in the object, and tying them to its code.
 *
 * On x64 the unwinder starts from an address. It finds a .pdata record for the piece of code, and
 * from there the UNWIND_INFO, the personality, and that routine's table:
 *
 *   .pdata  parent  --> UNWIND_INFO, personality, FuncInfo or scope table
 *           catch   --> UNWIND_INFO, personality, the same FuncInfo
 *           cleanup --> UNWIND_INFO
 *
 * On x86 the running code links a registration node into a list, and that names both.
 *
 * Code is addressed from the start of its section. The function's own symbol would not do, as the
 * linker may bind that to another definition, or to a stub. */
#include <assert.h>

#include "analysis/pad_exits.h"
#include "codegen/coff/emitter_parts.h"
#include "xdata/fh3.h"
#include "xdata/scope_table.h"

enum { TABLE_ALIGNMENT = 4, MOV_EAX = 0xB8, JMP = 0xE9, RET = 0xC3, EXECUTE_HANDLER = 1 };

static Section *plain_xdata(Emitter *emitter)
{
    return ehc_plain_section(emitter, text_of(".xdata"), SECTION_READ_ONLY);
}

static bool has_handler(const Tables *tables, const CodePiece *piece)
{
    return tables->xdata && (piece->kind == PIECE_PARENT || piece->kind == PIECE_CATCH);
}

/* An x86 scope table has no way to say "always": it takes a null filter for a __finally. */
static SymbolId always_filter(Emitter *emitter)
{
    if (emitter->always_filter)
        return emitter->always_filter;
    Section *text = ehc_plain_section(emitter, text_of(".text"), SECTION_CODE);
    emitter->always_filter = ehc_add_symbol(
        &emitter->object, (Symbol){.name = text_of(ALWAYS_FILTER_NAME), .is_function = true});
    ehc_define_symbol(&emitter->object, emitter->always_filter, text, section_size(text));
    put_byte(&text->contents.bytes, MOV_EAX);
    put_field(&text->contents, EXECUTE_HANDLER);
    put_byte(&text->contents.bytes, RET);
    return emitter->always_filter;
}

static SymbolId selector_symbol(const Tables *tables, const EhHandler *handler)
{
    if (handler->selector)
        return ehc_linked_symbol(tables->emitter, handler->selector);
    const bool needs_filter = tables->emitter->module->target == TARGET_X86 &&
                              is_seh(tables->compiled->model->personality);
    return needs_filter ? always_filter(tables->emitter) : NO_SYMBOL;
}

static HandlerPlacement *place_handlers(const Tables *tables)
{
    const CompiledFunction *compiled = tables->compiled;
    const EhModel *model = compiled->model;
    Map parent_frame_slots = {.arena = tables->scratch};
    FOR_EACH (const CodePiece, piece, &compiled->pieces)
        if (piece->kind == PIECE_CATCH)
            *ehc_map_slot(&parent_frame_slots, piece->entry) = piece->parent_frame_slot;

    HandlerPlacement *placed = NEW_UNSET(tables->scratch, HandlerPlacement, model->handlers.count);
    for (uint32_t i = 0; i < model->handlers.count; i++) {
        const EhHandler *handler = &model->handlers.items[i];
        placed[i] = (HandlerPlacement){
            .selector = {selector_symbol(tables, handler), 0},
            .code = block_address(tables, handler->pad),
            .object_offset = handler->object ? compiled->catch_object_offsets[i] : 0,
            .parent_frame_slot = ehc_map_get(&parent_frame_slots, handler->pad),
        };
    }
    return placed;
}

static Reference *place_cleanups(const Tables *tables)
{
    const EhModel *model = tables->compiled->model;
    Reference *placed = NEW_ARRAY(tables->scratch, Reference, model->states.count);
    for (uint32_t i = 0; i < model->states.count; i++)
        if (model->states.items[i].kind == STATE_CLEANUP)
            placed[i] = block_address(tables, model->states.items[i].pad);
    return placed;
}

static void place_states(const Tables *tables, Placement *placement)
{
    const CompiledFunction *compiled = tables->compiled;
    IpMapper mapper = {placement, tables->scratch, code_address(tables, 0), compiled->states.items,
                       compiled->states.items + compiled->states.count};
    FOR_EACH (const CodePiece, piece, &compiled->pieces)
        if (has_handler(tables, piece))
            ehc_map_piece(&mapper, piece->begin, piece->end);
}

static Placement place_model(const Tables *tables)
{
    const Module *module = tables->emitter->module;
    Placement placement = {.target = module->target,
                           .cleanups = place_cleanups(tables),
                           .handlers = place_handlers(tables),
                           .unwind_help_offset = tables->compiled->unwind_help_offset,
                           .cookie_offset = tables->compiled->cookie_offset,
                           .catches_faults = cxx_catches_faults(module)};
    if (module->target == TARGET_X64)
        place_states(tables, &placement);
    return placement;
}

Reference ehc_table_reference(Emitter *emitter, const Function *function)
{
    GlobalRecord *record = ehc_global_record(emitter, function->global);
    if (!record->table) {
        const char *prefix = is_seh(ehc_personality(function)) ? "__sehtable$" : "$cppxdata$";
        record->table = ehc_derived_symbol(emitter, prefix, function->global);
    }
    return (Reference){record->table, 0};
}

/* An x64 __finally funclet has no scope table. With one, the runtime would hand the funclet's frame
 * to filters and funclets that expect the parent's. */
static void refuse_scopes_in_funclets(const Function *function)
{
    FOR_EACH_BLOCK (block, function) {
        const ValueId pad = ehc_pad_of(function, block);
        if (pad != NO_VALUE && opcode_of(function, parent_pad(function, pad)) == OP_CLEANUPPAD)
            FAIL_AT(function, pad,
                    "on x64 a __finally funclet cannot hold a __try; move it into a function of "
                    "its own");
    }
}

static void emit_personality_table(Tables *tables)
{
    const EhModel *model = tables->compiled->model;
    Placement placement = place_model(tables);
    if (tables->compiled->fh4_pads) {
        tables->fh4_infos = ehc_place_fh4_tables(tables, &placement);
        return;
    }
    if (model->personality == PERSONALITY_SEH_X64) {
        refuse_scopes_in_funclets(tables->compiled->function);
        ehc_put_scope_table(&tables->handler_data, model, &placement, tables->scratch);
        return;
    }
    Section *xdata = tables->xdata;
    const Reference table = ehc_table_reference(tables->emitter, tables->compiled->function);
    ehc_define_symbol(&tables->emitter->object, table.symbol, xdata,
                      ehc_align_section(xdata, TABLE_ALIGNMENT));
    ehc_put_reference(&tables->handler_data, RELOCATE_IMAGE_RELATIVE, table);
    if (model->personality == PERSONALITY_CXX)
        ehc_put_fh3(&xdata->contents, xdata->symbol, model, &placement, tables->scratch);
    else
        ehc_put_scope_table(&xdata->contents, model, &placement, tables->scratch);
}

SymbolId ehc_thunk_symbol(Emitter *emitter, const Function *function)
{
    GlobalRecord *record = ehc_global_record(emitter, function->global);
    if (!record->thunk) {
        record->thunk = is_seh(ehc_personality(function))
                            ? ehc_global_symbol(emitter, function->personality)
                            : ehc_derived_symbol(emitter, "__ehhandler$", function->global);
        /* link.exe accepts no other type in .sxdata. */
        symbol_at(&emitter->object, record->thunk)->is_function = true;
        add_to_list(&emitter->object, record->thunk, LIST_SAFE_HANDLERS);
    }
    return record->thunk;
}

/* A C++ registration node has no room for the table's address, so a thunk supplies it. */
static void emit_x86_handler(const Tables *tables)
{
    Emitter *emitter = tables->emitter;
    const Function *function = tables->compiled->function;
    const SymbolId handler = ehc_thunk_symbol(emitter, function);
    if (tables->compiled->model->personality != PERSONALITY_CXX)
        return;
    Table *code = &tables->code->contents;
    ehc_define_symbol(&emitter->object, handler, tables->code, code->bytes.count);
    put_byte(&code->bytes, MOV_EAX);
    ehc_put_reference(code, RELOCATE_ABSOLUTE_32, ehc_table_reference(emitter, function));
    put_byte(&code->bytes, JMP);
    ehc_put_reference(code, RELOCATE_PC_RELATIVE,
                      (Reference){ehc_global_symbol(emitter, function->personality), 0});
}

/* Fills `record`, and returns whether it names a handler. */
static bool make_unwind_info(const Tables *tables, const CodePiece *piece, Table *record)
{
    Emitter *emitter = tables->emitter;
    record->bytes.count = record->relocations.count = 0;
    const bool catches = tables->compiled->model->handlers.count > 0;
    if (tables->fh4_infos) {
        const Reference info = tables->fh4_infos[piece - tables->compiled->pieces.items];
        ehc_put_unwind_info(
            record, &piece->prologue,
            info.symbol ? ehc_runtime_symbol(emitter, "__CxxFrameHandler4") : NO_SYMBOL, catches);
        if (info.symbol)
            ehc_put_reference(record, RELOCATE_IMAGE_RELATIVE, info);
        return info.symbol != NO_SYMBOL;
    }
    const bool names_handler = has_handler(tables, piece);
    ehc_put_unwind_info(record, &piece->prologue,
                        names_handler
                            ? ehc_global_symbol(emitter, tables->compiled->function->personality)
                            : NO_SYMBOL,
                        catches);
    return names_handler;
}

/* Equal records are written once. One that has a handler leads to this function's table, so only
 * its own pieces share it; any other serves the whole object, from a section that is always kept.
 */
static Reference unwind_info(const Tables *tables, const CodePiece *piece, Table *record)
{
    Emitter *emitter = tables->emitter;
    const bool names_handler = make_unwind_info(tables, piece, record);
    Section *xdata = names_handler ? tables->xdata : plain_xdata(emitter);
    const Name bytes = ehc_intern(&emitter->interned, buffer_text(&record->bytes));
    uint32_t *known = ehc_map_slot(
        &emitter->unwind_infos,
        pair_key(bytes, names_handler ? tables->compiled->function->global : NO_GLOBAL));
    if (!*known) {
        *known = ehc_align_section(xdata, TABLE_ALIGNMENT) + 1;
        ehc_append_table(&xdata->contents, record);
        if (names_handler)
            ehc_append_table(&xdata->contents, &tables->handler_data);
    }
    return address_in(xdata, *known - 1);
}

/* link.exe wants each .pdata section in address order, as it is if it covers one code section. */
static Section *pdata_section(const Tables *tables)
{
    Emitter *emitter = tables->emitter;
    uint32_t *number = ehc_dense_slot(&emitter->pdata_sections, tables->code->number);
    if (!*number) {
        Section *pdata = ehc_dependent_section(emitter, text_of(".pdata"), tables->code);
        ehc_align_section(pdata, TABLE_ALIGNMENT);
        *number = pdata->number;
    }
    return emitter->object.sections.items[*number - 1];
}

static void emit_unwind_records(const Tables *tables)
{
    Table record = {.bytes.arena = tables->scratch};
    FOR_EACH (const CodePiece, piece, &tables->compiled->pieces) {
        if (piece->prologue.step_count == 0 && !has_handler(tables, piece))
            continue;
        assert(piece->begin < piece->end);
        const Reference info = unwind_info(tables, piece, &record);
        ehc_put_runtime_function(&pdata_section(tables)->contents,
                                 code_address(tables, piece->begin),
                                 code_address(tables, piece->end), info);
    }
}

void ehc_emit_eh_tables(Emitter *emitter, const CompiledFunction *compiled)
{
    const GlobalRecord *record = ehc_global_record(emitter, compiled->function->global);
    Arena *scratch = emitter_scratch(emitter);
    const ArenaMark mark = ehc_arena_mark(scratch);
    Tables tables = {.emitter = emitter,
                     .compiled = compiled,
                     .scratch = scratch,
                     .code = record->section,
                     .start = record->offset,
                     .handler_data.bytes.arena = scratch};

    assert(compiled->model->personality != PERSONALITY_FOREIGN);
    if (compiled->model->personality != PERSONALITY_NONE) {
        tables.xdata = is_comdat(tables.code)
                           ? ehc_dependent_section(emitter, text_of(".xdata"), tables.code)
                           : plain_xdata(emitter);
        emit_personality_table(&tables);
    }
    if (emitter->module->target == TARGET_X64)
        emit_unwind_records(&tables);
    else if (tables.xdata)
        emit_x86_handler(&tables);
    ehc_arena_release(scratch, mark);
}
