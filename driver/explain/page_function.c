/* One function's facts for the page: its IR, blocks, states, frame and code. */
#include "driver/explain/page.h"

void ehc_write_page_line(const Page *page, const PrintedLine *line)
{
    ehc_write_text(page->json, "text", line->text);
    ehc_write_number(page->json, "block", line->block);
    ehc_write_number(page->json, "value", line->value);
    ehc_write_number(page->json, "line", ehc_line_number(&page->lines, line->location));
}

static StateId state_at(const ListedFunction *listed, const PrintedLine *line)
{
    if (!listed->model.of_block)
        return NO_STATE;
    const BlockStates *states = &listed->model.of_block[line->block];
    return opcode_of(listed->function, line->value) == OP_INVOKE ? states->invoke : states->body;
}

static void write_ir(const Page *page, const ListedFunction *listed)
{
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_LIST, "ir");
    FOR_EACH (const PrintedLine, line, &listed->printed.lines) {
        ehc_open_group(json, GROUP_ROW, NULL);
        ehc_write_page_line(page, line);
        if (line->value != NO_VALUE) {
            const Value *value = value_at(listed->function, line->value);
            write_string(json, "opcode", ehc_opcode_spellings[value->opcode]);
            ehc_write_number(json, "state", state_at(listed, line));
            if (is_call(value)) {
                write_string(json, "callee", ehc_describe_callee(listed->function, value));
                ehc_write_flag(json, "canThrow", ehc_is_shown_to_throw(listed->function, value));
            }
        }
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

static const char *edge_kind(const Function *function, const Value *terminator, BlockId target)
{
    if (target == ehc_unwind_target(function, terminator))
        return "unwind";
    if (terminator->opcode == OP_CATCHSWITCH)
        return "dispatch";
    return terminator->opcode == OP_CATCHRET ? "resume" : "normal";
}

static void write_blocks(TreeWriter *json, const ListedFunction *listed)
{
    const Function *function = listed->function;
    ehc_open_group(json, GROUP_LIST, "blocks");
    FOR_EACH_BLOCK (block, function) {
        const Value *terminator = terminator_of(function, block);
        ehc_open_group(json, GROUP_RECORD, NULL);
        ehc_write_number(json, "id", block);
        write_string(json, "name", listed->printed.block_names[block]);
        ehc_write_number(json, "colour", listed->colours[block]);
        ehc_open_group(json, GROUP_LIST, "edges");
        for (uint32_t i = 0; i < terminator->target_count; i++) {
            ehc_open_group(json, GROUP_ROW, NULL);
            ehc_write_number(json, "to", targets_of(terminator)[i]);
            write_string(json, "kind", edge_kind(function, terminator, targets_of(terminator)[i]));
            ehc_close_group(json);
        }
        ehc_close_group(json);
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

static void write_states(const Page *page, const ListedFunction *listed)
{
    static const char *const kinds[] = {
        [STATE_CLEANUP] = "cleanup", [STATE_TRY] = "try", [STATE_CATCH] = "catch"};
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_LIST, "states");
    for (StateId id = 0; id < (StateId)listed->model.states.count; id++) {
        const EhState *state = &listed->model.states.items[id];
        ehc_open_group(json, GROUP_ROW, NULL);
        write_string(json, "kind", kinds[state->kind]);
        ehc_write_number(json, "parent", state->parent);
        ehc_write_number(json, "pad", state->pad);
        write_string(json, "words", ehc_describe_state(page->listing, listed, id));
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

static void write_handlers(const Page *page, const ListedFunction *listed)
{
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_LIST, "handlers");
    FOR_EACH (const EhTry, entry, &listed->model.tries) {
        for (uint32_t i = 0; i < entry->handler_count; i++) {
            const EhHandler *handler = &listed->model.handlers.items[entry->first_handler + i];
            ehc_open_group(json, GROUP_ROW, NULL);
            ehc_write_number(json, "low", entry->low);
            ehc_write_number(json, "high", entry->high);
            ehc_write_number(json, "catchHigh", entry->catch_high);
            ehc_write_number(json, "pad", handler->pad);
            ehc_write_number(json, "object", handler->object);
            write_string(json, "words", ehc_describe_handler(page->listing, listed, handler));
            ehc_close_group(json);
        }
    }
    ehc_close_group(json);
}

static void write_frame(TreeWriter *json, const ListedFunction *listed)
{
    static const char *const kinds[] = {[AREA_LINKAGE] = "linkage",
                                        [AREA_LOCAL] = "local",
                                        [AREA_SPILL] = "spill",
                                        [AREA_RUNTIME] = "runtime"};
    ehc_open_group(json, GROUP_LIST, "frame");
    FOR_EACH (const FrameArea, area, &listed->frame) {
        ehc_open_group(json, GROUP_ROW, NULL);
        write_string(json, "kind", kinds[area->kind]);
        ehc_write_number(json, "offset", area->offset);
        ehc_write_number(json, "size", area->size);
        write_string(json, "name", area->name);
        write_string(json, "address", area->address);
        ehc_write_number(json, "value", area->alloca);
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

/* The function's number for each state of the piece's tables, from NO_STATE up. */
static void write_own_states(TreeWriter *json, const ListedFunction *listed,
                             const ListedPiece *piece)
{
    ehc_open_group(json, GROUP_LIST, "ownStates");
    for (StateId own = NO_STATE; own < (StateId)piece->own_states.count; own++)
        ehc_write_number(json, NULL, ehc_model_state(listed, piece, own));
    ehc_close_group(json);
}

static void write_pieces(const Page *page, const ListedFunction *listed)
{
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_LIST, "pieces");
    FOR_EACH (const ListedPiece, piece, &listed->pieces) {
        ehc_open_group(json, GROUP_RECORD, NULL);
        write_string(json, "symbol", piece->symbol);
        write_string(json, "words", ehc_describe_piece(page->listing, listed, &piece->code));
        ehc_write_number(json, "entry", piece->code.entry);
        ehc_write_number(json, "begin", piece->code.begin);
        ehc_write_flag(json, "isFunclet", is_funclet_piece(&piece->code));
        if (numbers_own_states(piece))
            write_own_states(json, listed, piece);
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

static void write_code(const Page *page, const ListedFunction *listed)
{
    static const char *const kinds[] = {
        [LISTED_PLAIN] = "plain", [LISTED_PROLOGUE] = "prologue", [LISTED_EPILOGUE] = "epilogue",
        [LISTED_CALL] = "call",   [LISTED_STATE_STORE] = "store", [LISTED_DATA] = "data"};
    TreeWriter *json = page->json;
    ehc_open_group(json, GROUP_LIST, "code");
    FOR_EACH (const ListedInstruction, instruction, &listed->instructions) {
        ehc_open_group(json, GROUP_ROW, NULL);
        write_string(json, "kind", kinds[instruction->kind]);
        ehc_write_number(json, "offset", instruction->offset);
        ehc_write_page_bytes(page, moved(listed->start, instruction->offset), instruction->size);
        write_string(json, "label", instruction->label);
        write_string(json, "text", instruction->text);
        write_string(json, "slot", instruction->slot);
        ehc_write_number(json, "piece", instruction->piece);
        ehc_write_number(json, "block", instruction->block);
        ehc_write_number(json, "value", instruction->origin);
        if (instruction->state != UNKNOWN_STATE)
            ehc_write_number(json, "state", instruction->state);
        ehc_close_group(json);
    }
    ehc_close_group(json);
}

void ehc_write_page_function(const Page *page, const ListedFunction *listed)
{
    TreeWriter *json = page->json;
    const GlobalId id = listed->function->global;
    ehc_open_group(json, GROUP_RECORD, NULL);
    ehc_write_number(json, "id", id);
    write_string(json, "name", global_name(page->listing->module, id));
    write_string(json, "personality", ehc_handler_name(page->listing, listed));
    write_ir(page, listed);
    write_blocks(json, listed);
    write_states(page, listed);
    write_handlers(page, listed);
    write_frame(json, listed);
    write_pieces(page, listed);
    write_code(page, listed);
    ehc_write_page_tables(page, listed);
    ehc_close_group(json);
}
