/* Building graphs for the tests of the analyses. */
#include "tests/analysis/graphs.h"

#include "ir/builder.h"

Function *start_graph(Fixture *fixture, uint32_t count)
{
    parse_ir(fixture, "declare void @f(ptr)");
    const GlobalId global = ehc_find_global(&fixture->module, text_of("f"));
    Function *function = ehc_define_function(&fixture->module, global, &fixture->module.arena);
    for (uint32_t i = 0; i < count; i++)
        ehc_add_block(function, NO_NAME);
    return function;
}

void add_edges(Function *function, BlockId from, const BlockId *targets, uint32_t count)
{
    const Builder builder = {.function = function, .block = from};
    const ValueId address = FIRST_ARGUMENT;
    ehc_emit(&builder, OP_INDIRECTBR, TYPE_VOID, &address, 1, targets, count);
}

Function *random_graph(Fixture *fixture, Random *random)
{
    const uint32_t count = 2 + random_below(random, MAX_RANDOM_BLOCKS - 1);
    const uint32_t most_edges = 2 + random_below(random, 3);
    Function *function = start_graph(fixture, count);
    for (BlockId block = ENTRY_BLOCK; block <= count; block++) {
        BlockId targets[4];
        const uint32_t edges = random_below(random, 12) ? 1 + random_below(random, most_edges) : 0;
        for (uint32_t i = 0; i < edges; i++) {
            /* Mostly short steps forwards, as in real code: they make the trees deep. */
            const uint32_t near = block + 1 + random_below(random, 3);
            const bool is_near = near <= count && random_below(random, 4) != 0;
            targets[i] = is_near ? near : 2 + random_below(random, count - 1);
        }
        add_edges(function, block, targets, edges);
    }
    return function;
}

BlockSet reached_from(const Function *function, BlockId from, BlockSet allowed)
{
    BlockSet reached = 0;
    for (BlockSet work = only(from); work != 0;) {
        const BlockSpan successors = successors_of(function, (BlockId)lowest_bit(work));
        work &= work - 1;
        FOR_EACH (const BlockId, successor, &successors) {
            const BlockSet fresh = only(*successor) & allowed & ~reached;
            reached |= fresh;
            work |= fresh;
        }
    }
    return reached;
}
