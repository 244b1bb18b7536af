// __builtin_frame_address(0) is the same inside a catch as in the body of its function.
extern "C" int printf(const char *, ...);
volatile int on = 1;
__attribute__((noinline)) void fail()
{
    if (on)
        throw 1;
}
int main()
{
    void *volatile frame = __builtin_frame_address(0);
    try {
        fail();
    } catch (int) {
        printf("%d\n", frame == __builtin_frame_address(0));
    }
    return 0;
}
