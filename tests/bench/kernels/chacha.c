/* The ChaCha20 block function, whose sixteen words want more registers than there are. */
// flags: -msse2
#include <stdint.h>

static uint32_t rotate(uint32_t word, int count)
{
    return word << count | word >> (32 - count);
}

static inline void quarter(uint32_t *x, int a, int b, int c, int d)
{
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 16);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 12);
    x[a] += x[b];
    x[d] = rotate(x[d] ^ x[a], 8);
    x[c] += x[d];
    x[b] = rotate(x[b] ^ x[c], 7);
}

void chacha_block(const uint32_t *state, uint32_t *out)
{
    uint32_t x[16];
    for (int i = 0; i < 16; i++)
        x[i] = state[i];
    for (int round = 0; round < 20; round += 2) {
        quarter(x, 0, 4, 8, 12);
        quarter(x, 1, 5, 9, 13);
        quarter(x, 2, 6, 10, 14);
        quarter(x, 3, 7, 11, 15);
        quarter(x, 0, 5, 10, 15);
        quarter(x, 1, 6, 11, 12);
        quarter(x, 2, 7, 8, 13);
        quarter(x, 3, 4, 9, 14);
    }
    for (int i = 0; i < 16; i++)
        out[i] ^= x[i] + state[i];
}

uint32_t chacha_kernel(int size)
{
    uint32_t state[16] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574, 1, 2, 3, 4, 5, 6, 7, 8};
    uint32_t text[16] = {0};
    for (int i = 0; i < size * 15000; i++) {
        chacha_block(state, text);
        state[12]++;
    }
    uint32_t sum = 0;
    for (int i = 0; i < 16; i++)
        sum = sum * 31 + text[i];
    return sum;
}
