#pragma once
#include <stddef.h>

_Noreturn void abort(void);
int abs(int value);
void *calloc(size_t count, size_t size);
void free(void *memory);
void *malloc(size_t size);
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void *realloc(void *memory, size_t size);
double strtod(const char *string, char **end);
unsigned long strtoul(const char *string, char **end, int base);
unsigned long long strtoull(const char *string, char **end, int base);
