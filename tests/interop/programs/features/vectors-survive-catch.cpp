// Whole 128-bit vector values that live across a call are intact after a catch whose thrower used
// the same registers.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
typedef float Four __attribute__((vector_size(16)));
volatile float seed = 1;
NOINLINE void tick(int n)
{
    if (n == 0)
        throw n;
}
NOINLINE Four churn(int n)
{
    Four a = {seed, -2, -3, -4}, b = a * a, c = b * a, d = c - b, e = d + a, f = e * b;
    tick(n);
    return a + b + c + d + e + f;
}
NOINLINE void show(const char *name, Four v)
{
    printf("%s %g %g %g %g\n", name, v[0], v[1], v[2], v[3]);
}
NOINLINE void shield(int n)
{
    try {
        show("churn", churn(n));
    } catch (int) {
        printf("shielded\n");
    }
}
int main()
{
    Four p = {seed, 2, 3, 4}, q = p * p, r = q + p;
    shield(1);
    shield(0);
    try {
        q += r;
        churn(0);
    } catch (int) {
        r = r * p - q;
    }
    show("p", p);
    show("q", q);
    show("r", r);
    return 0;
}
