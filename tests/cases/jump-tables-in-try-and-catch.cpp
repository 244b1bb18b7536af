// Dense switches and computed gotos stay inside their own try block or handler.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int zero = 0;
NOINLINE int step(int v)
{
    if (v % 4 == 3)
        throw v;
    return v + zero;
}
NOINLINE int dense(int n)
{
    int r = 0;
    try {
        switch (n) {
        case 0:
            r = step(10);
            break;
        case 1:
            r = step(11) + 1;
            break;
        case 2:
            r = step(12) * 2;
            [[fallthrough]];
        case 3:
            r += step(15) - 3;
            break;
        case 4:
            return step(16) ^ 5;
        case 5:
            r = step(19) << 1;
            break;
        case 6:
            r = step(23) / 2;
            break;
        case 8:
            r = -step(27);
            break;
        default:
            r = step(31) + 100;
        }
    } catch (int e) {
        switch (n) {
        case 1:
            r += step(e + 1);
            break;
        case 2:
            return r + step(e + 2);
        case 3:
            r = step(e + 3) * 3;
            [[fallthrough]];
        case 5:
            r += step(e + 1) + 7;
            break;
        case 6:
            throw;
        case 7:
            r = step(e + 4);
            break;
        case 8:
            goto out;
        default:
            r = -1;
        }
    }
    r += 1000;
out:
    return r;
}
NOINLINE int threaded(const char *program)
{
    int value = 1;
    try {
        static void *const operations[] = {&&add, &&twice, &&check, &&stop};
        goto *operations[*program++ - '0'];
    add:
        value += 1;
        goto *operations[*program++ - '0'];
    twice:
        value *= 2;
        goto *operations[*program++ - '0'];
    check:
        value = step(value);
        goto *operations[*program++ - '0'];
    stop:;
    } catch (int e) {
        return -e;
    }
    return value;
}
NOINLINE int threaded_in_handler(const char *program)
{
    try {
        return step(3);
    } catch (int value) {
        static void *const operations[] = {&&add, &&twice, &&check, &&stop};
        goto *operations[*program++ - '0'];
    add:
        value += 1;
        goto *operations[*program++ - '0'];
    twice:
        value *= 2;
        goto *operations[*program++ - '0'];
    check:
        value = step(value);
        goto *operations[*program++ - '0'];
    stop:
        return value;
    }
}
int main()
{
    for (int n = -1; n < 10; n++) {
        try {
            printf("%d: %d\n", n, dense(n + zero));
        } catch (int e) {
            printf("%d: threw %d\n", n, e);
        }
    }
    const char *const programs[] = {"3", "01213", "10213", "0110023"};
    for (const char *program : programs) {
        printf("%s: %d", program, threaded(program));
        try {
            printf(" %d\n", threaded_in_handler(program));
        } catch (int e) {
            printf(" threw %d\n", e);
        }
    }
    return 0;
}
