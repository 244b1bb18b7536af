/* The selector does one operation to every part of a wide vector before it starts on the next, so
 * all the parts are alive at once. At -O2 each is instead computed just when it is needed.
 *
 *   a0 = unpack low x          a0 = unpack low x
 *   a1 = unpack high x         b0 = a0 * k
 *   b0 = a0 * k                [p] = b0
 *   b1 = a1 * k                a1 = unpack high x
 *   [p] = b0                   b1 = a1 * k
 *   [p + 16] = b1              [p + 16] = b1
 *
 * That happens within a *run*: instructions in a row that work on xmm registers alone, and do not
 * write one that the run has mentioned before. */
#include "analysis/queries.h"
#include "codegen/x86/x86.h"

enum { LONGEST_RUN = 512 };

typedef struct {
    Instruction instruction;
    uint32_t sources[2]; /* the steps that give its left and its right; 0 if none does */
    uint32_t depth;      /* of the longest chain that leads to it */
    bool is_read, is_placed;
} Step;

/* Places in the code, plus one. */
typedef struct {
    uint32_t written, mentioned;
} LastSeen;

typedef struct {
    MachineFunction *machine;
    LastSeen *seen;  /* by register */
    Step *steps;     /* from 1 on */
    uint32_t begin;  /* of the run, in the code */
    uint32_t placed; /* how many of its steps are back there */
} Run;

static bool is_virtual_xmm(const MachineFunction *machine, Register reg)
{
    return reg == NO_REGISTER ||
           (is_virtual(reg) && machine->virtuals.items[reg].class == CLASS_XMM);
}

static bool can_join(const Run *run, const Instruction *each)
{
    const MachineFunction *machine = run->machine;
    const Value *origin = value_at(machine->function, each->origin);
    const bool is_store = each->opcode == X_MOV && each->form == FORM_UPDATE_REGISTER;
    return (each->result != NO_REGISTER || is_store) && !is_marker(each) &&
           !(each->reads | each->writes) && is_virtual_xmm(machine, each->result) &&
           is_virtual_xmm(machine, each->left) && is_virtual_xmm(machine, each->right) &&
           !(origin->opcode == OP_LOAD && is_volatile_or_atomic(origin)) &&
           (is_store || run->seen[each->result].mentioned <= run->begin);
}

static void add_step(Run *run, uint32_t number, const Instruction *instruction)
{
    Step *step = &run->steps[number];
    *step = (Step){.instruction = *instruction};
    const Register operands[] = {instruction->left, instruction->right};
    for (uint32_t i = 0; i < 2; i++) {
        LastSeen *seen = &run->seen[operands[i]];
        seen->mentioned = run->begin + number;
        if (operands[i] != NO_REGISTER && seen->written > run->begin) {
            step->sources[i] = seen->written - run->begin;
            run->steps[step->sources[i]].is_read = true;
            step->depth = MAX(step->depth, run->steps[step->sources[i]].depth + 1);
        }
    }
    run->seen[instruction->result] = (LastSeen){run->begin + number, run->begin + number};
}

/* The longer chain goes first, so that the other's result need not wait in a register. */
static void place(Run *run, uint32_t number)
{
    Step *step = &run->steps[number];
    if (number == 0 || step->is_placed)
        return;
    step->is_placed = true;
    const bool is_right_first =
        run->steps[step->sources[1]].depth > run->steps[step->sources[0]].depth;
    place(run, step->sources[is_right_first]);
    place(run, step->sources[!is_right_first]);
    run->machine->code.items[run->begin + run->placed++] = step->instruction;
}

static bool reads_variable(const MachineFunction *machine, const Instruction *instruction)
{
    const Memory *memory = &instruction->memory;
    return instruction->form == FORM_MEMORY &&
           (memory->anchor_kind != ANCHOR_SYMBOL ||
            machine->referents.items[memory->anchor].kind != REFERS_TO_CONSTANT);
}

/* A load must still come before each store that followed it. */
static void place_all(Run *run, uint32_t count)
{
    uint32_t next_load = 1;
    run->placed = 0;
    for (uint32_t number = 1; number <= count; number++) {
        const Step *step = &run->steps[number];
        if (step->instruction.form == FORM_UPDATE_REGISTER) {
            place(run, step->sources[1]);
            for (; next_load < number; next_load++)
                if (reads_variable(run->machine, &run->steps[next_load].instruction))
                    place(run, next_load);
        }
        if (!step->is_read)
            place(run, number);
    }
}

void ehc_reorder_vectors(MachineFunction *machine)
{
    const Code code = machine->code;
    Run run = {.machine = machine,
               .seen = NEW_ARRAY(machine->arena, LastSeen, machine->virtuals.count),
               .steps = NEW_ARRAY(machine->arena, Step, 1 + LONGEST_RUN)};
    while (run.begin < code.count) {
        uint32_t count = 0;
        for (; count < LONGEST_RUN && can_join(&run, &code.items[run.begin + count]); count++)
            add_step(&run, count + 1, &code.items[run.begin + count]);
        place_all(&run, count);
        run.begin += MAX(count, 1);
    }
}
