// A function returns safely after an exception left one of its handlers and was caught by its own
// outer try block.
extern "C" int printf(const char *, ...);

__attribute__((noinline)) void fail(int value)
{
    throw value;
}

__attribute__((noinline)) int twice(int value)
{
    try {
        try {
            fail(value);
        } catch (int first) {
            printf("inner %d\n", first);
            if (first & 1)
                throw;
            fail(first + 100);
        }
    } catch (int second) {
        return second;
    }
    return -1;
}

int main()
{
    for (int i = 0; i < 4; i++)
        printf("outer %d\n", twice(i));
    return 0;
}
