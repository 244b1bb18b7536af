// A __try that is left by a return still covers what follows a call that ehc makes of llvm.floor.
// flags: -fasync-exceptions
int printf(const char *, ...);
long _InterlockedExchangeAdd(long volatile *, long);
#define NOINLINE __attribute__((noinline))
double real = 2.5;
void *volatile nowhere;

NOINLINE void fill(void *place)
{
    __try {
        __builtin_memset(place, (int)__builtin_floor(real), 400);
        return;
    } __except (1) {
        printf("filling\n");
    }
}

NOINLINE void add(void *place)
{
    __try {
        _InterlockedExchangeAdd(place, (long)__builtin_floor(real));
        return;
    } __except (1) {
        printf("adding\n");
    }
}

int main(void)
{
    fill(nowhere);
    add(nowhere);
    return 0;
}
