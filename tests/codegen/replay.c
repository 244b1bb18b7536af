/* A judge of the register allocator that needs no program to run. The linker puts it between the
 * code generator and ehc_allocate_registers.
 *
 * It walks the code from before and after allocation side by side, along random paths, whether or
 * not a program could take them. Nothing is computed: each result is a new *token*, and moves only
 * carry tokens about. Every other instruction must be given the same tokens on both sides. */
#include "codegen/machine/function.h"
#include "tests/harness/random.h"

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
 * readability-identifier-naming) */
void __real_ehc_allocate_registers(MachineFunction *machine, RegisterSet usable);
void __wrap_ehc_allocate_registers(MachineFunction *machine, RegisterSet usable);
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
 * readability-identifier-naming) */

enum { STEPS_PER_INSTRUCTION = 40, CALLS_PER_EXCEPTION = 8 };

/* Below 2^32 lie the constants. In the code from before, any token is as good as UNDEFINED. */
typedef uint64_t Token;
static const Token UNDEFINED = UINT64_MAX;

typedef struct {
    Code code;
    uint32_t *places; /* by label: its index in the code */
    uint32_t next;
    Token *registers, *slots;
    Token flags;
    uint32_t register_count;
} Walker;

typedef struct {
    const MachineFunction *machine;
    Walker before, after;
    uint32_t first_new_slot;
    VECTOR(Label) entries; /* the function's own, and then where the runtime comes in */
    VECTOR(Label) edges;   /* where the indirect jump ahead may lead */
    Token latest;
    Random random;
} Replay;

/* Null unless the operand in memory is the home of a virtual register: a slot that the allocator
 * made, or an argument's place on the stack, which has no size. */
static Token *home_in(const Replay *replay, const Walker *walker, const Instruction *instruction)
{
    const Memory memory = instruction->memory;
    if (instruction->form < FORM_MEMORY || memory.anchor_kind != ANCHOR_SLOT ||
        memory.displacement != 0)
        return NULL;
    const Slot *slot = &replay->machine->slots.items[memory.anchor];
    if (memory.anchor < replay->first_new_slot && slot->size > 0)
        return NULL;
    return &walker->slots[slot->host != NO_SLOT ? (uint32_t)slot->host : memory.anchor];
}

static Token *result_of(const Replay *replay, const Walker *walker, const Instruction *instruction)
{
    return instruction->form >= FORM_UPDATE_REGISTER ? home_in(replay, walker, instruction)
                                                     : &walker->registers[instruction->result];
}

static Token left_of(const Replay *replay, const Walker *walker, const Instruction *instruction)
{
    const Token *home = home_in(replay, walker, instruction);
    return home && instruction->form >= FORM_UPDATE_REGISTER ? *home
                                                             : walker->registers[instruction->left];
}

static Token right_of(const Replay *replay, const Walker *walker, const Instruction *instruction)
{
    const Token *home = home_in(replay, walker, instruction);
    if (instruction->form == FORM_IMMEDIATE || instruction->form == FORM_UPDATE_IMMEDIATE)
        return (uint32_t)instruction->immediate;
    return home && instruction->form == FORM_MEMORY ? *home : walker->registers[instruction->right];
}

static bool is_move(const Replay *replay, const Walker *walker, const Instruction *instruction)
{
    return instruction->opcode == M_MOV &&
           (instruction->form < FORM_MEMORY || home_in(replay, walker, instruction));
}

/* Does what only carries tokens about, up to the first instruction that the other side has too. */
static const Instruction *advance(Replay *replay, Walker *walker)
{
    for (;;) {
        const Instruction *instruction = &walker->code.items[walker->next++];
        const uint8_t opcode = instruction->opcode;
        if (is_move(replay, walker, instruction)) {
            *result_of(replay, walker, instruction) = right_of(replay, walker, instruction);
        } else if (opcode == M_ZERO) {
            walker->registers[instruction->result] = 0;
            walker->flags = is_xmm(instruction->result) ? walker->flags : UNDEFINED;
        } else if (opcode == M_UNDEFINED) {
            walker->registers[instruction->result] = UNDEFINED;
        } else if (opcode == M_EDGE) {
            PUSH(replay->machine->arena, &replay->edges, label_of(instruction));
        } else if (opcode == M_JUMP) {
            walker->next = walker->places[label_of(instruction)];
            return instruction;
        } else if (!is_marker(instruction) || opcode == M_JUMP_IF || opcode == M_LEAVE ||
                   opcode == M_END) {
            return instruction;
        }
    }
}

/* Jumps come and go with the allocation, and a loop may hold nothing else. */
static const Instruction *advance_past_jumps(Replay *replay, Walker *walker)
{
    const Instruction *instruction = advance(replay, walker);
    for (uint32_t i = 0; instruction->opcode == M_JUMP && i < replay->machine->labels.count; i++)
        instruction = advance(replay, walker);
    return instruction;
}

static bool agree(Token before, Token after)
{
    return before == after || before == UNDEFINED;
}

static bool operands_agree(Replay *replay, const Instruction *before, const Instruction *after)
{
    const Token left = left_of(replay, &replay->before, before);
    const Token right = right_of(replay, &replay->before, before);
    const Token new_left = left_of(replay, &replay->after, after);
    if (has_trait(after, IS_TIED) && !has_trait(after, COMMUTES) && after->result != NO_REGISTER)
        replay->after.registers[after->result] = new_left; /* as the encoder does first */
    const Token new_right = right_of(replay, &replay->after, after);
    const bool is_inverted = before->variant != after->variant;
    return (agree(left, new_left) && agree(right, new_right) && !is_inverted) ||
           (agree(left, new_right) && agree(right, new_left) && has_trait(before, COMMUTES) &&
            is_inverted == has_trait(before, HAS_CONDITION));
}

static bool inputs_agree(Replay *replay, const Instruction *before, const Instruction *after)
{
    const Token *old = replay->before.registers;
    const Token *new = replay->after.registers;
    if (before->opcode == M_JUMP_IF)
        return agree(replay->before.flags, replay->after.flags);
    for (RegisterSet read = before->reads; read; read &= read - 1)
        if (!agree(old[first_register(read)], new[first_register(read)]))
            return false;
    return operands_agree(replay, before, after) &&
           agree(old[before->memory.base], new[after->memory.base]) &&
           agree(old[before->memory.index], new[after->memory.index]);
}

static void write_registers(Replay *replay, RegisterSet written)
{
    for (; written; written &= written - 1)
        replay->before.registers[first_register(written)] =
            replay->after.registers[first_register(written)] = ++replay->latest;
}

static void write_results(Replay *replay, const Instruction *before, const Instruction *after)
{
    write_registers(replay, before->writes);
    replay->before.flags = replay->after.flags = ++replay->latest;
    if (before->result != NO_REGISTER)
        *result_of(replay, &replay->before, before) = *result_of(replay, &replay->after, after) =
            replay->latest;
}

static void go_to(Replay *replay, Label label)
{
    replay->before.next = replay->before.places[label];
    replay->after.next = replay->after.places[label];
    replay->edges.count = 0;
}

static void enter(Replay *replay, Label label)
{
    write_registers(replay, ~(RegisterSet)0);
    go_to(replay, label);
}

static void call_function(Replay *replay)
{
    for (Register reg = FIRST_VIRTUAL; reg < replay->before.register_count; reg++)
        replay->before.registers[reg] = UNDEFINED;
    for (uint32_t slot = 0; slot < replay->machine->slots.count; slot++)
        replay->before.slots[slot] = replay->after.slots[slot] = ++replay->latest;
    enter(replay, label_of(replay->before.code.items));
}

static void branch(Replay *replay, const Instruction *before, const Instruction *after)
{
    const uint32_t outcome = random_below(&replay->random, 2);
    if (before->variant % 2 == outcome)
        replay->before.next = replay->before.places[label_of(before)];
    if (after->variant % 2 == outcome)
        replay->after.next = replay->after.places[label_of(after)];
}

/* After a call or a return, the runtime may come in at any of its entries. Says whether the
 * function goes on. */
static bool follow(Replay *replay, const Instruction *instruction)
{
    Random *random = &replay->random;
    const bool stops = has_trait(instruction, IS_BARRIER) || instruction->opcode == M_END;
    const bool may_throw =
        stops || (instruction->opcode == M_CALL && random_below(random, CALLS_PER_EXCEPTION) == 0);
    const uint32_t entry = may_throw ? random_below(random, replay->entries.count) : 0;
    if (stops && replay->edges.count > 0)
        go_to(replay, replay->edges.items[random_below(random, replay->edges.count)]);
    else if (entry > 0 && random_below(random, 4) > 0)
        enter(replay, replay->entries.items[entry]);
    else
        return !stops;
    return true;
}

static bool take_step(Replay *replay)
{
    const Instruction *before = advance_past_jumps(replay, &replay->before);
    const Instruction *after = advance_past_jumps(replay, &replay->after);
    const Function *function = replay->machine->function;
    if (before->opcode == M_JUMP && after->opcode == M_JUMP)
        return false;
    if (before->opcode != after->opcode || !inputs_agree(replay, before, after))
        ehc_fail(function->module->context, value_at(function, before->origin)->location,
                 "internal error: allocation changed what machine instruction %u of @%s reads",
                 replay->before.next - 1, global_name(function->module, function->global));
    if (before->opcode == M_JUMP_IF)
        branch(replay, before, after);
    else
        write_results(replay, before, after);
    return follow(replay, before);
}

static Walker start_walker(const MachineFunction *machine, Code code, uint32_t register_count)
{
    Arena *arena = machine->arena;
    const Walker walker = {.code = code,
                           .places = NEW_ARRAY(arena, uint32_t, machine->labels.count),
                           .registers = NEW_ARRAY(arena, Token, register_count),
                           .slots = NEW_ARRAY(arena, Token, machine->slots.count),
                           .register_count = register_count};
    for (uint32_t i = 0; i < code.count; i++)
        if (code.items[i].opcode == M_LABEL)
            walker.places[label_of(&code.items[i])] = i;
    return walker;
}

void __wrap_ehc_allocate_registers(MachineFunction *machine, RegisterSet usable)
{
    Arena *arena = machine->arena;
    const Code code = {DUPLICATE(arena, machine->code.items, machine->code.count),
                       machine->code.count, machine->code.count};
    const uint32_t register_count = machine->virtuals.count;
    const uint32_t slot_count = machine->slots.count;
    __real_ehc_allocate_registers(machine, usable);

    Replay replay = {.machine = machine,
                     .before = start_walker(machine, code, register_count),
                     .after = start_walker(machine, machine->code, FIRST_VIRTUAL),
                     .first_new_slot = slot_count,
                     .latest = UINT32_MAX,
                     .random = {code.count}}; /* so the input alone decides the paths */
    FOR_EACH (const Instruction, instruction, &code)
        if (instruction->opcode == M_BEGIN || instruction->opcode == M_RESUME)
            PUSH(arena, &replay.entries, label_of(instruction - 1));
    for (int64_t left = (int64_t)STEPS_PER_INSTRUCTION * code.count; left > 0;) {
        call_function(&replay);
        left -= 1 + register_count / 64; /* for the clearing */
        for (uint32_t i = 0; i < 2 * code.count && take_step(&replay); i++)
            left--;
    }
}
