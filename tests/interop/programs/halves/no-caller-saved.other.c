// A division needs registers that a plain function could change.
volatile unsigned x = 100, y = 7, z;
__attribute__((no_caller_saved_registers)) void hook(void)
{
    z = x / y;
}
