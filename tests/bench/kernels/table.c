/* A hash table with linear probing: counting, looking up and removing. */
// flags: -msse2
#include <stdint.h>

enum { CAPACITY = 1 << 14, MASK = CAPACITY - 1 };
typedef struct {
    uint32_t key, count;
} Slot;
static Slot slots[CAPACITY];

static uint32_t home(uint32_t key)
{
    key = (key ^ key >> 16) * 0x45D9F3BU;
    return (key ^ key >> 16) & MASK;
}

static uint32_t find(uint32_t key)
{
    uint32_t i = home(key);
    while (slots[i].key && slots[i].key != key)
        i = (i + 1) & MASK;
    return i;
}

static void erase(uint32_t hole)
{
    for (uint32_t i = (hole + 1) & MASK; slots[i].key; i = (i + 1) & MASK)
        if (((i - home(slots[i].key)) & MASK) >= ((i - hole) & MASK)) {
            slots[hole] = slots[i];
            hole = i;
        }
    slots[hole] = (Slot){0};
}

uint32_t table_kernel(int size)
{
    uint32_t state = 1;
    uint32_t sum = 0;
    for (int i = 0; i < size * 90000; i++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        const uint32_t key = state % 14000 + 1;
        const uint32_t place = find(key);
        if (state >> 30) {
            slots[place].key = key;
            sum += ++slots[place].count;
        } else if (slots[place].key) {
            erase(place);
        }
    }
    return sum;
}
