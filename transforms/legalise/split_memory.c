/* Loading and storing a value piece by piece.
 *
 *   before                             after
 *   store <2 x i32> %v, ptr %p         store i32 %v0, ptr %p
 *                                      %q = getelementptr i8, ptr %p, i64 4
 *                                      store i32 %v1, ptr %q */
#include "transforms/legalise/split.h"

typedef struct {
    Splitter *splitter;
    const Value *original;
    ValueId pointer;
    ValueId *next; /* the piece to be stored, or the place for one that is loaded */
} Access;

static void access_whole(const Access *access, Field place, ValueId *value)
{
    const Expansion *at = &access->splitter->at;
    const Value *original = access->original;
    ValueId pointer = access->pointer;
    uint32_t alignment_log2 = original->alignment_log2;
    if (place.offset != 0) {
        pointer = ehc_emit_binary(&at->builder, OP_PTRADD, pointer,
                                  number(at, word_type(access->splitter->module), place.offset));
        alignment_log2 = MIN(alignment_log2, lowest_bit(place.offset));
    }
    const ValueId id = original->opcode == OP_STORE
                           ? ehc_emit_store(&at->builder, *value, pointer)
                           : (*value = ehc_emit_load(&at->builder, place.type, pointer));
    Value *made = value_at(at->builder.function, id);
    made->flags = original->flags;
    made->variant = original->variant;
    made->alignment_log2 = (uint8_t)alignment_log2;
}

/* Lanes that share bytes, or that must move all at once, go as one integer. */
static void access_as_integer(const Access *access, Field place, Cut cut)
{
    const Splitter *splitter = access->splitter;
    const TypeId type = ehc_integer_type(splitter->module, access->original->location,
                                         bit_width(splitter->module, place.type));
    const bool stores = access->original->opcode == OP_STORE;
    const Pieces bits = stores
                            ? ehc_regroup_bits(splitter, (Pieces){access->next, cut.count}, type, 1)
                            : ehc_new_pieces(splitter, 1);
    access_whole(access, (Field){type, place.offset}, bits.items);
    if (!stores)
        memcpy(access->next, ehc_regroup_bits(splitter, bits, cut.type, cut.count).items,
               cut.count * sizeof(ValueId));
}

static void access_pieces(Access *access, Field place)
{
    const Module *module = access->splitter->module;
    const Cut cut = cut_of(access->splitter, place.type);
    const uint32_t width = bit_width(module, cut.type);
    if (ehc_count_pieces(access->splitter, place.type) == 0) {
        access_whole(access, place, access->next++);
    } else if (cut.count == 0) {
        for (uint32_t i = 0; i < type_at(module, place.type)->count; i++) {
            const Field member = ehc_member(module, place.type, i);
            access_pieces(access, (Field){member.type, place.offset + member.offset});
        }
    } else if (is_vector_type(module, place.type) &&
               (width % 8 != 0 || access->original->variant != ORDER_NOT_ATOMIC)) {
        access_as_integer(access, place, cut);
        access->next += cut.count;
    } else {
        for (uint32_t i = 0; i < cut.count; i++)
            access_whole(access, (Field){piece_type(cut, i), place.offset + i * (width / 8)},
                         access->next++);
    }
}

void ehc_access_pieces(Splitter *splitter, const Value *model, TypeId type, ValueId pointer,
                       Pieces pieces)
{
    access_pieces(&(Access){splitter, model, pointer, pieces.items}, (Field){type, 0});
}
