// A callee that removes more than 64 KiB of arguments leaves the stack level, whether it returns or
// throws.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
typedef decltype(sizeof 0) word;
struct Sheet {
    int cells[17000];
};
Sheet sheet;
volatile word level;
NOINLINE void probe()
{
    volatile char here = 0;
    level = (word)&here;
}
NOINLINE long long __stdcall ends(int first, Sheet s, int last)
{
    if (last % 10 == 9)
        throw s.cells[16999] + last;
    return ((long long)(s.cells[0] + first) << 32) + s.cells[16999] + last;
}
NOINLINE int __fastcall middle(int a, int b, Sheet s)
{
    return s.cells[8500] * a + b;
}
int main()
{
    for (int i = 0; i < 17000; i++)
        sheet.cells[i] = i + 1;
    long long total = 0;
    int thrown = 0, moved = 0;
    word first = 0;
    for (int i = 0; i < 40; i++) {
        try {
            total += ends(i, sheet, i);
        } catch (int e) {
            thrown += e + middle(1, i, sheet);
        }
        total += middle(2, i, sheet);
        probe();
        if (i == 0)
            first = level;
        moved += level != first;
    }
    printf("total %lld thrown %d moved %d\n", total, thrown, moved);
    return 0;
}
