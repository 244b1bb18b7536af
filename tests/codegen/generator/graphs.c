/* Random control flow over more variables than there are registers.
 *
 * A block computes a little, exchanges variables, and picks its successor by their values. Its
 * first successor is the next block, and the others are anywhere, so most loops are irreducible.
 * When the fuel is spent, every block takes its first successor.
 *
 * Phis give each edge a block of its own. So that edges without one are tried too, some graphs keep
 * their changing variables in memory. */
#include "tests/codegen/generator/program.h"

enum { MOST_VARIABLES = 56, MOST_BLOCKS = 14, MOST_SUCCESSORS = 6, FUEL = 0 };

typedef struct {
    Value of[MOST_VARIABLES];
} State;

typedef struct {
    Random random; /* replays the block, to write it or to run it */
    uint32_t first_name;
    uint32_t successors[MOST_SUCCESSORS], successor_count;
    bool is_indirect;
    State at_end; /* for the names alone */
} Block;

typedef struct {
    Program *program;
    uint32_t number;
    uint32_t variable_count, changing_count; /* the others keep their first value, without phis */
    uint32_t last;                           /* the block that checks the variables */
    bool has_phis;
    State initial;
    Block blocks[MOST_BLOCKS];
} Graph;

static const Type variable_types[] = {32, 64, DOUBLE, 8, 32, FLOAT, 16, 64, 1, 33, DOUBLE, 128};

static Value convert(Program *program, Value value, Type type)
{
    if (value.type == type)
        return value;
    if (is_real(value.type))
        value = cast(program, BITCAST, value, width_of(value.type));
    if (is_real(type))
        return cast(program, SITOFP, resize(program, SEXT, value, 16), type);
    return resize(program, below(program, 2) ? ZEXT : SEXT, value, type);
}

static Value pass_through_call(Program *program, Value value)
{
    const Value result = fresh(program, value.type, value.bits);
    const char *t = type_name(value.type);
    emit(program, "  %s = call %s @same.%s(%s %s)\n", result.name.text, t, t, t, value.name.text);
    return result;
}

/* The old value always counts, so that a wrong one lasts until the end. Floats stay finite. */
static Value mix(Program *program, Value old, Value first, Value second)
{
    const Type type = old.type;
    if (is_real(type))
        return binary(program, FMUL, binary(program, below(program, 2) ? FADD : FSUB, old, first),
                      real_constant(type, 0.5));
    const Operation operation = (Operation)below(program, (type > 64 ? ASHR : UREM) + 1);
    if (operation >= UDIV)
        second = binary(program, OR, second, constant(type, 1));
    else if (operation >= SHL)
        second = binary(program, AND, second, constant(type, type - 1));
    const Value term = below(program, 6)
                           ? binary(program, operation, first, second)
                           : choose(program, compare(program, SLT, first, second), first, second);
    return binary(program, below(program, 2) ? SUB : XOR, old, term);
}

static void take_step(const Graph *graph, State *state)
{
    Program *program = graph->program;
    const uint32_t target = 1 + below(program, graph->changing_count - 1);
    const Value old = state->of[target];
    const uint32_t kind = below(program, 8);
    if (kind < 3) {
        uint32_t other = 1 + below(program, graph->changing_count - 1);
        while (state->of[other].type != old.type)
            other = other % (graph->changing_count - 1) + 1;
        state->of[target] = state->of[other];
        state->of[other] = below(program, 8) ? old : state->of[other];
    } else if (kind == 3) {
        state->of[target] = pass_through_call(program, old);
    } else {
        Value operands[2];
        for (uint32_t i = 0; i < COUNT(operands); i++)
            operands[i] =
                convert(program, state->of[below(program, graph->variable_count)], old.type);
        state->of[target] = mix(program, old, operands[0], operands[1]);
    }
}

static void end_block(const Graph *graph, const Block *block, Value choice)
{
    Program *program = graph->program;
    const uint32_t *successors = block->successors;
    if (block->is_indirect) {
        const Value target = fresh(program, 64, 0);
        const Name table = name_of("@targets%u.%u", graph->number, successors[0] - 1);
        const Name slot = offset_address(program, table, choice, program->is_x86 ? 4 : 8);
        emit(program, "  %s = load ptr, ptr %s\n  indirectbr ptr %s, [", target.name.text,
             slot.text, target.name.text);
        for (uint32_t i = 0; i < block->successor_count; i++)
            emit(program, "%slabel %%b%u", i ? ", " : "", successors[i]);
        emit(program, "]\n");
    } else if (block->successor_count == 1) {
        emit(program, "  br label %%b%u\n", successors[0]);
    } else if (block->successor_count == 2) {
        const Value stays = compare(program, EQ, choice, constant(32, 0));
        emit(program, "  br i1 %s, label %%b%u, label %%b%u\n", stays.name.text, successors[0],
             successors[1]);
    } else {
        emit(program, "  switch i32 %s, label %%b%u [", choice.name.text, successors[0]);
        for (uint32_t i = 1; i < block->successor_count; i++)
            emit(program, " i32 %u, label %%b%u", i, successors[i]);
        emit(program, " ]\n");
    }
}

static Name cell_of(uint32_t variable)
{
    return name_of("getelementptr (i128, ptr @cells, i32 %u)", variable);
}

static void store_state(const Graph *graph, const State *state)
{
    for (uint32_t i = 0; i < graph->changing_count && !graph->has_phis; i++)
        emit(graph->program, "  store volatile %s %s, ptr %s\n", type_name(state->of[i].type),
             state->of[i].name.text, cell_of(i).text);
}

/* Returns the block that comes next. */
static uint32_t play_block(const Graph *graph, const Block *block, State *state)
{
    Program *program = graph->program;
    program->random = block->random;
    program->names = block->first_name;
    for (uint32_t steps = below(program, 12); steps > 0; steps--)
        take_step(graph, state);
    const Value fuel = state->of[FUEL] = binary(program, SUB, state->of[FUEL], constant(32, 1));
    const Value sample =
        convert(program, state->of[1 + below(program, graph->variable_count - 1)], 32);
    const Value wish = binary(program, UREM, binary(program, ADD, sample, fuel),
                              constant(32, block->successor_count));
    const Value zero = constant(32, 0);
    const Value choice = choose(program, compare(program, SGT, fuel, zero), wish, zero);
    store_state(graph, state);
    end_block(graph, block, choice);
    return block->successors[choice.bits];
}

static State state_after_phis(const Graph *graph, uint32_t block, State state)
{
    for (uint32_t i = 0; i < graph->changing_count; i++)
        state.of[i].name = name_of("%%b%u.%u", block, i);
    return state;
}

static void start_block(const Graph *graph, uint32_t block)
{
    Program *program = graph->program;
    emit(program, "b%u:\n", block);
    for (uint32_t i = 0; i < graph->changing_count; i++) {
        const Value *initial = &graph->initial.of[i];
        emit(program, "  %%b%u.%u = %s %s ", block, i, graph->has_phis ? "phi" : "load volatile",
             type_name(initial->type));
        if (!graph->has_phis) {
            emit(program, ", ptr %s\n", cell_of(i).text);
            continue;
        }
        if (block == 0)
            emit(program, "[%s, %%entry]", initial->name.text);
        bool is_first = block != 0;
        for (uint32_t from = 0; from < graph->last; from++)
            for (uint32_t edge = 0; edge < graph->blocks[from].successor_count; edge++) {
                if (graph->blocks[from].successors[edge] != block)
                    continue;
                emit(program, "%s[%s, %%b%u]", is_first ? "" : ", ",
                     graph->blocks[from].at_end.of[i].name.text, from);
                is_first = false;
            }
        emit(program, "\n");
    }
}

static void invent_blocks(Graph *graph)
{
    static const uint32_t successor_counts[] = {1, 2, 2, 2, 3, MOST_SUCCESSORS};
    Program *program = graph->program;
    for (uint32_t i = 0; i < graph->last; i++) {
        Block *block = &graph->blocks[i];
        block->successor_count = ANY(program, successor_counts);
        block->successors[0] = i + 1;
        for (uint32_t edge = 1; edge < block->successor_count; edge++)
            block->successors[edge] = below(program, graph->last);
        block->is_indirect = below(program, 8) == 0;
        block->random = (Random){random_bits(&program->random)};
        block->first_name = program->names;
        block->at_end = state_after_phis(graph, i, graph->initial);
        play_block(graph, block, &block->at_end);
    }
}

static void write_target_tables(const Graph *graph)
{
    for (uint32_t i = 0; i < graph->last; i++) {
        const Block *block = &graph->blocks[i];
        if (!block->is_indirect)
            continue;
        emit(graph->program, "@targets%u.%u = constant [%u x ptr] [", graph->number, i,
             block->successor_count);
        for (uint32_t edge = 0; edge < block->successor_count; edge++)
            emit(graph->program, "%sptr blockaddress(@case%u, %%b%u)", edge ? ", " : "",
                 graph->number, block->successors[edge]);
        emit(graph->program, "]\n");
    }
}

static void write_graph(Program *program, uint32_t variable_count)
{
    Graph graph = {program, begin_case(program), .variable_count = variable_count};
    graph.has_phis = below(program, 2);
    graph.changing_count = 2 + below(program, graph.has_phis ? variable_count - 1 : 2);
    graph.last = 1 + below(program, MOST_BLOCKS);
    graph.initial.of[FUEL] = constant(32, 100);
    const uint32_t type_count = 1 + below(program, COUNT(variable_types));
    for (uint32_t i = 1; i < variable_count; i++) {
        const Type type = variable_types[below(program, type_count)];
        const Value value =
            is_real(type) ? real_constant(type, below(program, 1000)) : any_constant(program, type);
        graph.initial.of[i] = place_anywhere(program, value);
    }
    store_state(&graph, &graph.initial);
    emit(program, "  br label %%b0\n");

    program->is_silent = true;
    invent_blocks(&graph);
    State final = graph.initial;
    for (uint32_t block = 0; block != graph.last;)
        block = play_block(&graph, &graph.blocks[block], &final);
    program->is_silent = false;

    for (uint32_t block = 0; block < graph.last; block++) {
        State state = state_after_phis(&graph, block, graph.initial);
        start_block(&graph, block);
        play_block(&graph, &graph.blocks[block], &state);
    }
    start_block(&graph, graph.last);
    final = state_after_phis(&graph, graph.last, final);
    for (uint32_t i = 0; i < variable_count; i++)
        expect(program, final.of[i]);
    end_case(program);
    write_target_tables(&graph);
}

/* Returns its argument, after using so many registers that a caller can rely on no luck. */
static void define_identity(Program *program, Type type)
{
    const char *t = type_name(type);
    emit(program, "define %s @same.%s(%s %%value) {\n", t, t, t);
    for (uint32_t i = 0; i < 32; i++)
        emit(program, "  %%r%u = load volatile %s, ptr @noise\n", i, i % 2 ? "i32" : "double");
    for (uint32_t i = 0; i < 32; i++)
        emit(program, "  store volatile %s %%r%u, ptr @noise\n", i % 2 ? "i32" : "double", i);
    emit(program, "  ret %s %%value\n}\n", t);
}

void write_graphs(Program *program)
{
    emit(program, "@noise = global i64 1234567890123456789\n");
    emit(program, "@cells = global [%u x i128] zeroinitializer\n", MOST_VARIABLES);
    for (Type type = 1; type <= DOUBLE; type++)
        define_identity(program, type);
    for (uint32_t round = 0; round < 400; round++)
        write_graph(program, 3 + round % (MOST_VARIABLES - 2));
}
