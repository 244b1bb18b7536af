/* usage: kernels.exe SIZE [NAME]
 *
 * Runs one kernel or all, and prints for each its name, checksum and microseconds. A kernel's work
 * grows in proportion to SIZE. The compiler's command line defines KERNELS as a row of
 * KERNEL(name). */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef KERNELS
#define KERNELS KERNEL(crc)
#endif

int __stdcall QueryPerformanceCounter(int64_t *ticks);
int __stdcall QueryPerformanceFrequency(int64_t *ticks);

#define KERNEL(name) uint32_t name##_kernel(int size);
KERNELS
#undef KERNEL

#define KERNEL(name) {#name, name##_kernel},
static const struct {
    const char *name;
    uint32_t (*run)(int size);
} kernels[] = {KERNELS};

static int64_t microseconds(void)
{
    int64_t ticks = 0;
    int64_t frequency = 1;
    QueryPerformanceFrequency(&frequency);
    QueryPerformanceCounter(&ticks);
    return ticks / frequency * 1000000 + ticks % frequency * 1000000 / frequency;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    const int size = (int)strtoul(argv[1], NULL, 10);
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        if (argc > 2 && strcmp(argv[2], kernels[i].name) != 0)
            continue;
        const int64_t start = microseconds();
        const uint32_t checksum = kernels[i].run(size);
        printf("%s %08x %d\n", kernels[i].name, checksum, (int)(microseconds() - start));
    }
    return 0;
}
