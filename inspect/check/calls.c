/* A call from one function to another must have a relocation, even within a section, where the
 * assembler could work out the distance. link.exe redirects calls by their relocations.
 *
 * Each function is read from its start, so that a byte within an instruction is never taken for a
 * call. */
#include "inspect/check/checker.h"

static void mark_fh4_funclets(Map *funclets, const Fh4Frame *frame)
{
    FOR_EACH (const Fh4State, state, &frame->states)
        if (!has_slot(state->cleanup))
            add_key(funclets, address_key(state->cleanup.code));
    FOR_EACH (const Fh4Handler, handler, &frame->handlers)
        add_key(funclets, address_key(handler->code));
}

/* A funclet may have the symbol of a function, but is part of the one before it. */
static Map find_funclets(const Checker *checker)
{
    Map funclets = {.arena = checker->arena};
    for (uint32_t i = 0; i < checker->decoded->fh3_tables.count; i++) {
        const DecodedFh3 *table = checker->decoded->fh3_tables.items[i];
        for (uint32_t j = 0; j < table->model.states.count; j++)
            add_key(&funclets, address_key(table->placement.cleanups[j]));
        for (uint32_t j = 0; j < table->model.handlers.count; j++)
            add_key(&funclets, address_key(table->placement.handlers[j].code));
    }
    FOR_EACH (const DecodedFunction, function, &checker->decoded->functions) {
        if (function->fh4)
            mark_fh4_funclets(&funclets, &function->fh4->frame);
        for (uint32_t i = 0; function->scopes && i < function->scopes->scopes.count; i++)
            add_key(&funclets, address_key(function->scopes->scopes.items[i].handler));
    }
    return funclets;
}

static void check_function(Checker *checker, const Map *functions, Reference begin, Reference end)
{
    const Binary *binary = checker->binary;
    DecodedInstruction instruction = {.next = begin};
    checker->place = begin;
    /* A relocation where an opcode should be is the start of a jump table. */
    for (Reference at = begin; !ehc_is_relocated(binary, at); at = instruction.next) {
        if (!ehc_decode_instruction(binary, at, &instruction) ||
            address_key(instruction.next) > address_key(end))
            return;
        const Reference target = branch_target(&instruction);
        /* A jump to the very end goes to an empty block that is never reached. */
        const bool may_leave = instruction.opcode == OPCODE_CALL ||
                               (instruction.opcode == OPCODE_JUMP && !same_address(target, end));
        if (may_leave && !same_address(target, begin) &&
            ehc_map_get(functions, address_key(target)) &&
            !ehc_is_relocated(binary, instruction.immediate_field))
            ehc_report(checker, RULE_CALL_RELOCATION, "its call to %s at %s has no relocation",
                       describe(checker, target), describe(checker, at));
    }
}

void ehc_check_calls(Checker *checker)
{
    const Binary *binary = checker->binary;
    const Map funclets = find_funclets(checker);
    Map functions = {.arena = checker->arena};
    VECTOR(Reference) starts = {0};
    FOR_EACH (const uint32_t, index, &binary->by_address) {
        const Reference start = ehc_address_of_symbol(binary, *index);
        if (is_function_symbol(&binary->symbols.items[*index]) && is_in_code(binary, start) &&
            !ehc_map_get(&funclets, address_key(start))) {
            add_key(&functions, address_key(start));
            PUSH(checker->arena, &starts, start);
        }
    }
    for (uint32_t i = 0; i < starts.count; i++) {
        const Reference begin = starts.items[i];
        const bool is_last = i + 1 == starts.count || starts.items[i + 1].symbol != begin.symbol;
        check_function(checker, &functions, begin,
                       is_last ? (Reference){begin.symbol, INT32_MAX} : starts.items[i + 1]);
    }
}
