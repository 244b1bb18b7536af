/* irregular SEED: prints the function of that seed. The seed's remainder by four picks the form
 * and the personality, for which it writes @CXX or @SEH. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/irregular/generator.h"

static void write_frame(const Generator *generator)
{
    for (unsigned i = 0; i < VARIABLE_COUNT; i++) {
        line(generator, "  %%x%u = alloca i32\n  %%object%u = alloca i32", i, i);
        line(generator, "  %%slot%u = alloca { ptr, i32 }\n  store i32 %u, ptr %%x%u", i, i, i);
    }
}

static void write_function(Generator *generator, uint32_t seed)
{
    static const unsigned disorders[] = {0, 3, 6, 12, 12, 25};
    generator->random = (Random){seed * UINT64_C(0x9E3779B97F4A7C15) + 1};
    generator->form = seed % 4 < 2 ? &landing_pad_form : &end_pad_form;
    generator->is_seh = seed % 2;
    generator->disorder = disorders[below(generator, COUNT_OF(disorders))];
    generator->statements_left = 3 + below(generator, 8);
    generator->last_label = generator->scope_count = generator->edge_count = 0;
    line(generator, "define i32 @test.%u() personality ptr @%s {", (unsigned)seed,
         generator->is_seh ? "SEH" : "CXX");
    start_block(generator, new_label(generator));
    write_frame(generator);
    while (generator->statements_left > 1)
        write_statements(generator, NULL);
    write_return(generator);
    generator->form->finish(generator);
    line(generator, "}");
}

int main(int count, char **arguments)
{
    static Generator generator;
    if (count != 2) {
        (void)fputs("usage: irregular SEED\n", stderr);
        return 2;
    }
    const uint32_t seed = (uint32_t)strtoul(arguments[1], NULL, 10);
    write_function(&generator, seed);
    generator.known_edges = generator.edge_count;
    generator.is_writing = true;
    write_function(&generator, seed);
    return 0;
}
