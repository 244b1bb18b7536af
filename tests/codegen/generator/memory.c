/* Loads, stores and block operations. Each case changes a buffer, and then checks all of it. */
#include <string.h>

#include "tests/codegen/generator/program.h"

enum { BUFFER_SIZE = 176, LONGEST_BLOCK = 136 };

typedef struct {
    Name address;
    uint8_t bytes[BUFFER_SIZE];
} Area;

static void copy_block(Program *program, const char *name, Name to, Name from, Value size)
{
    emit(program, "  call void @llvm.%s.p0.p0.i32(ptr %s, ptr %s, i32 %s, i1 false)\n", name,
         to.text, from.text, size.name.text);
}

/* A global, a local, or behind a pointer that is known only at run time. */
static Area any_area(Program *program)
{
    Area area;
    for (uint32_t i = 0; i < BUFFER_SIZE; i++)
        area.bytes[i] = (uint8_t)below(program, 256);
    area.address = reserve_data(program, area.bytes, BUFFER_SIZE);
    const uint32_t kind = below(program, 3);
    if (kind == 0) {
        const Name local = fresh(program, 64, 0).name;
        emit(program, "  %s = alloca [%d x i8], align %u\n", local.text, BUFFER_SIZE,
             1U << below(program, 7));
        copy_block(program, "memcpy", local, area.address, constant(32, BUFFER_SIZE));
        area.address = local;
    } else if (kind == 1) {
        const Value zero = place(program, constant(32, 0), IN_REGISTER);
        area.address = offset_address(program, area.address, zero, 1);
    }
    return area;
}

/* A scaled index, which may be negative, and a constant that makes up the difference. */
static Name address_in(Program *program, const Area *area, uint32_t offset)
{
    static const uint32_t scales[] = {1, 2, 3, 4, 8, 9, 16, 24};
    static const Type index_types[] = {8, 16, 32, 64};
    const uint32_t scale = ANY(program, scales);
    const Bits steps = (Bits)below(program, 9) - 4;
    const Value index = place_anywhere(program, constant(ANY(program, index_types), steps));
    const Name indexed = offset_address(program, area->address, index, scale);
    return offset_address(program, indexed, constant(32, offset - steps * scale), 1);
}

static Value read_area(const Area *area, uint32_t offset, Type type)
{
    Bits bits = 0;
    for (uint32_t i = 0; i < width_of(type) / 8; i++)
        bits |= (Bits)area->bytes[offset + i] << 8 * i;
    return constant(type, bits);
}

static void write_area(Area *area, uint32_t offset, Value value)
{
    for (uint32_t i = 0; i < width_of(value.type) / 8; i++)
        area->bytes[offset + i] = (uint8_t)(value.bits >> 8 * i);
}

static void expect_area(Program *program, const Area *area)
{
    const Name expected = reserve_data(program, area->bytes, BUFFER_SIZE);
    const Value difference = fresh(program, 32, 0);
    emit(program, "  %s = call i32 @memcmp(ptr %s, ptr %s, i%d %d)\n", difference.name.text,
         area->address.text, expected.text, program->is_x86 ? 32 : 64, BUFFER_SIZE);
    expect(program, difference);
}

/* The bits that pad a value to whole bytes are unspecified, so those bytes are then overwritten. */
static void write_store(Program *program, Type type)
{
    begin_case(program);
    Area area = any_area(program);
    const uint32_t offset = 1 + below(program, 32);
    const Name address = address_in(program, &area, offset);
    Value value = any_operand(program, type);
    store(program, value, address);
    expect(program, load(program, value, address_in(program, &area, offset)));
    if (width_of(type) % 8 != 0) {
        value = any_operand(program, (type + 7) & ~7U);
        store(program, value, address);
    }
    write_area(&area, offset, value);
    expect_area(program, &area);
    end_case(program);
}

/* A store between the load and its use forbids joining them. */
static void write_update(Program *program, Operation operation, Type type)
{
    begin_case(program);
    Area area = any_area(program);
    const uint32_t offset = 1 + below(program, 32);
    const Name address = address_in(program, &area, offset);
    const Value other = operation >= SHL
                            ? place_anywhere(program, constant(type, below(program, type)))
                            : any_operand(program, type);
    const Value old = load(program, read_area(&area, offset, type), address);
    if (below(program, 4) == 0)
        store(program, any_constant(program, 8), address_in(program, &area, offset));
    const Value updated = operation < SHL && below(program, 3) == 0
                              ? binary(program, operation, other, old)
                              : binary(program, operation, old, other);
    store(program, updated, address);
    write_area(&area, offset, updated);
    if (below(program, 4) == 0)
        expect(program, below(program, 2) ? old : updated);
    expect_area(program, &area);
    end_case(program);
}

typedef enum { COPY, MOVE, FILL, BLOCK_OPERATIONS } BlockOperation;

static void write_block(Program *program, BlockOperation operation, uint32_t size)
{
    begin_case(program);
    Area area = any_area(program);
    const Area source = operation == COPY ? any_area(program) : area;
    const uint32_t to = 1 + below(program, 20), from = below(program, 20);
    const Name address = address_in(program, &area, to);
    const Value count =
        place(program, constant(32, size), below(program, 8) ? AS_CONSTANT : IN_REGISTER);
    if (operation == FILL) {
        const Value byte = any_operand(program, 8);
        emit(program, "  call void @llvm.memset.p0.i32(ptr %s, i8 %s, i32 %s, i1 false)\n",
             address.text, byte.name.text, count.name.text);
        memset(area.bytes + to, (int)byte.bits, size);
    } else {
        copy_block(program, operation == COPY ? "memcpy" : "memmove", address,
                   address_in(program, &source, from), count);
        memcpy(area.bytes + to, source.bytes + from, size);
    }
    expect_area(program, &area);
    end_case(program);
}

void write_memory(Program *program)
{
    static const Type whole_bytes[] = {8, 16, 24, 32, 40, 48, 56, 64, 72, 96, 120, 128};
    emit(program,
         "declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)\n"
         "declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)\n"
         "declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)\n"
         "declare i32 @memcmp(ptr, ptr, i%d)\n",
         program->is_x86 ? 32 : 64);
    for (uint32_t round = 0; round < 3; round++) {
        for (Type type = 1; type <= DOUBLE; type++)
            write_store(program, type);
        for (uint32_t i = 0; i < 2 * COUNT(whole_bytes); i++)
            for (Operation operation = ADD; operation <= ASHR; operation++)
                write_update(program, operation, whole_bytes[i / 2]);
        for (uint32_t size = 0; size <= LONGEST_BLOCK; size++)
            for (BlockOperation operation = COPY; operation < BLOCK_OPERATIONS; operation++)
                write_block(program, operation, size);
    }
}
