/* Making an argument or a result on one side of a call, and checking it on the other. */
#include "tests/codegen/generator/calls/call.h"

Item new_item(Program *program, Passing passing, const Shape *shapes, uint32_t count)
{
    Item item = {passing, .count = count, .type = ""};
    for (uint32_t i = 0; i < count; i++) {
        item.fields[i].shape = shapes[i];
        for (uint32_t lane = 0; lane < lane_count(shapes[i]); lane++)
            item.fields[i].lanes[lane] = any_lane_literal(program, shapes[i]);
        item.type = text(program, "%s%s%s", item.type, i ? ", " : "", spelling(program, shapes[i]));
    }
    if (passing != DIRECT)
        item.type = text(program, "{%s}", item.type);
    return item;
}

/* A narrow integer may come with rubbish above its width. */
static Term build_field(Program *program, const Field *field)
{
    const Shape shape = field->shape;
    const Term value = anywhere(program, vector_literal(program, shape, field->lanes));
    if (shape.kind != INTEGER_LANE || shape.width > 62 || shape.lanes > 4 || below(program, 2))
        return value;
    const Shape wider = integers_like(shape, shape.width < 32 ? 32 : 64);
    const char *above = text(program, "%lld", -(1LL << shape.width));
    const Term rubbish = hidden(program, splat(program, wider, above));
    const Term whole = apply(program, "or", convert(program, "zext", value, wider), rubbish);
    return convert(program, "trunc", whole, shape);
}

static const char *field_address(Program *program, const Item *item, const char *base,
                                 uint32_t field)
{
    const char *address = new_name(program);
    emit(program, "  %s = getelementptr %s, ptr %s, i32 0, i32 %u\n", address, item->type, base,
         field);
    return address;
}

const char *build_item(Program *program, const Item *item)
{
    if (item->passing == DIRECT)
        return build_field(program, &item->fields[0]).name;
    const char *whole = "undef";
    if (item->passing == BY_VALUE) {
        whole = new_name(program);
        emit(program, "  %s = alloca %s\n", whole, item->type);
    }
    for (uint32_t i = 0; i < item->count; i++) {
        const Term field = build_field(program, &item->fields[i]);
        if (item->passing == BY_VALUE)
            emit(program, "  store %s, ptr %s, align 1\n", typed(program, field),
                 field_address(program, item, whole, i));
        else
            whole = term(program, field.shape, "insertvalue %s %s, %s, %u", item->type, whole,
                         typed(program, field), i)
                        .name;
    }
    return whole;
}

static Term is_wrong(Program *program, Term lane, Term right)
{
    if (lane.shape.kind == REAL_LANE) {
        lane = convert(program, "bitcast", lane, integer_shape(lane.shape.width));
        right = convert(program, "bitcast", right, lane.shape);
    }
    return test(program, "icmp ne", lane, right);
}

/* What is reported has a bit for each wrong lane. */
void expect_field(Program *program, const Field *field, Term value)
{
    const Shape word = integer_shape(64);
    Term wrong = {word, "0"};
    for (uint32_t i = 0; i < lane_count(field->shape); i++) {
        const Term lane = field->shape.lanes ? lane_at(program, value, i) : value;
        const Term differs = is_wrong(program, lane, (Term){lane.shape, field->lanes[i]});
        const Term bit = {word, text(program, "u0x%llX", 1ULL << i)};
        wrong = apply(program, "or", wrong, pick(program, differs, bit, (Term){word, "0"}));
    }
    emit(program, "  call void @expect(i64 %s, i64 0, i32 %u)\n", wrong.name, program->line + 1);
}

/* What is in memory is then spoilt, which the other side of the call must not notice. */
void expect_item(Program *program, const Item *item, const char *whole)
{
    for (uint32_t i = 0; i < item->count; i++) {
        Term value = {item->fields[i].shape, whole};
        if (item->passing == BY_VALUE) {
            const char *type = spelling(program, value.shape);
            const char *address = field_address(program, item, whole, i);
            value = term(program, value.shape, "load %s, ptr %s, align 1", type, address);
            emit(program, "  store %s zeroinitializer, ptr %s, align 1\n", type, address);
        } else if (item->passing == AGGREGATE) {
            value = term(program, value.shape, "extractvalue %s %s, %u", item->type, whole, i);
        }
        expect_field(program, &item->fields[i], value);
    }
}
