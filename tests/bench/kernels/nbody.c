/* Bodies that move under gravity. */
// flags: -msse2
#include <stdint.h>

enum { BODIES = 8 };
typedef struct {
    double x, y, z, vx, vy, vz, mass;
} Body;

static void advance(Body *bodies, int count, double step)
{
    for (int i = 0; i < count; i++) {
        Body *a = &bodies[i];
        for (int j = i + 1; j < count; j++) {
            Body *b = &bodies[j];
            const double dx = a->x - b->x;
            const double dy = a->y - b->y;
            const double dz = a->z - b->z;
            const double square = dx * dx + dy * dy + dz * dz + 0.01;
            const double pull = step / (square * __builtin_sqrt(square));
            a->vx -= dx * b->mass * pull;
            a->vy -= dy * b->mass * pull;
            a->vz -= dz * b->mass * pull;
            b->vx += dx * a->mass * pull;
            b->vy += dy * a->mass * pull;
            b->vz += dz * a->mass * pull;
        }
    }
    for (Body *body = bodies; body < bodies + count; body++) {
        body->x += step * body->vx;
        body->y += step * body->vy;
        body->z += step * body->vz;
    }
}

uint32_t nbody_kernel(int size)
{
    Body bodies[BODIES] = {{.mass = 40}};
    for (int i = 1; i < BODIES; i++)
        bodies[i] =
            (Body){.x = 2.0 * i, .z = 0.1 * i, .vy = __builtin_sqrt(20.0 / i), .mass = 0.001 * i};
    for (int step = 0; step < size * 12000; step++)
        advance(bodies, BODIES, 0.001);
    uint32_t sum = 0;
    for (int i = 0; i < BODIES; i++)
        sum = sum * 31 + (uint32_t)(int64_t)((bodies[i].x + bodies[i].y + bodies[i].z) * 1e6);
    return sum;
}
