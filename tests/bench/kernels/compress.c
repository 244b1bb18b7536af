/* Text is generated, compressed with back references and expanded again. */
// flags: -msse2
#include <stdint.h>

enum { LENGTH = 1 << 16, SLACK = 16, SHORTEST = 4, LONGEST = 127 };
static uint8_t text[LENGTH + SLACK], packed[2 * LENGTH], unpacked[LENGTH];
static uint16_t latest[4096];

static uint32_t write_text(uint32_t state)
{
    static const char *const words[] = {"try ",   "catch ",   "throw ", "the ",
                                        "frame ", "unwinds ", "a ",     "handler.\n"};
    for (uint8_t *out = text; out < text + LENGTH;) {
        state = state * 1664525 + 1013904223;
        for (const char *letter = words[state >> 29]; *letter; letter++)
            *out++ = (uint8_t)*letter;
    }
    return state;
}

static int compress(const uint8_t *in, int length, uint8_t *out)
{
    int size = 0;
    for (int i = 0; i < length;) {
        const uint32_t hash =
            (uint32_t)(in[i] | in[i + 1] << 8 | in[i + 2] << 16) * 2654435761U >> 20;
        const int from = latest[hash];
        latest[hash] = (uint16_t)i;
        int match = 0;
        while (from < i && match < LONGEST && i + match < length &&
               in[from + match] == in[i + match])
            match++;
        if (match < SHORTEST) {
            out[size++] = in[i++];
            continue;
        }
        out[size++] = (uint8_t)(128 | match);
        out[size++] = (uint8_t)from;
        out[size++] = (uint8_t)(from >> 8);
        i += match;
    }
    return size;
}

static void expand(const uint8_t *in, int size, uint8_t *start)
{
    uint8_t *out = start;
    for (const uint8_t *end = in + size; in < end;) {
        if (*in < 128) {
            *out++ = *in++;
            continue;
        }
        const uint8_t *from = start + (in[1] | in[2] << 8);
        for (int count = in[0] & 127; count > 0; count--)
            *out++ = *from++;
        in += 3;
    }
}

uint32_t compress_kernel(int size)
{
    uint32_t state = 1;
    uint32_t sum = 0;
    for (int round = 0; round < size * 3; round++) {
        state = write_text(state);
        const int bytes = compress(text, LENGTH, packed);
        expand(packed, bytes, unpacked);
        sum = sum * 31 + (uint32_t)bytes;
        for (int i = 0; i < LENGTH; i++)
            sum += unpacked[i] == ' ' || unpacked[i] == '\n';
    }
    return sum;
}
