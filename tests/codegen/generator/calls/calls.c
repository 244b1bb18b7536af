/* Calls with random signatures. The callee checks its arguments, and the caller the result.
 * In the family `conventions`, the functions named @callee... go to one back end, and all else to
 * another. */
#include "tests/codegen/generator/calls/call.h"

static const char *const convention_names[CONVENTIONS] = {
    [CDECL] = "ccc",
    [VECTORCALL] = "x86_vectorcallcc",
    [FAST] = "fastcc",
    [TAIL] = "tailcc",
    [COLD] = "coldcc",
    [STDCALL] = "x86_stdcallcc",
    [FASTCALL] = "x86_fastcallcc",
    [THISCALL] = "x86_thiscallcc",
};

static const char *processor(const Call *call)
{
    return call->lacks_sse ? "\"target-cpu\"=\"i686\" \"target-features\"=\"+cmov,+cx8,+x87\" "
                           : "\"target-features\"=\"+sse2\" ";
}

static void write_head(Program *program, const Call *call)
{
    emit(program, "%s %s%s ", convention_names[call->convention],
         call->result.in_register ? "inreg " : "", call->result.type);
}

/* Without names, it is the list of a function type. */
static void write_list(Program *program, const Call *call, const char *const *names, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const Item *item = &call->parameters[i];
        const bool is_pointer = item->passing == BY_VALUE;
        emit(program, "%s%s", i ? ", " : "", is_pointer ? "ptr" : item->type);
        if (names && is_pointer)
            emit(program, " byval(%s) align 4", item->type);
        if (names)
            emit(program, "%s %s", item->in_register ? " inreg" : "", names[i]);
    }
}

/* On x64 each argument has eight bytes, which for a vector hold its address. */
static void expect_unnamed(Program *program, const Call *call)
{
    const Shape pointer = {POINTER_LANE, 64, 0};
    emit(program, "  %%list = alloca ptr\n  call void @llvm.va_start.p0(ptr %%list)\n"
                  "  %%unnamed = load ptr, ptr %%list\n");
    uint32_t offset = 0;
    for (uint32_t i = call->named_count; i < call->count; i++) {
        const Field *field = &call->parameters[i].fields[0];
        Term address = term(program, pointer, "getelementptr i8, ptr %%unnamed, i32 %u", offset);
        if (field->shape.lanes && !program->is_x86)
            address = term(program, pointer, "load ptr, ptr %s", address.name);
        expect_field(program, field,
                     term(program, field->shape, "load %s, ptr %s, align 4",
                          spelling(program, field->shape), address.name));
        offset += program->is_x86 ? bit_count(field->shape) / 8 : 8;
    }
}

static void begin_callee(Program *program, const Call *call, const char *callee)
{
    const char *names[MOST_PARAMETERS];
    for (uint32_t i = 0; i < call->named_count; i++)
        names[i] = text(program, "%%p%u", i);
    emit(program, "define ");
    write_head(program, call);
    emit(program, "%s(", callee);
    write_list(program, call, names, call->named_count);
    emit(program, "%s) %s{\n", call->is_variadic ? ", ..." : "", processor(call));
    if (call->is_variadic)
        expect_unnamed(program, call);
    for (uint32_t i = 0; i < call->named_count; i++)
        expect_item(program, &call->parameters[i], names[i]);
}

static void define_callee(Program *program, const Call *call, const char *callee)
{
    begin_callee(program, call, callee);
    const char *result = build_item(program, &call->result);
    emit(program, "  ret %s %s\n}\n", call->result.type, result);
}

static void write_call(Program *program, const Call *call, const char *opcode, const char *callee,
                       const char **arguments)
{
    if (call->prototype_count < call->named_count || below(program, 3) == 0)
        callee = hidden(program, (Term){{POINTER_LANE, 64, 0}, callee}).name;
    for (uint32_t i = 0; i < call->count; i++)
        arguments[i] = build_item(program, &call->parameters[i]);
    emit(program, "  %%result = %s ", opcode);
    write_head(program, call);
    emit(program, "(");
    write_list(program, call, NULL, call->prototype_count);
    emit(program, "%s) %s(", call->is_variadic ? ", ..." : "", callee);
    write_list(program, call, arguments, call->count);
    emit(program, ")\n");
}

/* Where an argument on x86 is aligned to more than four bytes, llc's caller expects the callee to
 * pop a multiple of that, which llc's callee does not. With an alloca of unknown size the caller
 * no longer relies on ESP. The test deletes these lines where ehc is the caller. */
static void free_llc_from_esp(Program *program, const Call *call)
{
    const bool callee_pops =
        call->convention != CDECL && call->convention != FAST && call->convention != COLD;
    bool may_be_aligned = false;
    for (uint32_t i = 0; i < call->count; i++)
        for (uint32_t field = 0; field < call->parameters[i].count; field++) {
            const Shape shape = call->parameters[i].fields[field].shape;
            may_be_aligned |= shape.lanes > 0 || shape.width == 128 ||
                              (call->convention == TAIL && shape.kind == REAL_LANE);
        }
    if (program->is_x86 && may_be_aligned && callee_pops)
        emit(program,
             "  %%size = load volatile i8, ptr @field ; for llc\n"
             "  %%room = alloca i8, i8 %%size ; for llc\n"
             "  store volatile ptr %%room, ptr getelementptr (i8, ptr @field, i32 4) ; for llc\n");
}

static void define_caller(Program *program, const Call *call, const char *callee)
{
    const char *arguments[MOST_PARAMETERS];
    program->case_attributes = processor(call);
    begin_case(program);
    free_llc_from_esp(program, call);
    write_call(program, call, "call", callee, arguments);
    expect_item(program, &call->result, "%result");
    for (uint32_t i = 0; i < call->count; i++)
        if (below(program, 3) == 0)
            expect_item(program, &call->parameters[i], arguments[i]);
    end_case(program);
}

/* The case calls a relay, which jumps to the callee. */
static void write_tail_call(Program *program, const char *callee)
{
    const Call call = any_tail_call(program);
    Call relay = any_tail_call(program);
    relay.result = call.result;
    const char *name = text(program, "@relay%u", program->cases);
    const char *arguments[MOST_PARAMETERS];
    define_callee(program, &call, callee);
    begin_callee(program, &relay, name);
    write_call(program, &call, "musttail call", callee, arguments);
    emit(program, "  ret %s %%result\n}\n", call.result.type);
    define_caller(program, &relay, name);
}

static void write_many_calls(Program *program, bool is_shared, uint32_t count)
{
    define_field(program);
    emit(program, "declare void @llvm.va_start.p0(ptr)\n");
    for (uint32_t round = 0; round < count; round++) {
        const char *callee = text(program, "@callee%u", program->cases);
        if (round % 16 == 15) {
            write_tail_call(program, callee);
            continue;
        }
        const Call call = any_call(program, is_shared);
        define_callee(program, &call, callee);
        define_caller(program, &call, callee);
    }
}

void write_calls(Program *program)
{
    write_many_calls(program, false, 300);
}

void write_conventions(Program *program)
{
    write_many_calls(program, true, 160);
}
