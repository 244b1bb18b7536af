/* Named sections are sorted and joined, constructors and destructors run by priority, and the
 * loader calls a program's own thread callback. */
int printf(const char *, ...);
void *__stdcall CreateThread(void *, __SIZE_TYPE__, unsigned long(__stdcall *)(void *), void *,
                             unsigned long, unsigned long *);
unsigned long __stdcall WaitForSingleObject(void *, unsigned long);
void *_AddressOfReturnAddress(void);
#define IN(name) __attribute__((section(name), used))

IN("list$c") int third = 3;
IN("list$a") int first = 1;
IN("list$z") int last = 0;
IN("list$b") int second = 2;
int *volatile start = &first, *volatile end = &last;

IN("a_long_name_for_code") __attribute__((noinline)) int triple(int value)
{
    return 3 * value;
}

#define ANNOUNCE(when, name)                     \
    __attribute__((when)) static void name(void) \
    {                                            \
        printf(#name "\n");                      \
    }
ANNOUNCE(constructor, construct_last)
ANNOUNCE(constructor(300), construct_second)
ANNOUNCE(constructor(150), construct_first)
ANNOUNCE(destructor, destroy)

static _Thread_local int was_greeted;
static void __stdcall greet(void *module, unsigned long reason, void *reserved)
{
    (void)module;
    (void)reserved;
    was_greeted = reason == 2;
}
IN(".CRT$XLB") void(__stdcall *const callback)(void *, unsigned long, void *) = greet;

static unsigned long __stdcall work(void *argument)
{
    (void)argument;
    return printf("greeted %d\n", was_greeted);
}

__attribute__((noinline)) static int return_addresses_agree(void)
{
    return __builtin_return_address(0) == *(void **)_AddressOfReturnAddress();
}

extern int absent(void) __attribute__((weak));

int main(void)
{
    for (const int *item = start; item != end; item++)
        if (*item)
            printf("item %d\n", triple(*item));
    WaitForSingleObject(CreateThread(0, 0, work, 0, 0, 0), ~0UL);
    printf("return address %d, absent %d\n", return_addresses_agree(), absent ? absent() : -1);
    return 0;
}
