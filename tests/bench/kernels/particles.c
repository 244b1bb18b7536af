/* Particles that fall, bounce and age, with an array for each property. */
// set: held
// flags: -msse2
#include <stdint.h>

enum { COUNT = 1543 };
static float heights[COUNT], speeds[COUNT];
static int32_t ages[COUNT];
static uint32_t colours[COUNT];

static void move(float time)
{
    for (int i = 0; i < COUNT; i++) {
        const float speed = speeds[i] - 9.8F * time;
        const float height = heights[i] + speed * time;
        speeds[i] = height < 0 ? 1 - 0.8F * speed : speed;
        heights[i] = __builtin_fabsf(height);
    }
}

static void paint(void)
{
    for (int i = 0; i < COUNT; i++) {
        ages[i] = ages[i] == 255 ? 0 : ages[i] + 1;
        const uint32_t red = (uint32_t)(int32_t)(heights[i] * 2) & 255;
        colours[i] = (uint32_t)(255 - ages[i]) << 24 | red << 16 | red / 2 << 8;
    }
}

uint32_t particles_kernel(int size)
{
    for (int i = 0; i < COUNT; i++) {
        heights[i] = (float)(i % 101);
        ages[i] = i % 256;
    }
    uint32_t sum = 0;
    for (int round = 0; round < size * 1000; round++) {
        move(0.01F * (float)(1 + round % 3));
        paint();
        sum = sum * 3 + colours[round % COUNT];
    }
    return sum;
}
