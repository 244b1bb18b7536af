/* Values that meet in phis, cross calls and live on into pads. */
#include "tests/codegen/generator/shapes/terms.h"

typedef struct {
    Term value;
    const char *from;
} Edge;

static const char *new_label(Program *program, const char *role)
{
    return text(program, "%s%u", role, program->names++);
}

static void begin_block(Program *program, const char *label)
{
    emit(program, "%s:\n", label);
    program->scope->block = label;
}

static Edge edge_from_here(Program *program, Term value)
{
    return (Edge){value, program->scope->block};
}

static Edge jump(Program *program, const char *label, Term value)
{
    emit(program, "  br label %%%s\n", label);
    return edge_from_here(program, value);
}

static Term phi(Program *program, Edge first, Edge second)
{
    return term(program, first.value.shape, "phi %s [%s, %%%s], [%s, %%%s]",
                spelling(program, first.value.shape), first.value.name, first.from,
                second.value.name, second.from);
}

/* Two values change places in each round, so each phi must read the other's old value. */
void step_loop(Program *program, Shape shape)
{
    const char *loop = new_label(program, "loop");
    const char *done = new_label(program, "done");
    const Term rounds = hidden(program, literal_below(program, integer_shape(32), 4));
    const Edge other = edge_from_here(program, operand(program, shape));
    const Edge start = jump(program, loop, operand(program, shape));
    const Term next = {shape, new_name(program)};
    const Term fewer = {rounds.shape, new_name(program)};
    begin_block(program, loop);
    const Term first = phi(program, start, (Edge){next, loop});
    const Term second = phi(program, other, (Edge){first, loop});
    const Term left = phi(program, (Edge){rounds, start.from}, (Edge){fewer, loop});
    const Term changed = keep(program, any_operation(program, second));
    emit(program, "  %s = freeze %s\n", next.name, typed(program, changed));
    emit(program, "  %s = sub %s, 1\n", fewer.name, typed(program, left));
    const Term is_last = test(program, "icmp eq", left, splat(program, left.shape, "0"));
    emit(program, "  br %s, label %%%s, label %%%s\n", typed(program, is_last), done, loop);
    begin_block(program, done);
    keep(program, first);
}

/* The cases differ only in three bits, which may lie in any word. */
void step_switch(Program *program, Shape shape)
{
    enum { CASES = 6 };
    const uint32_t place = below(program, (shape.width - 3) / 4);
    const char *zeros = text(program, "%.*s", (int)place, text(program, "%0*d", MOST_BITS / 4, 0));
    const uint32_t low = below(program, 16);
    const char *cases[CASES + 1];
    for (uint32_t i = 0; i <= CASES; i++)
        cases[i] =
            text(program, "u0x%X%s", i + 1, place ? text(program, "%s%X", zeros + 1, low) : "");
    const Term chosen = below(program, 6) ? hidden(program, (Term){shape, ANY(program, cases)})
                                          : operand(program, shape);
    const char *join = new_label(program, "join");
    const char *arrivals = text(program, "[-1, %%%s]", program->scope->block);
    emit(program, "  switch %s, label %%%s [\n", typed(program, chosen), join);
    for (uint32_t i = 0; i < CASES; i++)
        emit(program, "    i%u %s, label %%%s.%u\n", shape.width, cases[i], join, i);
    emit(program, "  ]\n");
    for (uint32_t i = 0; i < CASES; i++) {
        emit(program, "%s.%u:\n  br label %%%s\n", join, i, join);
        arrivals = text(program, "%s, [%u, %%%s.%u]", arrivals, i, join, i);
    }
    begin_block(program, join);
    keep(program, term(program, shape, "phi i%u %s", shape.width, arrivals));
}

/* lli cannot run Windows' exceptions, so the host's program takes the same edges by branches. */
typedef enum { BY_BRANCHES, FUNCLETS, END_PADS, LANDING_PADS, FORMS } Form;

typedef struct {
    Form form;
    const char *cleanup, *dispatch, *handler, *join; /* labels */
    const char *token;                               /* what the names of tokens begin with */
} Try;

/* Gives the type and name of a function that returns its argument, or throws. */
static const char *define_pass(Program *program, Shape shape)
{
    const char *type = spelling(program, shape);
    const char *callee = text(program, "%s @pass.%s", type, suffix(program, shape));
    put_at_end_once(program, text(program,
                                  "define %s(%s %%value, i1 %%throws) {\n"
                                  "  call void @throw_if(i1 %%throws)\n  ret %s %%value\n}\n",
                                  callee, type, type));
    return callee;
}

/* Passes a value through that function, and gives the edge to the pad. */
static Edge invoke(Program *program, const Try *try, const char *pad, Term *value)
{
    const Term throws = hidden(program, (Term){integer_shape(1), below(program, 3) ? "0" : "1"});
    const Edge edge =
        edge_from_here(program, below(program, 4) ? any_operation(program, *value)
                                                  : any_literal(program, value->shape));
    const char *next = new_label(program, "returned");
    if (try->form == BY_BRANCHES) {
        *value = copy_of(program, *value);
        emit(program, "  br i1 %s, label %%%s, label %%%s\n", throws.name, pad, next);
    } else {
        *value = term(program, value->shape, "invoke %s(%s, i1 %s) to label %%%s unwind label %%%s",
                      define_pass(program, value->shape), typed(program, *value), throws.name, next,
                      pad);
    }
    begin_block(program, next);
    return edge;
}

/* What a pad computes is out of reach once the pad has ended. */
static Term work_in_pad(Program *program, const Try *try, const char *role, Term value)
{
    Scope *scope = program->scope;
    const uint32_t count = scope->count;
    if (try->form == FUNCLETS)
        scope->bundle = text(program, " [\"funclet\"(token %s.%s)]", try->token, role);
    show(program, value);
    if (count > 0)
        show(program, scope->terms[below(program, count)]);
    const Term result = keep(program, any_operation(program, value));
    scope->bundle = "";
    scope->count = count;
    return result;
}

static Edge write_cleanup(Program *program, const Try *try, Edge first, Edge second)
{
    begin_block(program, try->cleanup);
    const Term arrived = phi(program, first, second);
    if (try->form == LANDING_PADS)
        emit(program, "  %s.cleanup = landingpad {ptr, i32} cleanup catch ptr null\n", try->token);
    else if (try->form != BY_BRANCHES)
        emit(program, "  %s.cleanup = cleanuppad %s[]\n", try->token,
             try->form == FUNCLETS ? "within none " : "");
    const Term result = work_in_pad(program, try, "cleanup", arrived);
    if (try->form == BY_BRANCHES || try->form == LANDING_PADS)
        return jump(program, try->dispatch, result);
    emit(program, "  cleanupret %s%s.cleanup unwind label %%%s\n",
         try->form == FUNCLETS ? "from " : "", try->token, try->dispatch);
    return edge_from_here(program, result);
}

/* Only unwinding may enter a landing pad, so the direct edge gets one of its own. */
static const char *direct_pad(Program *program, const Try *try)
{
    return try->form == LANDING_PADS ? text(program, "%s.pad", try->dispatch) : try->dispatch;
}

static void begin_catch(Program *program, const Try *try, Edge cleaned)
{
    const char *token = try->token;
    const char *any = "[ptr null, i32 64, ptr null]";
    if (try->form == FUNCLETS)
        emit(program,
             "  %s.switch = catchswitch within none [label %%%s] unwind to caller\n"
             "%s:\n  %s.catch = catchpad within %s.switch %s\n",
             token, try->handler, try->handler, token, token, any);
    else if (try->form == END_PADS)
        emit(program,
             "  %s.catch = catchpad %s to label %%%s unwind label %%%s.end\n"
             "%s.end:\n  catchendpad unwind to caller\n%s:\n",
             token, any, try->handler, try->handler, try->handler, try->handler);
    else if (try->form == LANDING_PADS)
        emit(program,
             "  %s.landed = phi {ptr, i32} [%s.cleanup, %%%s], [%s.direct, %%%s]\n"
             "  %s.exception = extractvalue {ptr, i32} %s.landed, 0\n  br label %%%s\n"
             "%s:\n  call void @llvm.eh.begincatch(ptr %s.exception, ptr null)\n",
             token, token, cleaned.from, token, direct_pad(program, try), token, token,
             try->handler, try->handler, token);
    else
        emit(program, "  br label %%%s\n%s:\n", try->handler, try->handler);
    program->scope->block = try->handler;
}

static Edge write_catch(Program *program, const Try *try, Edge cleaned, Edge direct)
{
    if (try->form == LANDING_PADS) {
        begin_block(program, direct_pad(program, try));
        emit(program, "  %s.direct = landingpad {ptr, i32} catch ptr null\n", try->token);
        direct = jump(program, try->dispatch, direct.value);
    }
    begin_block(program, try->dispatch);
    const Term arrived = phi(program, cleaned, direct);
    begin_catch(program, try, cleaned);
    const Term result = work_in_pad(program, try, "catch", arrived);
    if (try->form == LANDING_PADS)
        emit(program, "  call void @llvm.eh.endcatch()\n");
    if (try->form == BY_BRANCHES || try->form == LANDING_PADS)
        return jump(program, try->join, result);
    emit(program, "  catchret %s%s.catch to label %%%s\n", try->form == FUNCLETS ? "from " : "",
         try->token, try->join);
    return edge_from_here(program, result);
}

/* try { { Cleanup c; v = pass(v); v = pass(v); } v = pass(v); } catch (...) {} */
void step_exceptions(Program *program, Shape shape)
{
    const Form form = (Form)(FUNCLETS + below(program, FORMS - FUNCLETS));
    Try try = {program->is_host ? BY_BRANCHES : form, .token = new_name(program)};
    try.cleanup = new_label(program, "cleanup");
    try.dispatch = new_label(program, "dispatch");
    try.handler = new_label(program, "handler");
    try.join = new_label(program, "join");
    Term value = operand(program, shape);
    const Edge first = invoke(program, &try, try.cleanup, &value);
    const Edge second = invoke(program, &try, try.cleanup, &value);
    const Edge direct = invoke(program, &try, direct_pad(program, &try), &value);
    const Edge finished = jump(program, try.join, value);
    const Edge cleaned = write_cleanup(program, &try, first, second);
    const Edge caught = write_catch(program, &try, cleaned, direct);
    begin_block(program, try.join);
    keep(program, phi(program, finished, caught));
}

/* A field of a ThrowInfo: an address on x86, and a distance from the image's start on x64. */
static const char *reference(Program *program, const char *global)
{
    if (program->is_x86)
        return text(program, "i32 ptrtoint (ptr %s to i32)", global);
    return text(program,
                "i32 trunc (i64 sub (i64 ptrtoint (ptr %s to i64), "
                "i64 ptrtoint (ptr @__ImageBase to i64)) to i32)",
                global);
}

void define_throw(Program *program)
{
    const char *convention = program->is_x86 ? "x86_stdcallcc " : "";
    emit(program,
         "@__ImageBase = external constant i8\n"
         "@thrown = global i32 0\n"
         "@int = global {ptr, ptr, [3 x i8]} {ptr null, ptr null, [3 x i8] c\".H\\00\"}\n"
         "@as.int = constant [7 x i32] [i32 1, %s, i32 0, i32 -1, i32 0, i32 4, i32 0]\n"
         "@types = constant [2 x i32] [i32 1, %s]\n"
         "@throw.info = constant [4 x i32] [i32 0, i32 0, i32 0, %s]\n"
         "declare i32 @__CxxFrameHandler3(...)\n"
         "declare void @llvm.eh.begincatch(ptr, ptr)\n"
         "declare void @llvm.eh.endcatch()\n"
         "declare %svoid @_CxxThrowException(ptr, ptr)\n"
         "define void @throw_if(i1 %%throws) {\n"
         "  br i1 %%throws, label %%throw, label %%return\n"
         "throw:\n"
         "  call %svoid @_CxxThrowException(ptr @thrown, ptr @throw.info)\n"
         "  unreachable\n"
         "return:\n"
         "  ret void\n"
         "}\n",
         reference(program, "@int"), reference(program, "@as.int"), reference(program, "@types"),
         convention, convention);
}
