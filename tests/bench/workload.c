/* Prints a program that is heavy in exception handling, the same one on every machine.
 *
 *     workload wide N   N functions of nested tries, catches, destructors and loops
 *     workload long N   one function of N tries in a row, with values live across all of them
 *     workload deep N   one function with N objects alive at once
 *
 * The program is C++, or toy if the word `toy` follows. It prints a checksum of all it did. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/harness/random.h"

enum { NESTING = 3, SEED = 1, LARGEST_COUNT = 1000000 };

typedef enum {
    ARITHMETIC,
    CALL,
    ANOTHER_CALL, /* calls are twice as likely as the rest */
    GUARDED_SCOPE,
    LOOP,
    TRY_WITH_FLAT_HANDLER,
    TRY_WITH_NESTED_HANDLER,
    STATEMENT_KINDS,
    FLAT_KINDS = GUARDED_SCOPE
} StatementKind;

/* What the two languages spell differently. */
typedef struct {
    const char *prelude;
    const char *integer;
    const char *function_prefix;
    void (*print_main)(unsigned functions);
} Language;

typedef struct {
    const Language *language;
    Random random;
} Generator;

static const char cxx_prelude[] =
    "extern \"C\" int printf(const char *, ...);\n"
    "#define OPAQUE __attribute__((noinline))\n"
    "static unsigned checksum;\n"
    "OPAQUE static void record(unsigned event) noexcept { checksum = checksum * 33 ^ event; }\n"
    "struct Guard { unsigned tag; Guard(unsigned t) : tag(t) {} ~Guard() { record(tag); } };\n"
    "struct Error { unsigned code; };\n"
    "struct RangeError : Error {};\n"
    "OPAQUE static unsigned step(unsigned input) {\n"
    "  record(input);\n"
    "  if (input % 19 == 0) throw int(input >> 16);\n"
    "  if (input % 31 == 1) { RangeError e; e.code = input; throw e; }\n"
    "  return input * 0x85EBCA6Bu >> 5;\n"
    "}\n";

static const char toy_prelude[] =
    "int checksum;\n"
    "void record(int event) noexcept { checksum = checksum * 33 ^ event; }\n"
    "struct Guard { int tag; ~Guard() { record(tag); } }\n"
    "struct Error { int code; }\n"
    "struct RangeError : Error {}\n"
    "int step(int input) {\n"
    "  record(input);\n"
    "  if (input % 19 == 0) throw input >> 16;\n"
    "  if (input % 31 == 1) throw RangeError{input};\n"
    "  return input * 668265263 >> 5;\n"
    "}\n";

static void print_statements(Generator *generator, unsigned depth);

static void print_try(Generator *generator, unsigned depth, unsigned handler_depth, char to,
                      char from)
{
    printf("try {\n");
    print_statements(generator, depth);
    printf("} catch (int thrown) { %c += thrown;\n", to);
    print_statements(generator, handler_depth);
    const uint32_t second_handler = random_below(&generator->random, 3);
    if (second_handler == 1)
        printf("} catch (Error &error) { %c ^= error.code;\n", from);
    else if (second_handler == 2)
        printf("} catch (...) { record(%c); throw;\n", from);
    printf("}\n");
}

static void print_statement(Generator *generator, unsigned depth)
{
    const char to = "xyz"[random_below(&generator->random, 3)];
    const char from = "xyz"[random_below(&generator->random, 3)];
    const unsigned number = 1 + random_below(&generator->random, 999);
    const StatementKind kind =
        random_below(&generator->random, depth > 0 ? STATEMENT_KINDS : FLAT_KINDS);
    if (kind == ARITHMETIC) {
        printf("%c = (%c >> 2) * %u + (%c ^ %u);\n", to, from, number, to, number);
    } else if (kind == CALL || kind == ANOTHER_CALL) {
        printf("%c += step(%c + %u);\n", to, from, number);
    } else if (kind == GUARDED_SCOPE || kind == LOOP) {
        if (kind == LOOP)
            printf("for (%s round = 0; round < (%c & 3); round++) {\n",
                   generator->language->integer, from);
        else
            printf("{ Guard guard{%c + %u};\n", to, number);
        print_statements(generator, depth - 1);
        printf("}\n");
    } else {
        print_try(generator, depth - 1, kind == TRY_WITH_NESTED_HANDLER ? depth - 1 : 0, to, from);
    }
}

static void print_statements(Generator *generator, unsigned depth)
{
    for (uint32_t left = 2 + random_below(&generator->random, 2); left > 0; left--)
        print_statement(generator, depth);
}

static void print_wide_body(Generator *generator, unsigned count)
{
    (void)count;
    print_statements(generator, NESTING);
}

static void print_long_body(Generator *generator, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        printf("try { Guard guard{x}; y += step(z + %u); }\n"
               "catch (int thrown) { z += thrown; } catch (...) { x++; }\n",
               random_below(&generator->random, 1 << 16));
}

static void print_deep_body(Generator *generator, unsigned count)
{
    /* The arguments are 2 modulo 19 * 31, so most calls return. */
    for (unsigned i = 0; i < count; i++)
        printf("Guard guard%u{x + %u}; x += step((y + %u) * 589 + 2);\n", i, i,
               random_below(&generator->random, 1 << 16));
}

static void print_cxx_main(unsigned functions)
{
    printf("unsigned (*works[])(unsigned, unsigned) = {\n");
    for (unsigned i = 0; i < functions; i++)
        printf("work%u,\n", i);
    printf("};\n"
           "int main() {\n"
           "  for (auto work : works)\n"
           "    try { record(work(checksum, 5)); } catch (...) { record(0); }\n"
           "  printf(\"%%u\\n\", checksum);\n"
           "}\n");
}

/* Toy has no pointers to functions, so a binary search picks the one to call. */
static void print_choice(unsigned first, unsigned end)
{
    const unsigned middle = first + (end - first) / 2;
    if (middle == first) {
        printf("return work%u(checksum, 5);\n", first);
        return;
    }
    printf("if (number < %u) {\n", middle);
    print_choice(first, middle);
    printf("}\n");
    print_choice(middle, end);
}

static void print_toy_main(unsigned functions)
{
    printf("int work(int number) {\n");
    print_choice(0, functions);
    printf("}\n"
           "int main() {\n"
           "  for (int i = 0; i < %u; i++)\n"
           "    try { record(work(i)); } catch (...) { record(0); }\n"
           "  print(checksum);\n"
           "}\n",
           functions);
}

static const Language cxx = {cxx_prelude, "unsigned", "OPAQUE ", print_cxx_main};
static const Language toy = {toy_prelude, "int", "", print_toy_main};

static void print_program(const Language *language, void (*print_body)(Generator *, unsigned),
                          unsigned functions, unsigned size)
{
    Generator generator = {language, {SEED}};
    const char *integer = language->integer;
    printf("%s", language->prelude);
    for (unsigned i = 0; i < functions; i++) {
        printf("%s%s work%u(%s x, %s y) {\n%s z = x - y;\n", language->function_prefix, integer, i,
               integer, integer, integer);
        print_body(&generator, size);
        printf("return x + y + z;\n}\n");
    }
    language->print_main(functions);
}

int main(int argc, char **argv)
{
    char *end = NULL;
    const Language *language = argc == 4 && strcmp(argv[3], "toy") == 0 ? &toy : &cxx;
    const unsigned long count = argc == 3 || language == &toy ? strtoul(argv[2], &end, 10) : 0;
    const char *shape = count > 0 && count <= LARGEST_COUNT && *end == '\0' ? argv[1] : "";
    if (strcmp(shape, "wide") == 0) {
        print_program(language, print_wide_body, (unsigned)count, 1);
    } else if (strcmp(shape, "long") == 0) {
        print_program(language, print_long_body, 1, (unsigned)count);
    } else if (strcmp(shape, "deep") == 0) {
        print_program(language, print_deep_body, 1, (unsigned)count);
    } else {
        (void)fputs("usage: workload wide|long|deep N [toy]\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0 || ferror(stdout);
}
