/* The program gets the stack that it asks for, and a default for a name that nothing defines. */
#pragma comment(linker, "/STACK:0x1000000 /DEFAULTLIB:\"no such.lib\"")
#pragma detect_mismatch("flavour", "plain")
#ifdef _WIN64
#pragma comment(linker, "-alternatename:hook=usual_hook")
#else
#pragma comment(linker, "-alternatename:_hook=_usual_hook")
#endif

int printf(const char *format, ...);
int hook(void);

int usual_hook(void)
{
    return 2;
}

__attribute__((noinline)) static int sum(void)
{
    volatile char big[4 << 20];
    big[0] = 40;
    big[sizeof big - 1] = (char)hook();
    return big[0] + big[sizeof big - 1];
}

int main(void)
{
    printf("%d\n", sum());
    return 0;
}
