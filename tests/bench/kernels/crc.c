/* CRC-32 by table, FNV-1a and Adler-32 over a buffer. */
// flags: -msse2
#include <stdint.h>

enum { LENGTH = 1 << 16 };
static uint8_t buffer[LENGTH];
static uint32_t table[256];

static uint32_t crc32(uint32_t crc, const uint8_t *bytes, int length)
{
    crc = ~crc;
    for (int i = 0; i < length; i++)
        crc = table[(crc ^ bytes[i]) & 255] ^ (crc >> 8);
    return ~crc;
}

static uint32_t fnv(const uint8_t *bytes, int length)
{
    uint32_t hash = 2166136261U;
    while (length--)
        hash = (hash ^ *bytes++) * 16777619U;
    return hash;
}

static uint32_t adler(const uint8_t *bytes, int length)
{
    uint32_t a = 1;
    uint32_t b = 0;
    for (int i = 0; i < length; i++) {
        a = (a + bytes[i]) % 65521;
        b = (b + a) % 65521;
    }
    return b << 16 | a;
}

uint32_t crc_kernel(int size)
{
    for (uint32_t i = 0; i < 256; i++) {
        uint32_t entry = i;
        for (int bit = 0; bit < 8; bit++)
            entry = entry & 1 ? 0xEDB88320U ^ (entry >> 1) : entry >> 1;
        table[i] = entry;
    }
    for (uint32_t i = 0; i < LENGTH; i++)
        buffer[i] = (uint8_t)(i * i >> 5);
    uint32_t sum = 0;
    for (int round = 0; round < size * 4; round++) {
        sum = crc32(sum, buffer, LENGTH) + fnv(buffer, LENGTH) + adler(buffer, LENGTH);
        buffer[sum % LENGTH]++;
    }
    return sum;
}
