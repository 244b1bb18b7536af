/* Text goes from Latin-1 to UTF-16 and back, through ROT13, and into a checksum. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { COUNT = 4099 };
static uint8_t narrow[COUNT];
static uint16_t wide[COUNT];

static void widen(void)
{
    for (int i = 0; i < COUNT; i++)
        wide[i] = narrow[i] == 0x80 ? 0x20AC : narrow[i];
}

static uint32_t checksum(void)
{
    uint32_t sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += (uint16_t)(wide[i] << 8 | wide[i] >> 8);
    return (sum & 0xFFFF) + (sum >> 16);
}

static void rotate(void)
{
    for (int i = 0; i < COUNT; i++) {
        const uint8_t byte = wide[i] > 255 ? '?' : (uint8_t)wide[i];
        const uint8_t letter = (uint8_t)((byte | 32) - 'a');
        narrow[i] = (uint8_t)(byte + (letter < 13 ? 13 : letter < 26 ? -13 : 0));
    }
}

uint32_t recode_kernel(int size)
{
    uint32_t sum = 0;
    for (int i = 0; i < COUNT; i++)
        narrow[i] = (uint8_t)(i * i / 7);
    for (int round = 0; round < size * 1000; round++) {
        narrow[round % COUNT] = (uint8_t)round;
        widen();
        sum = sum * 3 + checksum();
        rotate();
    }
    return sum;
}
