// A value merged at one catch's entry is merged again at the entry of a catch nested in it.
extern "C" int printf(const char *, ...);

static volatile int fail_mask;

__attribute__((noinline)) static int step(int number)
{
    if (fail_mask >> number & 1)
        throw number;
    return 1 << 4 * number;
}

__attribute__((noinline)) int total(int sum)
{
    try {
        sum += step(0);
        step(1);
    } catch (int) {
        try {
            sum += step(2);
            step(3);
        } catch (int) {
        }
    }
    return sum;
}

int main()
{
    for (int mask = 0; mask < 16; mask++) {
        fail_mask = mask;
        printf("%d: %x\n", mask, total(0x70000 + (mask << 20)));
    }
    return 0;
}
