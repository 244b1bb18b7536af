// Intrinsics that are single instructions give what holds on every processor.
// flags: -fms-extensions -msse2
int printf(const char *, ...);
void __cpuid(int *, int);
unsigned _mm_getcsr(void);
void _mm_setcsr(unsigned);
// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through `to`
static void copy_bytes(char *to, const char *from, __SIZE_TYPE__ count)
{
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
    printf("%d left, before %c\n", (int)count, *to);
}
static void fill_shorts(unsigned short *to, unsigned short value, __SIZE_TYPE__ count)
{
    __asm__ volatile("rep stosw" : "+D"(to), "+c"(count) : "a"(value) : "memory");
    printf("%d left, before %d\n", (int)count, *to);
}
// NOLINTEND(readability-non-const-parameter)
int main(void)
{
    char text[] = "abcdefgh";
    copy_bytes(text + 2, text, 5); // it overlaps, so the first two letters repeat
    unsigned short shorts[] = {1, 2, 3, 4};
    fill_shorts(shorts + 1, 500, 2);
    printf("%s %d %d %d\n", text, shorts[0], shorts[1], shorts[2]);
    int registers[4];
    __cpuid(registers, 0);
    const int has_features = registers[0] >= 1;
    __cpuid(registers, 1);
    printf("features %d, SSE2 %d\n", has_features, registers[3] >> 26 & 1);
    _mm_setcsr(_mm_getcsr() & ~0x3Fu);
    printf("mode %x\n", _mm_getcsr() & ~0x3Fu);
    unsigned core;
    const unsigned long long first = __builtin_ia32_rdtscp(&core);
    printf("time passes %d\n", __builtin_ia32_rdtscp(&core) > first);
    return 0;
}
