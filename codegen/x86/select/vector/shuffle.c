/* Shuffles. SSE2 has no instruction that moves bytes at will, so one register of a result is made
 * by the first of these that suits it:
 *
 *   one instruction   pshufd, shufps, an unpacking, a slide of the whole register
 *   from two sources  two of those, or else each is shuffled by itself, and the two are blended
 *   words             pshufd brings them to the right half, pshuflw and pshufhw to their places
 *   bytes             they are widened to words, shuffled as those, and packed again */
#include "codegen/x86/select/vector/vector.h"

enum { HALF = PACKED_SIZE / 2, IN_ORDER = 0xE4 };

/* Which unit of that size the nth comes from: ANY_BYTE if none, and less if it is not one unit. */
static int32_t unit_of(const ByteChoice *choice, uint32_t size, uint32_t n)
{
    int32_t unit = ANY_BYTE;
    for (uint32_t i = 0; i < size; i++) {
        const int32_t from = choice->from[n * size + i];
        if (from == ANY_BYTE)
            continue;
        if ((uint32_t)from % size != i || (unit != ANY_BYTE && unit != from / (int32_t)size))
            return ANY_BYTE - 1;
        unit = from / (int32_t)size;
    }
    return unit;
}

static bool moves_units(const ByteChoice *choice, uint32_t size)
{
    for (uint32_t i = 0; i < PACKED_SIZE / size; i++)
        if (unit_of(choice, size, i) < ANY_BYTE)
            return false;
    return true;
}

static bool allows(const ByteChoice *choice, uint32_t byte, uint32_t from)
{
    return choice->from[byte] == ANY_BYTE || choice->from[byte] == (int32_t)from;
}

/* The byte of a pshufd and its kin: two bits for each of four units. */
static uint32_t order_of(const int32_t units[4])
{
    uint32_t order = 0;
    for (uint32_t i = 0; i < 4; i++)
        order |= (units[i] == ANY_BYTE ? i : (uint32_t)units[i] % 4) << 2 * i;
    return order;
}

static Operand reorder(Selector *selector, MachineOpcode opcode, Operand source,
                       const int32_t units[4])
{
    return order_of(units) == IN_ORDER ? source
                                       : ehc_sse_unary(selector, opcode, source, order_of(units));
}

/* Shuffles apart the bytes that have a bit in `firsts`, and the rest. */
static Operand shuffle_in_two(Selector *selector, const Operand *sources, ByteChoice choice,
                              uint32_t firsts)
{
    ByteChoice rest = choice;
    uint8_t mask[PACKED_SIZE];
    for (uint32_t i = 0; i < PACKED_SIZE; i++) {
        mask[i] = firsts >> i & 1 ? UINT8_MAX : 0;
        (mask[i] ? &rest : &choice)->from[i] = ANY_BYTE;
    }
    const Operand first = ehc_shuffle_bytes(selector, sources, choice);
    const Operand second = ehc_shuffle_bytes(selector, sources, rest);
    if (firsts == 0x000F && !is_zeros(first) && !is_zeros(second))
        return ehc_sse(selector, X_MOVSS, second, in_register(ehc_xmm(selector, first)));
    return ehc_blend(selector, ehc_xmm_constant(selector, mask), first, second);
}

/* Whether it takes units in turn from the same half of two sources. */
static bool is_unpacking(const ByteChoice *choice, uint32_t size, uint32_t half,
                         const uint32_t sides[2])
{
    for (uint32_t i = 0; i < PACKED_SIZE; i++)
        if (!allows(choice, i,
                    sides[i / size % 2] * PACKED_SIZE + half * HALF + i / size / 2 * size +
                        i % size))
            return false;
    return true;
}

/* Whether it takes every other unit, of one source and then of another. */
static bool is_packing(const ByteChoice *choice, uint32_t size, uint32_t odd,
                       const uint32_t sides[2])
{
    for (uint32_t i = 0; i < PACKED_SIZE; i++)
        if (!allows(choice, i,
                    sides[i / HALF] * PACKED_SIZE + (i % HALF / size * 2 + odd) * size + i % size))
            return false;
    return true;
}

static Operand pack(Selector *selector, uint32_t size, uint32_t odd, Operand left, Operand right)
{
    const bool is_one = left.form == FORM_REGISTER && left.reg == right.reg;
    Vector wide = {2 * size, (is_one ? HALF : PACKED_SIZE) / size, {left, right}};
    FOR_EACH_PART (i, wide)
        wide.parts[i] =
            ehc_sse_shift(selector, size == 1 ? X_PSRLW : X_PSRAD, wide.parts[i], 8 * size * odd);
    return ehc_truncate_lanes(selector, wide, size, odd ? 8 : 32).parts[0]; /* shifted, they fit */
}

static bool interleave(Selector *selector, const Operand pair[2], const ByteChoice *choice,
                       Operand *result)
{
    static const uint32_t orders[][2] = {{0, 0}, {0, 1}, {1, 0}};
    for (uint32_t size = HALF; size > 0; size /= 2) {
        for (uint32_t i = 0; i < 2 * COUNT_OF(orders); i++) {
            const uint32_t *sides = orders[i / 2];
            if (is_unpacking(choice, size, i % 2, sides))
                *result = ehc_sse(selector, for_lanes(i % 2 ? X_PUNPCKHBW : X_PUNPCKLBW, 1, size),
                                  pair[sides[0]], pair[sides[1]]);
            else if (size <= 2 && is_packing(choice, size, i % 2, sides))
                *result = pack(selector, size, i % 2, pair[sides[0]], pair[sides[1]]);
            else
                continue;
            return true;
        }
    }
    return false;
}

static bool slide(Selector *selector, Operand source, const ByteChoice *choice, Operand *result)
{
    int32_t distance = PACKED_SIZE;
    for (int32_t i = 0; i < PACKED_SIZE; i++) {
        if (choice->from[i] == ANY_BYTE)
            continue;
        if (distance != PACKED_SIZE && distance != choice->from[i] - i)
            return false;
        distance = choice->from[i] - i;
    }
    *result = ehc_sse_shift(selector, distance < 0 ? X_PSLLDQ : X_PSRLDQ, source,
                            (uint32_t)MAX(distance, -distance));
    return true;
}

/* Whether it takes the end of one source, and then the start of the other. */
static bool slide_across(Selector *selector, const Operand pair[2], const ByteChoice *choice,
                         Operand *result)
{
    for (uint32_t start = 1; start < PACKED_SIZE; start++) {
        uint32_t i = 0;
        while (i < PACKED_SIZE && allows(choice, i, start + i))
            i++;
        if (i < PACKED_SIZE)
            continue;
        const Operand low = ehc_sse_shift(selector, X_PSRLDQ, pair[0], start);
        *result = ehc_sse(selector, X_POR, low,
                          ehc_sse_shift(selector, X_PSLLDQ, pair[1], PACKED_SIZE - start));
        return true;
    }
    return false;
}

/* shufps takes its low half from one register and its high half from another. So a half that wants
 * units of both sources first has them gathered in one register. */
static Operand shuffle_quarters(Selector *selector, const Operand pair[2], int32_t units[4])
{
    Operand halves[2];
    for (size_t i = 0; i < 2; i++) {
        int32_t *own = units + 2 * i;
        halves[i] = pair[MAX(own[0], own[1]) >= 4];
        if (MIN(own[0], own[1]) == ANY_BYTE || own[0] / 4 == own[1] / 4)
            continue;
        halves[i] = ehc_sse_with(selector, X_SHUFPS, pair[own[0] / 4], pair[own[1] / 4],
                                 order_of((int32_t[]){own[0], ANY_BYTE, own[1], ANY_BYTE}));
        own[0] = 0;
        own[1] = 2;
    }
    return ehc_sse_with(selector, X_SHUFPS, halves[0], halves[1], order_of(units));
}

static Operand shuffle_words(Selector *selector, Operand source, ByteChoice choice)
{
    int32_t pairs[4] = {ANY_BYTE, ANY_BYTE, ANY_BYTE, ANY_BYTE};
    int32_t words[HALF];
    for (uint32_t i = 0; i < HALF; i++) {
        const int32_t word = words[i] = unit_of(&choice, 2, i);
        if (word == ANY_BYTE)
            continue;
        int32_t *room = pairs + (size_t)i / 4 * 2; /* a half holds two pairs of words */
        int32_t place = word / 2 % 2;
        if (room[1 - place] == word / 2 || (room[place] != ANY_BYTE && room[place] != word / 2))
            place = 1 - place;
        if (room[place] != ANY_BYTE && room[place] != word / 2)
            return shuffle_in_two(selector, &source, choice, 0x0F0F);
        room[place] = word / 2;
        words[i] = 2 * place + word % 2;
    }
    source = reorder(selector, X_PSHUFD, source, pairs);
    return reorder(selector, X_PSHUFHW, reorder(selector, X_PSHUFLW, source, words), words + 4);
}

/* Eight bytes, `step` apart in the choice, each with the same byte of `filling` above it. */
static Operand bytes_as_words(Selector *selector, Operand source, Operand filling,
                              const int16_t *from, uint32_t step)
{
    Operand halves[2] = {immediate(0), immediate(0)};
    ByteChoice choice;
    for (uint32_t i = 0; i < PACKED_SIZE; i++) {
        const size_t first = (size_t)i / 2 * step;
        const int32_t byte = MAX(from[first], from[first + step - 1]);
        choice.from[i] = (int16_t)(byte == ANY_BYTE ? ANY_BYTE : 2 * byte + (int32_t)i % 2);
        if (byte != ANY_BYTE && is_zeros(halves[byte / HALF]))
            halves[byte / HALF] =
                ehc_sse(selector, byte < HALF ? X_PUNPCKLBW : X_PUNPCKHBW, source, filling);
    }
    return ehc_shuffle_bytes(selector, halves, choice);
}

static Operand shuffle_single_bytes(Selector *selector, Operand source, const ByteChoice *choice)
{
    bool comes_in_twos = true;
    for (uint32_t i = 0; i < PACKED_SIZE; i += 2)
        comes_in_twos &=
            choice->from[i] == ANY_BYTE || allows(choice, i + 1, (uint32_t)choice->from[i]);
    if (comes_in_twos)
        return bytes_as_words(selector, source, source, choice->from, 2);
    const Operand low = bytes_as_words(selector, source, immediate(0), choice->from, 1);
    return ehc_sse(selector, X_PACKUSWB, low,
                   bytes_as_words(selector, source, immediate(0), choice->from + HALF, 1));
}

/* `firsts` has a bit for each byte that comes from the first of the pair. */
static Operand shuffle_pair(Selector *selector, const Operand pair[2], ByteChoice choice,
                            uint32_t firsts, uint32_t seconds)
{
    int32_t units[4];
    for (uint32_t i = 0; i < 4; i++)
        units[i] = unit_of(&choice, 4, i);
    Operand result;
    if (!seconds && moves_units(&choice, 4))
        return reorder(selector, X_PSHUFD, pair[0], units);
    if ((!seconds && slide(selector, pair[0], &choice, &result)) ||
        interleave(selector, pair, &choice, &result))
        return result;
    if (!seconds)
        return moves_units(&choice, 2) ? shuffle_words(selector, pair[0], choice)
                                       : shuffle_single_bytes(selector, pair[0], &choice);
    const bool is_one_blend = firsts == 0x000F || is_zeros(pair[0]) || is_zeros(pair[1]);
    if (moves_units(&choice, 4) && !is_one_blend)
        return shuffle_quarters(selector, pair, units);
    if (slide_across(selector, pair, &choice, &result))
        return result;
    return shuffle_in_two(selector, pair, choice, firsts);
}

Operand ehc_shuffle_bytes(Selector *selector, const Operand *sources, ByteChoice choice)
{
    int32_t used[2] = {ANY_BYTE, ANY_BYTE};
    uint32_t takers[3] = {0}; /* a bit for each byte: from the first, the second, and any later */
    ByteChoice within = choice;
    for (uint32_t i = 0; i < PACKED_SIZE; i++) {
        if (choice.from[i] == ANY_BYTE)
            continue;
        const int32_t source = choice.from[i] / PACKED_SIZE;
        int32_t side = 0;
        while (side < 2 && used[side] != ANY_BYTE && used[side] != source)
            side++;
        if (side < 2)
            used[side] = source;
        takers[side] |= 1U << i;
        within.from[i] = (int16_t)(side * PACKED_SIZE + choice.from[i] % PACKED_SIZE);
    }
    if (takers[2])
        return shuffle_in_two(selector, sources, choice, takers[0] | takers[1]);
    if (!takers[0] || (!takers[1] && is_zeros(sources[used[0]])))
        return immediate(0);
    const Operand pair[] = {sources[used[0]], sources[used[takers[1] != 0]]};
    return shuffle_pair(selector, pair, within, takers[0], takers[1]);
}

Vector ehc_shuffle_vector(Selector *selector, const Value *shuffle)
{
    Vector result = shaped_as(selector, shuffle->type);
    const uint32_t count =
        lane_count(selector->module, value_of(selector, shuffle->operands[0])->type);
    Operand sources[2 * MOST_PACKED_PARTS];
    for (size_t side = 0; side < 2; side++) {
        const Vector given = is_mask_type(selector->module, shuffle->type)
                                 ? ehc_mask_of(selector, shuffle->operands[side], result.lane)
                                 : ehc_vector_of(selector, shuffle->operands[side]);
        memcpy(sources + side * MOST_PACKED_PARTS, given.parts, sizeof given.parts);
    }
    const Value *indices = value_of(selector, shuffle->operands[2]);
    ByteChoice last = {{0}};
    FOR_EACH_PART (i, result) {
        ByteChoice choice;
        for (uint32_t byte = 0; byte < PACKED_SIZE; byte++) {
            const uint32_t lane = (i * PACKED_SIZE + byte) / result.lane;
            const Value *index = lane < indices->operand_count
                                     ? value_of(selector, indices->operands[lane])
                                     : indices;
            const uint32_t from = index->opcode == OP_INTEGER ? (uint32_t)index->bits : 0;
            const uint32_t place = from / count * MOST_PACKED_PARTS * PACKED_SIZE +
                                   from % count * result.lane + byte % result.lane;
            choice.from[byte] =
                (int16_t)(lane >= result.count || index->opcode == OP_UNDEF ? ANY_BYTE
                                                                            : (int32_t)place);
        }
        const bool repeats = i > 0 && memcmp(&choice, &last, sizeof choice) == 0;
        result.parts[i] =
            repeats ? result.parts[i - 1] : ehc_shuffle_bytes(selector, sources, choice);
        last = choice;
    }
    return result;
}
