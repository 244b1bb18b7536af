/* What two attributes do to registers. peek.c looks at them. */
int printf(const char *format, ...);
char *frame_pointer(void);
__UINTPTR_TYPE__ scratch_after(int (*function)(void));

static volatile int dividend = 100, divisor = 7;

/* A division leaves its remainder in EDX. */
__attribute__((zero_call_used_regs("all-gpr"))) static int wipes(void)
{
    return dividend / divisor;
}

static int leaves_traces(void)
{
    return dividend / divisor;
}

/* Under "frame-pointer"="all", the frame pointer is in the frame, whether or not it is needed. */
__attribute__((noinline)) static int has_frame_pointer(void)
{
    void *_AddressOfReturnAddress(void);
    const char *pointer = frame_pointer();
    const char *top = _AddressOfReturnAddress();
    return pointer < top && pointer > top - 128;
}

int main(void)
{
    printf("wiped %d %d\n", scratch_after(wipes) == 0, scratch_after(leaves_traces) == 0);
    printf("frame pointer %d\n", has_frame_pointer());
    return 0;
}
