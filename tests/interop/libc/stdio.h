#pragma once
#include <stdarg.h>
#include <stddef.h>

/* The standard streams are an array of these, so only the size matters. */
typedef struct {
    void *words[4];
    int numbers[4];
} FILE;

FILE *__iob_func(void);
#define stdin (__iob_func())
#define stdout (__iob_func() + 1)
#define stderr (__iob_func() + 2)
#define EOF (-1)

int _fileno(FILE *file);
int fclose(FILE *file);
int feof(FILE *file);
int ferror(FILE *file);
int fflush(FILE *file);
FILE *fopen(const char *path, const char *mode);
int fprintf(FILE *file, const char *format, ...);
int fputc(int character, FILE *file);
int fputs(const char *string, FILE *file);
size_t fread(void *bytes, size_t size, size_t count, FILE *file);
size_t fwrite(const void *bytes, size_t size, size_t count, FILE *file);
int printf(const char *format, ...);
int remove(const char *path);
int rename(const char *from, const char *to);

/* msvcrt.dll formats as before C99, so these two go to ucrtbase.dll. */
int __stdio_common_vsprintf(unsigned long long options, char *buffer, size_t size,
                            const char *format, void *locale, va_list arguments);

static inline int vsnprintf(char *buffer, size_t size, const char *format, va_list arguments)
{
    enum { TRUNCATE_AS_ISO_C = 2 };
    return __stdio_common_vsprintf(TRUNCATE_AS_ISO_C, buffer, size, format, NULL, arguments);
}

static inline int snprintf(char *buffer, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}
