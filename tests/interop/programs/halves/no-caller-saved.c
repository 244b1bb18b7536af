// A function with "no_caller_saved_registers" keeps every register, and its caller counts on that.
int printf(const char *, ...);
__attribute__((no_caller_saved_registers)) void hook(void);
volatile int in = 5;
__attribute__((noinline)) int f(int a, int b, int c, int d)
{
    hook();
    return a + b * 10 + c * 100 + d * 1000;
}
int main(void)
{
    printf("%d\n", f(in, in + 1, in + 2, in + 3));
    return 0;
}
