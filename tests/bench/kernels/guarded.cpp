/* Hot loops inside try, with live destructors and opaque calls that seldom throw. */
// flags: -msse2
#include <stdint.h>

namespace
{

struct Overflow {
    uint32_t value;
};

struct Scope {
    uint32_t &total;
    uint32_t weight;
    ~Scope()
    {
        total += weight;
    }
};

uint32_t checked_mix(uint32_t a, uint32_t b)
{
    const uint32_t mixed = (a ^ b >> 7) * 2654435761U + b;
    if (mixed < 500)
        throw Overflow{mixed};
    return mixed;
}

uint32_t (*volatile mix)(uint32_t, uint32_t) = checked_mix;
uint32_t samples[256];

uint32_t scan(uint32_t seed, uint32_t &closed)
{
    const Scope outer{closed, 3};
    uint32_t sum = 0;
    uint32_t peak = 0;
    for (uint32_t i = 0; i < 256; i++) {
        try {
            const Scope inner{closed, i};
            samples[i] = mix(samples[i], seed + i);
            sum += samples[i] >> 3;
            if (samples[i] > peak)
                peak = samples[i];
        } catch (const Overflow &overflow) {
            sum ^= overflow.value + i;
        }
    }
    return sum + peak;
}

} // namespace

extern "C" uint32_t guarded_kernel(int size)
{
    uint32_t closed = 0;
    uint32_t sum = 1;
    for (int round = 0; round < size * 2000; round++) {
        try {
            const Scope scope{closed, 1};
            sum += scan(sum, closed);
            for (uint32_t sample : samples)
                sum += sample ^ sum >> 9;
            sum = mix(sum, closed);
        } catch (...) {
            sum++;
        }
    }
    return sum + closed;
}
