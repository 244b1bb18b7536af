/* A printed function, cut into lines that each know their block and instruction. */
#include <assert.h>

#include "ir/text/print.h"

/* A switch takes several lines. */
static void cut_lines(Buffer *text, const PrintedFunction *starts, PrintedFunction *printed)
{
    const char *all = ehc_buffer_string(text);
    const PrintedLine *shown = starts->lines.items;
    for (size_t at = 0; at < text->count; at += LAST(&printed->lines).text.length + 1) {
        shown += shown != &LAST(&starts->lines) && shown[1].text.length == at;
        PUSH(text->arena, &printed->lines, *shown);
        LAST(&printed->lines).text = (Text){all + at, strcspn(all + at, "\n")};
    }
}

static const char *spell_local(Arena *arena, const Module *module, LocalName name)
{
    Buffer text = {.arena = arena};
    ehc_print_local_name(&(Printer){.out = &text, .module = module}, "%", name);
    return ehc_buffer_string(&text);
}

static void spell_locals(Arena *arena, const Function *function, PrintedFunction *printed)
{
    const LocalNames names = ehc_name_locals(function);
    printed->block_names = NEW_ARRAY(arena, const char *, function->blocks.count);
    printed->value_names = NEW_ARRAY(arena, const char *, function->values.count);
    FOR_EACH_BLOCK (block, function)
        printed->block_names[block] = spell_local(arena, function->module, names.blocks[block]);
    for (ValueId id = FIRST_ARGUMENT; id < function->values.count; id++) {
        const Value *value = value_at(function, id);
        if (value->type != TYPE_VOID && (value->block || value->opcode == OP_ARGUMENT))
            printed->value_names[id] = spell_local(arena, function->module, names.values[id]);
    }
}

PrintedFunction ehc_print_lines(Arena *arena, const Function *function)
{
    const ArenaMark mark = ehc_arena_mark(scratch_of(function));
    Buffer text = {.arena = arena};
    PrintedFunction starts = {0};
    PrintedFunction printed = {0};
    ehc_print_noting_lines(&text, function, &starts);
    cut_lines(&text, &starts, &printed);
    assert(printed.lines.count > 0);
    printed.lines.items[0].location = global_at(function->module, function->global)->location;
    spell_locals(arena, function, &printed);
    ehc_arena_release(scratch_of(function), mark);
    return printed;
}
