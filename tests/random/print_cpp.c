/* Prints programs as C++ that means the same on Windows and on the host, and includes no header. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/random/tree.h"

/* Runtimes copy and destroy thrown objects at different times, so Counted prints nothing. It spoils
 * its value when it dies, and the number still alive is printed after each program. */
static const char prelude[] =
    "// flags: -ffp-contract=off\n"
    "#define NOINLINE __attribute__((noinline))\n"
    "typedef long long i64;\n"
    "typedef unsigned long long u64;\n"
    "extern \"C\" int printf(const char *, ...);\n"
    "extern \"C\" int fflush(void *);\n"
    "static inline i64 bits(double x) { i64 b; __builtin_memcpy(&b, &x, 8); return b; }\n"
    "NOINLINE void note(int at, i64 x) noexcept {\n"
    "  printf(\"%d %08x%08x\\n\", at, unsigned(x >> 32), unsigned(x));\n"
    "  if (FLUSH) fflush(0);\n"
    "}\n"
    "NOINLINE void note(int at, int x) noexcept { note(at, i64(x)); }\n"
    "NOINLINE void note(int at, double x) noexcept { note(at, bits(x)); }\n"
    "NOINLINE void fill(int *a, int n, unsigned x) noexcept {\n"
    "  while (n--) a[n] = x = x * 69069 + 1;\n"
    "}\n"
    "NOINLINE int digest(int *a, int n, unsigned alignment) noexcept {\n"
    "  volatile __UINTPTR_TYPE__ address = (__UINTPTR_TYPE__)a;\n"
    "  unsigned x = address % alignment;\n"
    "  while (n--) x = x * 31 + a[n];\n"
    "  return x;\n"
    "}\n"
    "#define DESTRUCTORS(Guard, Watch, how) \\\n"
    "  template <class T> struct Guard { int at; T x; how ~Guard() { note(at, x); } }; \\\n"
    "  template <class T> struct Watch { \\\n"
    "    int at; T *x; how ~Watch() { note(at, *x); *x = *x / 2 + 7; } };\n"
    "DESTRUCTORS(Guard, Watch, NOINLINE)\n"
    "DESTRUCTORS(InlineGuard, InlineWatch, __attribute__((always_inline)))\n"
    "int alive;\n"
    "struct Base { int value; Base(int x) : value(x) {} };\n"
    "struct Padding { i64 padding[2] = {1, 2}; };\n"
    "struct Derived : Padding, Base { Derived(int x) : Base(x) {} };\n"
    "struct Counted : Base {\n"
    "  Counted(int x) : Base(x) { alive++; }\n"
    "  Counted(const Counted &other) : Base(other.value) { alive++; }\n"
    "  ~Counted() { alive--; *(volatile int *)&value = -1; }\n"
    "};\n";

static const char *const type_names[] = {"int", "i64", "double", "Base", "Derived", "Counted"};
static const char *const unsigned_names[] = {"unsigned", "u64", "double"};

static const char *const spellings[] = {
    [OP_ADD] = "+",       [OP_SUBTRACT] = "-",    [OP_MULTIPLY] = "*",     [OP_DIVIDE] = "/",
    [OP_REMAINDER] = "%", [OP_SHIFT_LEFT] = "<<", [OP_SHIFT_RIGHT] = ">>", [OP_AND] = "&",
    [OP_OR] = "|",        [OP_XOR] = "^",         [OP_LESS] = "<",         [OP_AT_LEAST] = ">=",
    [OP_GREATER] = ">",   [OP_AT_MOST] = "<=",    [OP_EQUAL] = "==",       [OP_UNEQUAL] = "!=",
    [OP_BOTH] = "&&",     [OP_EITHER] = "||",
};

/* NOLINTBEGIN(misc-no-recursion): the generator bounds the depth of the tree */
static void print_expression(const Expression *expression);

static void print_between(const char *before, const Expression *expression, const char *after)
{
    printf("%s", before);
    print_expression(expression);
    printf("%s", after);
}

static void print_operand(const Expression *operand, bool is_unsigned)
{
    if (is_unsigned && operand->type != TYPE_DOUBLE)
        printf("(%s)", unsigned_names[operand->type]);
    print_expression(operand);
}

/* Signed overflow is undefined, so whatever can overflow is done unsigned. */
static void print_binary(const Expression *expression)
{
    const Operator op = expression->op;
    const bool is_unsigned = expression->is_unsigned || op == OP_ADD || op == OP_SUBTRACT ||
                             op == OP_MULTIPLY || op == OP_SHIFT_LEFT;
    if (is_unsigned && expression->type != TYPE_DOUBLE)
        printf("(%s)", type_names[expression->type]);
    printf("(");
    print_operand(expression->operands[0], is_unsigned);
    printf(" %s ", spellings[op]);
    print_between("", expression->operands[1], ")");
}

static void print_narrow(const Expression *expression)
{
    if (expression->type == TYPE_DOUBLE)
        printf("(double)(float)");
    else
        printf("(%s)(%s %s)", type_names[expression->type],
               expression->is_unsigned ? "unsigned" : "signed",
               expression->integer == 8 ? "char" : "short");
    print_expression(expression->operands[0]);
}

static void print_expression(const Expression *expression)
{
    const Expression *const *operands = expression->operands;
    const Variable *variable = expression->variable;
    switch (expression->op) {
    case OP_CONSTANT:
        if (expression->type == TYPE_DOUBLE)
            printf("%.1f", expression->real);
        else
            printf("%" PRId64 "%s", expression->integer, expression->type == TYPE_INT ? "" : "LL");
        break;
    case OP_VARIABLE:
        printf("v%u%s", variable->number,
               variable->storage == STORAGE_CAUGHT_FIELD ? ".value" : "");
        break;
    case OP_ELEMENT:
        printf("v%u", variable->number);
        print_between("[", operands[0], "]");
        break;
    case OP_DIGEST:
        printf("digest(v%u", variable->number);
        print_between(", ", variable->length, ", ");
        printf("%u)", variable->alignment);
        break;
    case OP_CALL:
        printf("f%u(", expression->callee->number);
        for (uint32_t i = 0; i < expression->callee->parameter_count; i++)
            print_between(i > 0 ? ", " : "", operands[i], "");
        printf(")");
        break;
    case OP_SELECT:
        print_between("(", operands[0], " ? ");
        print_expression(operands[1]);
        print_between(" : ", operands[2], ")");
        break;
    case OP_CONVERT:
        printf("(%s)", type_names[expression->type]);
        print_operand(operands[0], expression->is_unsigned);
        break;
    case OP_BITS:
        print_between("bits(", operands[0], ")");
        break;
    case OP_NARROW:
        print_narrow(expression);
        break;
    default:
        print_binary(expression);
    }
}

static void print_declaration(const Variable *variable, const Expression *value)
{
    if (!is_array(variable)) {
        printf("%s v%u", type_names[variable->type], variable->number);
        print_between(" = ", value, ";");
        return;
    }
    if (variable->storage == STORAGE_ALLOCA) {
        printf("int *v%u", variable->number);
        print_between(" = (int *)__builtin_alloca(4 * ", variable->length, ");");
    } else {
        printf("alignas(%u) int v%u", variable->alignment, variable->number);
        print_between("[", variable->length, "];");
    }
    printf(" fill(v%u", variable->number);
    print_between(", ", variable->length, ", ");
    print_between("", value, ");");
}

static void print_destructor(const Statement *statement)
{
    const bool watches = statement->kind == STATEMENT_WATCH;
    printf("%s%s<%s> g%u{%u, ", statement->is_inline ? "Inline" : "", watches ? "Watch" : "Guard",
           type_names[watches ? statement->variable->type : statement->value->type],
           statement->number, statement->number);
    if (watches)
        printf("&v%u};", statement->variable->number);
    else
        print_between("", statement->value, "};");
}

static void print_list(const Statement *first, int depth);

static void print_block(const Statement *first, int depth)
{
    printf("{\n");
    print_list(first, depth + 1);
    printf("%*s}", 2 * depth, "");
}

static void print_loop(const Statement *loop, int depth)
{
    const uint32_t counter = loop->variable->number;
    if (loop->kind == STATEMENT_FOR) {
        printf("for (int v%u = 0; v%u", counter, counter);
        print_between(" < ", loop->value, "; ");
        printf("v%u++) ", counter);
        print_block(loop->body, depth);
    } else {
        printf("int v%u = 0; do ", counter);
        print_block(loop->body, depth);
        printf(" while (++v%u", counter);
        print_between(" < ", loop->value, ");");
    }
}

static void print_try(const Statement *guarded, int depth)
{
    printf("try ");
    print_block(guarded->body, depth);
    for (const Statement *handler = guarded->otherwise; handler; handler = handler->next) {
        if (handler->type == TYPE_ANY)
            printf(" catch (...) ");
        else
            printf(" catch (%s %sv%u) ", type_names[handler->type],
                   handler->by_reference ? "&" : "", handler->variable->number);
        print_block(handler->body, depth);
    }
}

static void print_statement(const Statement *statement, int depth)
{
    static const char *const jumps[] = {[STATEMENT_RETHROW] = "throw",
                                        [STATEMENT_BREAK] = "break",
                                        [STATEMENT_CONTINUE] = "continue"};
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        print_declaration(statement->variable, statement->value);
        break;
    case STATEMENT_ASSIGN:
        print_expression(statement->place);
        print_between(" = ", statement->value, ";");
        break;
    case STATEMENT_NOTE:
        printf("note(%u", statement->number);
        print_between(", ", statement->value, ");");
        break;
    case STATEMENT_GUARD:
    case STATEMENT_WATCH:
        print_destructor(statement);
        break;
    case STATEMENT_IF:
    case STATEMENT_SWITCH:
        print_between(statement->kind == STATEMENT_IF ? "if (" : "switch (", statement->value,
                      ") ");
        print_block(statement->body, depth);
        if (statement->otherwise) {
            printf(" else ");
            print_block(statement->otherwise, depth);
        }
        break;
    case STATEMENT_FOR:
    case STATEMENT_DO:
        print_loop(statement, depth);
        break;
    case STATEMENT_CASE:
        if (statement->value)
            print_between("case ", statement->value, ": ");
        else
            printf("default: ");
        print_block(statement->body, depth);
        break;
    case STATEMENT_TRY:
        print_try(statement, depth);
        break;
    case STATEMENT_BLOCK:
        print_block(statement->body, depth);
        printf(" after%u:;", statement->number);
        break;
    case STATEMENT_THROW:
        printf("throw %s", type_names[statement->type]);
        print_between("(", statement->value, ");");
        break;
    case STATEMENT_RETURN:
        print_between("return ", statement->value, ";");
        break;
    case STATEMENT_GOTO:
        printf("goto after%u;", statement->number);
        break;
    default:
        printf("%s;", jumps[statement->kind]);
    }
}

static void print_list(const Statement *first, int depth)
{
    for (const Statement *statement = first; statement; statement = statement->next) {
        printf("%*s", 2 * depth, "");
        print_statement(statement, depth);
        printf("\n");
    }
}
/* NOLINTEND(misc-no-recursion) */

static void print_function(const Function *function)
{
    printf("%s%s %s f%u(", function->is_exported ? "" : "static ",
           function->is_inline ? "inline" : "NOINLINE", type_names[function->result],
           function->number);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        printf("%s%s v%u", i > 0 ? ", " : "", type_names[function->parameters[i]->type],
               function->parameters[i]->number);
    printf(") ");
    print_block(function->body, 0);
    printf("\n");
}

void print_cpp(const Program *const *programs, uint32_t count)
{
    /* A program that runs alone is being examined, and a crash must not swallow its last lines. */
    printf("#define FLUSH %d\n%s", count == 1, prelude);
    for (uint32_t i = 0; i < count; i++) {
        printf("\nnamespace seed%u {\n", programs[i]->seed);
        for (uint32_t k = 0; k < programs[i]->function_count; k++)
            print_function(&programs[i]->functions[k]);
        printf("}\n");
    }
    printf("\nint main() {\n");
    for (uint32_t i = 0; i < count; i++)
        printf("  printf(\"seed %u\\n\"); fflush(0); note(0, seed%u::f%u()); note(0, alive);\n",
               programs[i]->seed, programs[i]->seed, programs[i]->function_count - 1);
    printf("}\n");
}
