/* Calls with random signatures. The callee checks its arguments, and the caller the result. */
#include "tests/codegen/generator/program.h"

enum { MOST_PARAMETERS = 14, MOST_FIELDS = 5 };

typedef enum { SCALAR, BY_VALUE, AGGREGATE } Passing;
typedef enum { CDECL, STDCALL, FASTCALL, THISCALL, VECTORCALL, FAST, CONVENTIONS } Convention;

typedef struct {
    Passing passing;
    bool in_register;
    uint32_t count;
    Value fields[MOST_FIELDS];
    Name type;
} Item;

typedef struct {
    const char *convention;
    uint32_t count, named_count;
    bool is_variadic;
    Item result, parameters[MOST_PARAMETERS];
} Call;

/* Another compiler need agree only on what a C compiler can ask for. */
static const Type c_types[] = {8, 16, 32, 32, 64, FLOAT, DOUBLE};
static const Type all_types[] = {1, 7, 8, 16, 24, 32, 32, 33, 64, 65, 128, FLOAT, DOUBLE};
static const Type promoted_types[] = {32, 64, DOUBLE};

static Item scalar_item(Program *program, Type type)
{
    return (Item){SCALAR, false, 1, {any_constant(program, type)}, name_of("%s", type_name(type))};
}

static Item any_item(Program *program, Passing passing, bool is_c)
{
    Item item = scalar_item(program, is_c ? ANY(program, c_types) : ANY(program, all_types));
    if (passing == SCALAR)
        return item;
    item.passing = passing;
    for (uint32_t more = below(program, MOST_FIELDS); more > 0; more--) {
        const Type type = ANY(program, c_types);
        item.fields[item.count++] = any_constant(program, type);
        item.type = name_of("%s, %s", item.type.text, type_name(type));
    }
    item.type = name_of("{%s}", item.type.text);
    return item;
}

static Passing any_passing(Program *program, bool is_c)
{
    if (below(program, 5))
        return SCALAR;
    if (is_c)
        return program->is_x86 ? BY_VALUE : SCALAR;
    return below(program, 2) ? BY_VALUE : AGGREGATE;
}

static Item float_struct(Program *program, uint32_t count)
{
    const Type type = below(program, 2) ? FLOAT : DOUBLE;
    Item item = scalar_item(program, type);
    for (; item.count < count; item.count++) {
        item.fields[item.count] = any_constant(program, type);
        item.type = name_of("%s, %s", item.type.text, type_name(type));
    }
    item.passing = AGGREGATE;
    item.in_register = true;
    item.type = name_of("{%s}", item.type.text);
    return item;
}

/* Structs of up to four floats take the six vector registers that plain floats leave. */
static void add_float_structs(Program *program, Call *call, bool is_c)
{
    uint32_t free = 6;
    for (uint32_t i = 0; i < call->count; i++)
        free -=
            free > 0 && is_real(call->parameters[i].fields[0].type) && (program->is_x86 || i < 6);
    for (uint32_t i = 0; is_c && i < call->count; i++) {
        const uint32_t count = 1 + below(program, 4);
        if (count <= free && !is_real(call->parameters[i].fields[0].type) &&
            below(program, 3) == 0) {
            call->parameters[i] = float_struct(program, count);
            free -= count;
        }
    }
    if (below(program, 2))
        call->result = float_struct(program, 1 + below(program, 4));
}

static Call any_call(Program *program, bool is_c)
{
    static const char *const conventions[] = {
        "ccc", "x86_stdcallcc", "x86_fastcallcc", "x86_thiscallcc", "x86_vectorcallcc", "fastcc"};
    Convention convention = (Convention)below(program, is_c ? FAST : CONVENTIONS);
    if (!program->is_x86 && convention < VECTORCALL)
        convention = CDECL;
    Call call = {conventions[convention], .count = 1 + below(program, MOST_PARAMETERS)};
    call.is_variadic = convention == CDECL && below(program, 3) == 0;
    call.named_count = call.is_variadic ? 1 + below(program, call.count) : call.count;
    call.result = any_item(program, is_c || below(program, 2) ? SCALAR : AGGREGATE, is_c);
    uint32_t registers =
        convention == FASTCALL || (convention == VECTORCALL && program->is_x86) ? 2 : 0;
    for (uint32_t i = 0; i < call.count; i++) {
        Item *item = &call.parameters[i];
        if (i >= call.named_count)
            *item = scalar_item(program, ANY(program, promoted_types));
        else if (i == 0 && convention == THISCALL)
            *item = scalar_item(program, 32);
        else
            *item = any_item(program, any_passing(program, is_c), is_c);
        item->in_register = registers > 0 && item->passing == SCALAR && item->fields[0].type <= 32;
        registers -= item->in_register;
    }
    if (convention == VECTORCALL)
        add_float_structs(program, &call, is_c);
    return call;
}

static Name field_address(Program *program, const Item *item, Name base, uint32_t field)
{
    const Name address = fresh(program, 64, 0).name;
    emit(program, "  %s = getelementptr %s, ptr %s, i32 0, i32 %u\n", address.text, item->type.text,
         base.text, field);
    return address;
}

static Name build_item(Program *program, const Item *item)
{
    if (item->passing == SCALAR)
        return place_anywhere(program, item->fields[0]).name;
    Name whole = {"undef"};
    if (item->passing == BY_VALUE) {
        whole = fresh(program, 64, 0).name;
        emit(program, "  %s = alloca %s\n", whole.text, item->type.text);
    }
    for (uint32_t i = 0; i < item->count; i++) {
        const Value field = place_anywhere(program, item->fields[i]);
        if (item->passing == BY_VALUE) {
            store(program, field, field_address(program, item, whole, i));
            continue;
        }
        const Name next = fresh(program, 64, 0).name;
        emit(program, "  %s = insertvalue %s %s, %s %s, %u\n", next.text, item->type.text,
             whole.text, type_name(field.type), field.name.text, i);
        whole = next;
    }
    return whole;
}

/* What is in memory is then spoilt, which the other side of the call must not notice. */
static void expect_item(Program *program, const Item *item, Name whole)
{
    for (uint32_t i = 0; i < item->count; i++) {
        Value field = {item->fields[i].type, item->fields[i].bits, whole};
        if (item->passing == BY_VALUE) {
            const Name address = field_address(program, item, whole, i);
            field = load(program, field, address);
            store(program, constant(field.type, 0), address);
        } else if (item->passing == AGGREGATE) {
            field = fresh(program, field.type, field.bits);
            emit(program, "  %s = extractvalue %s %s, %u\n", field.name.text, item->type.text,
                 whole.text, i);
        }
        expect(program, field);
    }
}

static void write_list(Program *program, const Call *call, const Name *names, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const Item *item = &call->parameters[i];
        const bool is_pointer = item->passing == BY_VALUE;
        emit(program, "%s%s", i ? ", " : "", is_pointer ? "ptr" : item->type.text);
        if (names && is_pointer)
            emit(program, " byval(%s) align 4", item->type.text);
        if (names)
            emit(program, "%s %s", item->in_register ? " inreg" : "", names[i].text);
    }
}

static void expect_unnamed(Program *program, const Call *call)
{
    emit(program, "  %%list = alloca ptr\n  call void @llvm.va_start.p0(ptr %%list)\n"
                  "  %%unnamed = load ptr, ptr %%list\n");
    uint32_t offset = 0;
    for (uint32_t i = call->named_count; i < call->count; i++) {
        const Value value = call->parameters[i].fields[0];
        const Name address = offset_address(program, (Name){"%unnamed"}, constant(32, offset), 1);
        expect(program, load(program, value, address));
        offset += program->is_x86 ? width_of(value.type) / 8 : 8;
    }
}

static void define_callee(Program *program, const Call *call, Name callee)
{
    Name names[MOST_PARAMETERS];
    for (uint32_t i = 0; i < call->named_count; i++)
        names[i] = name_of("%%p%u", i);
    emit(program, "define %s %s %s(", call->convention, call->result.type.text, callee.text);
    write_list(program, call, names, call->named_count);
    emit(program, "%s) {\n", call->is_variadic ? ", ..." : "");
    if (call->is_variadic)
        expect_unnamed(program, call);
    for (uint32_t i = 0; i < call->named_count; i++)
        expect_item(program, &call->parameters[i], names[i]);
    const Name result = build_item(program, &call->result);
    emit(program, "  ret %s %s\n}\n", call->result.type.text, result.text);
}

static void write_call(Program *program, bool is_c)
{
    const Call call = any_call(program, is_c);
    Name callee = name_of("@callee%u", program->cases);
    define_callee(program, &call, callee);
    begin_case(program);
    if (below(program, 3) == 0) {
        emit(program,
             "  %%slot = alloca ptr\n  store volatile ptr %s, ptr %%slot\n"
             "  %%callee = load volatile ptr, ptr %%slot\n",
             callee.text);
        callee = (Name){"%callee"};
    }
    Name arguments[MOST_PARAMETERS];
    for (uint32_t i = 0; i < call.count; i++)
        arguments[i] = build_item(program, &call.parameters[i]);
    emit(program, "  %%result = call %s %s (", call.convention, call.result.type.text);
    write_list(program, &call, NULL, call.named_count);
    emit(program, "%s) %s(", call.is_variadic ? ", ..." : "", callee.text);
    write_list(program, &call, arguments, call.count);
    emit(program, ")\n");
    expect_item(program, &call.result, (Name){"%result"});
    for (uint32_t i = 0; i < call.count; i++)
        if (below(program, 3) == 0)
            expect_item(program, &call.parameters[i], arguments[i]);
    end_case(program);
}

static void write_many_calls(Program *program, bool is_c)
{
    emit(program, "declare void @llvm.va_start.p0(ptr)\n");
    for (uint32_t round = 0; round < (is_c ? 150 : 400); round++)
        write_call(program, is_c);
}

void write_calls(Program *program)
{
    write_many_calls(program, false);
}

void write_conventions(Program *program)
{
    write_many_calls(program, true);
}
