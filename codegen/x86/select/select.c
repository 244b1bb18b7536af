/* The selector's walk: gather facts about each value, select the blocks backwards, and put the
 * instructions in the order of the layout. */
#include "analysis/queries.h"
#include "codegen/x86/select/selector.h"

/* The instructions for one IR instruction are selected forwards, so each makes one span. */
typedef struct {
    uint32_t begin, end;
    ValueId origin;
} Span;

typedef struct {
    VECTOR(Span) spans;
    Span *of_block; /* which spans are each block's */
} Selected;

/* For all but calls. */
static bool has_effect(const Value *value)
{
    const bool is_watched = is_volatile_or_atomic(value);
    return ((value->opcode == OP_LOAD) & is_watched) |
           opcode_has((Opcode)value->opcode, HAS_EFFECT | IS_TERMINATOR);
}

static void note_alloca(Selector *selector, const Value *alloca, Piece *piece)
{
    if (ehc_is_argument_block(selector, alloca))
        selector->has_argument_blocks = true;
    else if (!ehc_is_static_alloca(selector->function, alloca))
        piece->moves_stack = selector->machine->frame->has_frame_pointer = true;
}

/* Says whether it has an effect. */
static bool note_call(Selector *selector, const Value *value, Piece *piece)
{
    MachineFunction *machine = selector->machine;
    const Intrinsic intrinsic = ehc_called_intrinsic(selector->function, value);
    selector->makes_calls |= intrinsic == NOT_INTRINSIC;
    if (selector->loops && intrinsic == NOT_INTRINSIC)
        selector->loops[machine->labels.items[value->block].inner_loop].entry = NO_BLOCK;
    if (value->flags & FLAG_MUST_TAIL) {
        selector->makes_tail_calls = true;
        const Placer placed =
            ehc_place_all(selector, signature_at(selector->module, value->signature));
        machine->frame->popped_bytes = MAX(machine->frame->popped_bytes, ehc_popped_bytes(&placed));
    } else if (selector->is_64_bit &&
               signature_at(selector->module, value->signature)->convention == CONVENTION_TAIL) {
        selector->calls_tailcc = piece->moves_stack = machine->frame->has_frame_pointer = true;
    }
    selector->recovers_locals |= intrinsic == INTRINSIC_LOCAL_RECOVER;
    if (returns_twice(selector->function, value))
        machine->returns_twice = machine->frame->has_frame_pointer = true;
    return value->opcode == OP_INVOKE || ehc_intrinsics[intrinsic].kind == INTRINSIC_HAS_EFFECT;
}

static void obey_attributes(Selector *selector)
{
    MachineFunction *machine = selector->machine;
    Frame *frame = machine->frame;
    const uint32_t usual = machine->processor->stack_alignment;
    const uint32_t asked = ehc_attribute_number(machine, KEPT_STACK_ALIGNMENT, 0);
    frame->has_frame_pointer |=
        has_attribute(machine, KEPT_FRAME_POINTER) &&
        (selector->makes_calls ||
         strcmp(ehc_attribute_text(machine, KEPT_FRAME_POINTER), "non-leaf") != 0);
    /* x86 has no unwind tables to lead a debugger to the caller. */
    if (!selector->is_64_bit && selector->module->flags[MODULE_WANTS_CODEVIEW])
        frame->has_frame_pointer = true;
    frame->call_alignment = MAX(asked, usual);
    if ((asked > 0 || has_attribute(machine, KEPT_STACK_REALIGNMENT)) &&
        frame->call_alignment > selector->word) {
        frame->forced_alignment = frame->call_alignment;
        frame->has_frame_pointer = true;
    }
}

static void gather_facts(Selector *selector)
{
    const Function *function = selector->function;
    uint32_t epoch = 0;
    FOR_EACH (const BlockId, block, &selector->layout->order) {
        Piece *piece = &selector->machine->pieces.items[selector->layout->piece[*block]];
        FOR_EACH_INSTRUCTION (id, function, *block) {
            const Value *value = value_at(function, id);
            selector->facts[id].epoch = epoch;
            for (uint32_t i = 0; i < value->operand_count; i++)
                selector->facts[value->operands[i]].use_count++;
            selector->current = id;
            epoch += is_call(value) ? note_call(selector, value, piece) : has_effect(value);
            if (value->opcode == OP_ALLOCA)
                note_alloca(selector, value, piece);
        }
        if (block != selector->layout->order.items)
            selector->next_block[block[-1]] = *block;
    }
}

/* extractvalue and freeze only move parts about. */
static void select_parts(Selector *selector, ValueId id)
{
    const Module *module = selector->module;
    const Value *value = value_of(selector, id);
    const TypeId whole = value_of(selector, value->operands[0])->type;
    const Register result = ehc_result_register(selector, id);
    ehc_checked_part_count(selector, whole); /* it may be a constant */
    const uint32_t first =
        value->opcode == OP_FREEZE ? 0 : ehc_parts_before(module, whole, value->field);
    const uint32_t count = count_parts(module, value->type);
    for (uint32_t i = 0; i < count; i++)
        ehc_copy_part(selector, nth(result, i), value->operands[0], first + i);
}

/* A chain of insertvalues is selected as one, from its end, so that each part is copied once. */
static void select_insertions(Selector *selector, ValueId id)
{
    const Module *module = selector->module;
    const TypeId type = value_of(selector, id)->type;
    const Register result = ehc_result_register(selector, id);
    const uint32_t count = count_parts(module, type);
    bool *is_set = NEW_ARRAY(selector->machine->arena, bool, count);
    do {
        const Value *link = value_of(selector, id);
        const uint32_t first = ehc_parts_before(module, type, link->field);
        const uint32_t inserted = count_parts(module, value_of(selector, link->operands[1])->type);
        for (uint32_t i = 0; i < inserted && !is_set[first + i]; i++) {
            ehc_copy_part(selector, nth(result, first + i), link->operands[1], i);
            is_set[first + i] = true;
        }
        id = link->operands[0];
    } while (value_of(selector, id)->opcode == OP_INSERTVALUE &&
             selector->facts[id].use_count == 1 &&
             selector->layout->piece[value_of(selector, id)->block] ==
                 selector->layout->piece[selector->block]);
    for (uint32_t i = 0; i < count; i++)
        if (!is_set[i])
            ehc_copy_part(selector, nth(result, i), id, i);
}

static void select_terminator(Selector *selector, ValueId id)
{
    const Value *value = value_of(selector, id);
    switch ((Opcode)value->opcode) {
    case OP_INVOKE:
        ehc_select_call(selector, id);
        if (never_returns(selector, value))
            emit_bare(selector, X_UNREACHABLE);
        else
            ehc_take_edge(selector, targets_of(value)[0]);
        break;
    case OP_CALL: /* to a sibling */
        ehc_select_call(selector, id);
        break;
    case OP_JUMP:
        ehc_take_edge(selector, targets_of(value)[0]);
        break;
    case OP_BRANCH:
        ehc_select_branch(selector, value);
        break;
    case OP_SWITCH:
        ehc_select_switch(selector, value);
        break;
    case OP_INDIRECTBR:
        ehc_select_indirect_branch(selector, value);
        break;
    case OP_RET:
        ehc_select_return(selector, value);
        break;
    case OP_UNREACHABLE:
        emit_bare(selector, X_UNREACHABLE);
        break;
    default:
        ehc_select_funclet_exit(selector, value);
    }
}

static void select_pointer_sum(Selector *selector, ValueId id)
{
    const Value *sum = value_of(selector, id);
    ehc_load_address(selector, ehc_result_register(selector, id),
                     ehc_select_sum(selector, sum->operands[0], sum->operands[1]));
}

/* clang-format off */
static void (*const selectors[OPCODE_COUNT])(Selector *, ValueId) = {
    [OP_ADD] = ehc_select_integer, [OP_SUB] = ehc_select_integer, [OP_MUL] = ehc_select_integer,
    [OP_AND] = ehc_select_integer, [OP_OR] = ehc_select_integer, [OP_XOR] = ehc_select_integer,
    [OP_SHL] = ehc_select_integer, [OP_LSHR] = ehc_select_integer, [OP_ASHR] = ehc_select_integer,
    [OP_UDIV] = ehc_select_division, [OP_SDIV] = ehc_select_division,
    [OP_UREM] = ehc_select_division, [OP_SREM] = ehc_select_division,
    [OP_FADD] = ehc_select_float, [OP_FSUB] = ehc_select_float, [OP_FMUL] = ehc_select_float,
    [OP_FDIV] = ehc_select_float, [OP_FNEG] = ehc_select_float,
    [OP_FPTRUNC] = ehc_select_float, [OP_FPEXT] = ehc_select_float,
    [OP_FPTOUI] = ehc_select_float, [OP_FPTOSI] = ehc_select_float,
    [OP_UITOFP] = ehc_select_float, [OP_SITOFP] = ehc_select_float,
    [OP_TRUNC] = ehc_select_resize, [OP_ZEXT] = ehc_select_resize, [OP_SEXT] = ehc_select_resize,
    [OP_PTRTOINT] = ehc_select_resize, [OP_INTTOPTR] = ehc_select_resize,
    [OP_BITCAST] = ehc_select_bitcast,
    [OP_ICMP] = ehc_select_comparison, [OP_FCMP] = ehc_select_comparison,
    [OP_SELECT] = ehc_select_choice, [OP_PHI] = ehc_select_phi,
    [OP_FREEZE] = select_parts, [OP_EXTRACTVALUE] = select_parts, [OP_INSERTVALUE] = select_insertions,
    [OP_ALLOCA] = ehc_select_alloca, [OP_PTRADD] = select_pointer_sum,
    [OP_ATOMICRMW] = ehc_select_atomic_update, [OP_CMPXCHG] = ehc_select_compare_exchange,
    [OP_FENCE] = ehc_select_fence, [OP_EXTRACTELEMENT] = ehc_select_vector,
    [OP_LOAD] = ehc_select_load, [OP_STORE] = ehc_select_store, [OP_CALL] = ehc_select_call};
/* clang-format on */

/* What only moves a vector does so as it would any value of several parts. */
static bool computes_vector(const Selector *selector, const Value *value)
{
    if (!is_vector_type(selector->module, value->type))
        return false;
    if (value->opcode == OP_SELECT)
        return value_of(selector, value->operands[0])->type != TYPE_I1;
    return value->opcode != OP_PHI && value->opcode != OP_LOAD && value->opcode != OP_CALL &&
           value->opcode != OP_FREEZE && value->opcode != OP_EXTRACTVALUE;
}

static void end_span(Selector *selector, Selected *selected, uint32_t begin)
{
    if (selector->code.count > begin)
        PUSH(selector->machine->arena, &selected->spans,
             (Span){begin, selector->code.count, selector->current});
}

static void select_block(Selector *selector, Selected *selected, BlockId block)
{
    selector->block = block;
    selector->piece = &selector->machine->pieces.items[selector->layout->piece[block]];
    selected->of_block[block].begin = selected->spans.count;
    ValueId id = sibling_call_in(selector, block);
    id = selector->current = id ? id : block_at(selector->function, block)->last;
    uint32_t begin = selector->code.count;
    ehc_load_invariants(selector);
    select_terminator(selector, id);
    end_span(selector, selected, begin);

    while ((id = value_of(selector, id)->previous) != NO_VALUE) {
        const Value *value = value_of(selector, id);
        const ValueFacts *facts = &selector->facts[id];
        if ((facts->reg == NO_REGISTER) & (facts->epoch == selector->facts[value->next].epoch))
            continue; /* nobody has asked for it, and it has no effect */
        begin = selector->code.count;
        selector->current = id;
        (computes_vector(selector, value) ? ehc_select_vector : selectors[value->opcode])(selector,
                                                                                          id);
        end_span(selector, selected, begin);
    }
    begin = selector->code.count;
    ehc_start_block(selector);
    selector->current = NO_VALUE;
    end_span(selector, selected, begin);
    selected->of_block[block].end = selected->spans.count;
}

static Instruction *copy_span(const Selector *selector, Span span, Instruction *next)
{
    for (uint32_t i = span.begin; i < span.end; i++, next++) {
        *next = selector->code.items[i];
        next->origin = span.origin;
    }
    return next;
}

static void put_in_order(const Selector *selector, const Selected *selected)
{
    MachineFunction *machine = selector->machine;
    const uint32_t *piece = selector->layout->piece;
    /* Later steps add spills and labels. Room that they leave unused costs nothing. */
    RESERVE(machine->arena, &machine->code,
            (size_t)selector->code.count * 5 / 4 + machine->pieces.count);
    Instruction *next = machine->code.items;
    FOR_EACH (const BlockId, block, &selector->layout->order) {
        for (uint32_t i = selected->of_block[*block].end; i-- > selected->of_block[*block].begin;)
            next = copy_span(selector, selected->spans.items[i], next);
        const BlockId following = selector->next_block[*block];
        if (following == NO_BLOCK || piece[following] != piece[*block])
            *next++ = (Instruction){.opcode = M_END};
    }
    machine->code.count = (uint32_t)(next - machine->code.items);
}

void ehc_select_instructions(MachineFunction *machine, const Cfg *cfg, const Layout *layout)
{
    const Function *function = machine->function;
    Arena *arena = machine->arena;
    Selector selector = {.machine = machine,
                         .function = function,
                         .module = function->module,
                         .cfg = cfg,
                         .layout = layout,
                         .word = machine->processor->word,
                         .is_64_bit = machine->processor->is_64_bit,
                         .facts = NEW_ARRAY(arena, ValueFacts, function->values.count),
                         .block_depths.arena = arena,
                         .inputs_by_edge.arena = arena,
                         .next_block = NEW_ARRAY(arena, BlockId, function->blocks.count)};
    Selected selected = {.of_block = NEW_UNSET(arena, Span, function->blocks.count)};
    RESERVE(arena, &selector.code, 2 * (size_t)function->values.count);
    RESERVE(arena, &selected.spans, function->values.count + function->blocks.count);

    ehc_plan_loops(&selector);
    gather_facts(&selector);
    obey_attributes(&selector);
    ehc_assign_slots(&selector);
    ehc_find_sibling_calls(&selector);
    ehc_plan_protector(&selector);
    ehc_plan_funclets(&selector);
    ehc_plan_phis(&selector);
    ehc_plan_arguments(&selector);
    for (uint32_t i = cfg->order.count; i-- > 0;)
        if (has_code(machine, cfg->order.items[i]))
            select_block(&selector, &selected, cfg->order.items[i]);
    put_in_order(&selector, &selected);
}
