// Values and alloca blocks made before setjmp survive a longjmp in each round of a loop, and the
// handler around it still works.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
#define NOINLINE __attribute__((noinline))
typedef struct {
    _Alignas(16) char bytes[256];
} jmp_buf[1];
int _setjmp(jmp_buf);
__attribute__((noreturn)) void longjmp(jmp_buf, int);
jmp_buf point;
volatile int one = 1, sink;
NOINLINE void jump(int v)
{
    if (one)
        longjmp(point, v);
}
NOINLINE void run(int size)
{
    int a = one * 2, b = one * 3, c = one * 5, d = one * 7, e = one * 11, f = one * 13;
    long long wide = (long long)one << 40;
    double half = one * 0.5;
    for (volatile int round = 0; round < 3; round++) {
        volatile char *block = __builtin_alloca(size);
        block[0] = block[size - 1] = (char)(round + 20);
        __try {
            if (_setjmp(point) == 0) {
                int p = one + 1, q = one + 2, r = one + 3, s = one + 4, t = one + 5, u = one + 6;
                printf("leaving\n");
                jump(p + q + r + s + t + u);
                sink = p * q * r * s * t * u;
            } else {
                printf("%d %d %d %d %d %d %d %.1f\n", a, b, c, d, e, f, (int)(wide >> 38), half);
                RaiseException(1, 0, 0, 0);
            }
        } __except (1) {
            printf("handled %d %d\n", block[0], block[size - 1]);
        }
    }
}
int main()
{
    run(one * 5000);
    return 0;
}
