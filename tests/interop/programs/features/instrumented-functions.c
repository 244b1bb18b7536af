// Each function that is left after inlining tells two hooks of its start and of its end.
// flags: -finstrument-functions-after-inlining
int printf(const char *format, ...);

static volatile int input = 20;

__attribute__((always_inline)) static int inlined(int n)
{
    return n + 1;
}

__attribute__((noinline)) int twice(int n)
{
    return 2 * inlined(n);
}

__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *function, void *caller)
{
    printf("enter %s, %d\n", function == (void *)twice ? "twice" : "main", caller != 0);
}

__attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *function, void *caller)
{
    printf("exit %s, %d\n", function == (void *)twice ? "twice" : "main", caller != 0);
}

int main(void)
{
    printf("%d\n", twice(input));
    return 0;
}
