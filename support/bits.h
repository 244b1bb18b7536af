/* Small integer helpers. */
#ifndef EHC_SUPPORT_BITS_H
#define EHC_SUPPORT_BITS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define MIN(left, right) ((left) < (right) ? (left) : (right))
#define MAX(left, right) ((left) > (right) ? (left) : (right))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* 2^64 over the golden ratio. Multiplying by it spreads every bit over the high ones. */
#define HASH_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t align_up(uint64_t value, uint64_t power_of_two)
{
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}

static inline bool is_power_of_two(uint64_t value)
{
    return value != 0 && (value & (value - 1)) == 0;
}

static inline uint32_t next_power_of_two(uint32_t least)
{
    uint32_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

/* The position of the lowest set bit, which must exist. */
static inline uint32_t lowest_bit(uint64_t value)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(value);
#else
    uint32_t position = 0;
    while (!(value >> position & 1))
        position++;
    return position;
#endif
}

/* How many bits are set: each step adds up neighbouring counts. */
static inline uint32_t count_bits(uint64_t value)
{
    value -= value >> 1 & UINT64_MAX / 3;
    value = (value & UINT64_MAX / 5) + (value >> 2 & UINT64_MAX / 5);
    value = (value + (value >> 4)) & UINT64_MAX / 17;
    return (uint32_t)(value * (UINT64_MAX / 255) >> 56);
}

/* How many bits it takes to write a value. */
static inline uint32_t bit_length(uint64_t value)
{
    uint32_t length = 0;
    while (length < 64 && value >> length != 0)
        length++;
    return length;
}

/* The low `width` bits of a value, widened again. Widths above 64 change nothing. */
static inline uint64_t zero_extend(uint64_t value, uint32_t width)
{
    return width >= 64 ? value : value & ((UINT64_C(1) << width) - 1);
}

static inline int64_t sign_extend(uint64_t value, uint32_t width)
{
    const uint64_t sign = UINT64_C(1) << ((MIN(width, 64) - 1) & 63);
    return (int64_t)((zero_extend(value, width) ^ sign) - sign);
}

static inline bool fits_signed(int64_t value, uint32_t width)
{
    return sign_extend((uint64_t)value, width) == value;
}

static inline uint64_t read_little_endian(const uint8_t *bytes, uint32_t size)
{
    uint64_t value = 0;
    for (uint32_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

/* The same for eight bytes of text, in a form that compilers turn into one load. */
static inline uint64_t read_eight(const char *text)
{
    const uint16_t one = 1;
    uint64_t value;
    memcpy(&value, text, sizeof value);
    return *(const uint8_t *)&one ? value : read_little_endian((const uint8_t *)text, 8);
}

static inline uint64_t each_byte(uint8_t byte)
{
    return UINT64_MAX / 0xFF * byte;
}

/* Of eight bytes, marks with its top bit the first that is below a limit of at most 128. The marks
 * after that one mean nothing. */
static inline uint64_t bytes_below(uint64_t bytes, uint8_t limit)
{
    return (bytes - each_byte(limit)) & ~bytes & each_byte(0x80);
}

static inline void write_little_endian(uint8_t *bytes, uint64_t value, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static inline void add_little_endian(uint8_t *bytes, uint64_t amount, uint32_t size)
{
    write_little_endian(bytes, read_little_endian(bytes, size) + amount, size);
}

#endif
