/* Changes one bit of the cookie in the frame of guarded.c, whose handler must then never run. */
typedef __UINTPTR_TYPE__ Word;

void __stdcall RaiseException(unsigned code, unsigned flags, unsigned count, const void *arguments);
extern Word __security_cookie;

enum { SEALED_TABLE = 2, NODE_WORDS = 4, EH_COOKIE_OFFSET = 2 };

__attribute__((noinline)) static void damage_and_raise(void)
{
    Word *node = *(Word *volatile __seg_fs *)0;
    const int *header = (const int *)(node[SEALED_TABLE] ^ __security_cookie);
    ((char *)(node + NODE_WORDS))[header[EH_COOKIE_OFFSET]] ^= 1;
    RaiseException(1, 0, 0, 0);
}

void guarded(void (*action)(void));

int main(void)
{
    guarded(damage_and_raise);
    return 0;
}
