/* The functions that `--function` chooses: those with the name, and their funclets. */
#include "driver/dump/dump.h"

typedef struct {
    const Decoded *decoded;
    Map starts; /* address -> the function that starts there, plus one */
    bool *is_chosen;
    VECTOR(const DecodedFunction *) pending; /* chosen, but not yet searched for funclets */
    Map searched;                            /* the FuncInfos that have been, by address */
} Choice;

static void choose(Choice *choice, uint32_t index)
{
    if (!choice->is_chosen[index])
        PUSH(choice->starts.arena, &choice->pending, &choice->decoded->functions.items[index]);
    choice->is_chosen[index] = true;
}

static void choose_code(Choice *choice, Reference code)
{
    const uint32_t number = ehc_map_get(&choice->starts, address_key(code));
    if (number != 0)
        choose(choice, number - 1);
}

static void choose_funclets(Choice *choice, const DecodedFunction *function)
{
    const DecodedFh3 *fh3 = function->fh3;
    if (fh3 && add_key(&choice->searched, address_key(fh3->address))) {
        for (uint32_t i = 0; i < fh3->model.states.count; i++)
            choose_code(choice, fh3->placement.cleanups[i]);
        for (uint32_t i = 0; i < fh3->model.handlers.count; i++)
            choose_code(choice, fh3->placement.handlers[i].code);
    } else if (function->fh4) {
        FOR_EACH (const Fh4State, state, &function->fh4->frame.states)
            if (state->cleanup.kind == CLEANUP_BY_FUNCLET)
                choose_code(choice, state->cleanup.code);
        FOR_EACH (const Fh4Handler, handler, &function->fh4->frame.handlers)
            choose_code(choice, handler->code);
    } else if (function->scopes) {
        FOR_EACH (const DecodedScope, scope, &function->scopes->scopes)
            choose_code(choice, scope->is_finally ? scope->handler : scope->filter);
    }
}

/* Funclets are found through the tables, since their names need not hold their parent's. */
const bool *ehc_choose_functions(const Decoded *decoded, const char *filter)
{
    Arena *arena = decoded->binary->arena;
    Choice choice = {.decoded = decoded,
                     .starts.arena = arena,
                     .searched.arena = arena,
                     .is_chosen = NEW_ARRAY(arena, bool, decoded->functions.count)};
    for (uint32_t i = 0; i < decoded->functions.count; i++) {
        const Reference begin = decoded->functions.items[i].range.begin;
        *ehc_map_slot(&choice.starts, address_key(begin)) = i + 1;
        if (strstr(ehc_describe_address(decoded->binary, begin), filter))
            choose(&choice, i);
    }
    if (choice.pending.count == 0)
        ehc_fail(arena->context, NO_LOCATION,
                 "no function with exception data has '%s' in its name", filter);
    while (choice.pending.count > 0)
        choose_funclets(&choice, POP(&choice.pending));
    return choice.is_chosen;
}
