/* The interpreter's activations, seen as the frames of the compiled code.
 *
 * On x64 a frame is known by its address. On x86 it is known by the state in its node, so the
 * stores that were compiled for each block and instruction are replayed as those run. */
#include "interp/trace/tracer.h"

static const ListedInstruction *instruction_at(const Compiled *compiled, uint32_t number)
{
    return &compiled->listed->instructions.items[number - 1];
}

static void index_instructions(Tracer *tracer, Compiled *compiled)
{
    const ListedFunction *listed = compiled->listed;
    compiled->first_of_value = NEW_ARRAY(tracer->arena, uint32_t, listed->function->values.count);
    compiled->first_of_block = NEW_ARRAY(tracer->arena, uint32_t, listed->function->blocks.count);
    compiled->next = NEW_ARRAY(tracer->arena, uint32_t, listed->instructions.count + 1);
    for (uint32_t number = listed->instructions.count; number > 0; number--) {
        const ListedInstruction *instruction = instruction_at(compiled, number);
        uint32_t *first = instruction->origin != NO_VALUE
                              ? &compiled->first_of_value[instruction->origin]
                              : &compiled->first_of_block[instruction->block];
        compiled->next[number] = *first;
        *first = number;
    }
}

/* Where there is a choice, the first counts. */
static void index_pieces_and_areas(Tracer *tracer, Compiled *compiled)
{
    const ListedFunction *listed = compiled->listed;
    compiled->piece_of_block = NEW_ARRAY(tracer->arena, uint32_t, listed->function->blocks.count);
    for (uint32_t number = listed->pieces.count; number > 0; number--) {
        const CodePiece *piece = &listed->pieces.items[number - 1].code;
        if (piece->kind != PIECE_ALIGNER)
            compiled->piece_of_block[piece->entry] = number;
    }
    compiled->area_at.arena = tracer->arena;
    for (uint32_t number = listed->frame.count; number > 0; number--) {
        const FrameArea *area = &listed->frame.items[number - 1];
        if (area->alloca != NO_VALUE)
            *ehc_map_slot(&compiled->area_at, (uint32_t)area->offset) = number;
    }
}

static Compiled *compiled_for(Tracer *tracer, const Activation *activation)
{
    Compiled *compiled = &tracer->compiled[activation->frame.code->function->global];
    if (compiled->listed && !compiled->first_of_value) {
        index_instructions(tracer, compiled);
        index_pieces_and_areas(tracer, compiled);
    }
    return compiled;
}

/* It is no funclet: the code belongs to the frame that has the __try. */
bool ehc_is_except_block(const Tracer *tracer, ActivationId id)
{
    const Activation *activation = activation_at(tracer->machine, id);
    return activation->kind == ACTIVATION_CATCH && is_seh(activation->frame.code->personality);
}

static void add_record(Tracer *tracer)
{
    const ActivationId id = (ActivationId)tracer->records.count;
    const Activation *activation = activation_at(tracer->machine, id);
    Record record = {.serial = activation->serial, .root = id, .node = NO_STATE};
    if (id > 0) {
        const Record *below = record_of(tracer, id - 1);
        record.frames_up_to = below->frames_up_to;
        record.depth = below->depth + (below->walk != NULL);
    }
    if (activation->kind == ACTIVATION_CATCH || activation->kind == ACTIVATION_CLEANUP)
        record.root = record_of(tracer, activation->outer)->root;
    tracer->frames.count = record.frames_up_to;
    if (ehc_is_except_block(tracer, id))
        record.frame = record_of(tracer, activation->outer)->frame;
    else if (activation->kind != ACTIVATION_DISPATCH && compiled_for(tracer, activation)->listed)
        record.frame = PUSH(tracer->arena, &tracer->frames, (TraceFrame){0});
    record.frames_up_to = tracer->frames.count;
    PUSH(tracer->arena, &tracer->records, record);
}

static void match_activations(Tracer *tracer)
{
    const Machine *machine = tracer->machine;
    uint32_t kept = MIN(tracer->records.count, machine->activations.count);
    while (kept > 0 &&
           tracer->records.items[kept - 1].serial != machine->activations.items[kept - 1].serial)
        kept--;
    tracer->records.count = kept;
    tracer->unchanged = MIN(tracer->unchanged, kept);
    while (tracer->records.count < machine->activations.count)
        add_record(tracer);
    tracer->frames.count = LAST(&tracer->records).frames_up_to;
}

/* The state is the last four bytes of the store. */
static void replay_stores(Tracer *tracer, const Compiled *compiled, uint32_t number, Record *root)
{
    for (; number != 0; number = compiled->next[number]) {
        const ListedInstruction *store = instruction_at(compiled, number);
        if (store->kind != LISTED_STATE_STORE)
            continue;
        const Reference field = moved(compiled->listed->start, store->offset + store->size - 4);
        const StateId state = (StateId)sign_extend(
            read_little_endian(ehc_bytes_at(binary_of(tracer), field, 4), 4), 32);
        root->node = state == HANDLER4_NO_STATE ? NO_STATE : state;
    }
}

static bool starts_block(const Function *function, ValueId id)
{
    const ValueId previous = value_at(function, id)->previous;
    return previous == NO_VALUE || opcode_of(function, previous) == OP_PHI ||
           opcode_has(opcode_of(function, previous), IS_PAD);
}

void ehc_trace_instruction(Machine *machine)
{
    Tracer *tracer = machine->tracer;
    tracer->machine = machine;
    match_activations(tracer);
    tracer->unchanged = MIN(tracer->unchanged, (uint32_t)top_id(machine));
    const Activation *top = top_of(machine);
    const Function *function = top->frame.code->function;
    const Compiled *compiled = compiled_for(tracer, top);
    const Value *value = value_at(function, top->at);
    if (value->opcode == OP_CATCHRET && top->kind == ACTIVATION_CATCH)
        record_of(tracer, top_id(machine) - 1)->last_exit = top->at;
    if (!is_x86(tracer) || !compiled->listed)
        return;
    Record *root = record_of(tracer, LAST(&tracer->records).root);
    if (starts_block(function, top->at))
        replay_stores(tracer, compiled, compiled->first_of_block[value->block], root);
    replay_stores(tracer, compiled, compiled->first_of_value[top->at], root);
}

/* A call is known by its return address. An instruction with no code of its own has been folded
 * into a later one of its block. */
Reference ehc_address_in(const Place *place, ValueId instruction)
{
    const Compiled *compiled = place->compiled;
    const ListedFunction *listed = compiled->listed;
    ValueId id = instruction;
    while (id != NO_VALUE && compiled->first_of_value[id] == 0)
        id = value_at(listed->function, id)->next;
    if (id == NO_VALUE) {
        const uint32_t start =
            listed->block_offsets[value_at(listed->function, instruction)->block];
        return moved(listed->start,
                     start != UINT32_MAX ? start : listed->pieces.items[place->piece].code.begin);
    }
    uint32_t number = compiled->first_of_value[id];
    uint32_t offset = instruction_at(compiled, number)->offset;
    for (; id == instruction && number != 0; number = compiled->next[number])
        if (instruction_at(compiled, number)->kind == LISTED_CALL)
            offset =
                instruction_at(compiled, number)->offset + instruction_at(compiled, number)->size;
    return moved(listed->start, offset);
}

/* A cleanup that FH4 runs from the table has no piece, and counts as part of the parent. */
static uint32_t find_piece(const Compiled *compiled, BlockId entry)
{
    return compiled->piece_of_block[compiled->piece_of_block[entry] ? entry : ENTRY_BLOCK] - 1;
}

static const DecodedFunction *find_tables(const Tracer *tracer, const Place *place)
{
    const ListedFunction *listed = place->compiled->listed;
    if (is_x86(tracer))
        return listed->pieces.items[find_piece(place->compiled, ENTRY_BLOCK)].tables;
    const DecodedFunction *tables = listed->pieces.items[place->piece].tables;
    return tables && is_within(place->address, tables->range.begin, tables->range.end) ? tables
                                                                                       : NULL;
}

Place ehc_place_of(Tracer *tracer, ActivationId id)
{
    if (id == NO_ACTIVATION || activation_at(tracer->machine, id)->kind == ACTIVATION_DISPATCH)
        return (Place){.id = id, .root = id};
    const Activation *activation = activation_at(tracer->machine, id);
    Place place = {id, record_of(tracer, id)->root, .compiled = compiled_for(tracer, activation)};
    const ListedFunction *listed = place.compiled->listed;
    if (!listed)
        return (Place){.id = id, .root = place.root};
    const Activation *funclet = activation;
    for (ActivationId at = id; ehc_is_except_block(tracer, at);)
        funclet = activation_at(tracer->machine, at = funclet->outer);
    place.piece =
        find_piece(place.compiled,
                   funclet->pad ? value_at(listed->function, funclet->pad)->block : ENTRY_BLOCK);
    place.address = ehc_address_in(&place, activation->at);
    place.tables = find_tables(tracer, &place);
    if (place.tables && place.tables->kind == FORMAT_NONE)
        place.tables = NULL;
    return place;
}

static StateId state_of(const ListedFunction *listed, ValueId instruction)
{
    const Value *value = value_at(listed->function, instruction);
    if (!listed->model.of_block)
        return NO_STATE;
    const BlockStates states = listed->model.of_block[value->block];
    return value->opcode == OP_INVOKE ? states.invoke : states.body;
}

StateId ehc_setjmp_state(const Walk *walk)
{
    return state_of(walk->place.compiled->listed, walk->dispatch->setjmp_call);
}

void ehc_update_stack(Tracer *tracer)
{
    match_activations(tracer);
    for (; tracer->unchanged < tracer->records.count; tracer->unchanged++) {
        const Place place = ehc_place_of(tracer, (ActivationId)tracer->unchanged);
        if (!place.compiled)
            continue;
        const ListedFunction *listed = place.compiled->listed;
        const ValueId at = activation_at(tracer->machine, place.id)->at;
        tracer->frames.items[record_of(tracer, place.id)->frame] =
            (TraceFrame){listed, place.piece, at, state_of(listed, at), false};
    }
}
