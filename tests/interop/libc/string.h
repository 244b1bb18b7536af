#pragma once
#include <stddef.h>

void *memchr(const void *bytes, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *bytes, int byte, size_t size);
char *strchr(const char *string, int character);
int strcmp(const char *left, const char *right);
size_t strcspn(const char *string, const char *set);
char *strerror(int number);
size_t strlen(const char *string);
int strncmp(const char *left, const char *right, size_t limit);
char *strpbrk(const char *string, const char *set);
char *strrchr(const char *string, int character);
size_t strspn(const char *string, const char *set);
char *strstr(const char *string, const char *part);
