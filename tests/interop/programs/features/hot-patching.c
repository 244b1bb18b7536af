// A function that may be hot-patched starts with an instruction that a two-byte jump can replace.
// flags: -fms-hotpatch
int printf(const char *format, ...);

void empty(void)
{
}

int saves_registers(int (*next)(void))
{
    return next() * next() + next();
}

static int starts_with_one_byte(const void *volatile function)
{
    enum { PUSH = 0x50, NOP = 0x90, RET = 0xC3 };
    const unsigned char first = *(const unsigned char *)function;
    return (first & ~7) == PUSH || first == NOP || first == RET;
}

int main(void)
{
    printf("%d %d\n", starts_with_one_byte(empty), starts_with_one_byte(saves_registers));
    return 0;
}
