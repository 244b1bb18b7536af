// An atomic load that is less aligned than it is large calls the library: cmpxchg16b would fault.
int printf(const char *, ...);
struct Pair {
    long long a, b;
};
struct {
    _Alignas(16) long long pad;
    struct Pair pair;
} s = {0, {5, 6}};
void library_load(unsigned long long size, char *from, char *to,
                  int order) __asm__("__atomic_load");
void library_load(unsigned long long size, char *from, char *to, int order)
{
    (void)order;
    while (size--)
        *to++ = *from++;
}
int main(void)
{
    struct Pair p;
    __atomic_load(&s.pair, &p, __ATOMIC_SEQ_CST);
    printf("%d %d\n", (int)p.a, (int)p.b);
    return 0;
}
