// A memcpy written with __builtin_memcpy_inline does not call itself.
// flags: -fno-builtin
int printf(const char *, ...);
typedef __SIZE_TYPE__ size_t;
__attribute__((noinline)) void *memcpy(void *to, const void *from, size_t n)
{
    char *t = to;
    const char *f = from;
    for (; n >= 256; n -= 256, t += 256, f += 256)
        __builtin_memcpy_inline(t, f, 256);
    while (n--)
        *t++ = *f++;
    return to;
}
char a[600], b[600];
volatile size_t size = 600;
int main()
{
    a[300] = 42;
    memcpy(b, a, size);
    printf("%d\n", b[300]);
    return 0;
}
