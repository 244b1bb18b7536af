// Structs are returned from handlers and passed by value to calls that throw; every argument copy
// is destroyed exactly once.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int when;
int alive;
NOINLINE int step(int n)
{
    if (n == when)
        throw n;
    return n;
}
struct Pair {
    int a, b;
};
struct Big {
    int v[9];
};
struct Owner {
    int id;
    NOINLINE Owner(int i) : id(step(i))
    {
        alive++;
    }
    NOINLINE Owner(const Owner &o) : id(step(o.id + 1))
    {
        alive++;
    }
    NOINLINE ~Owner()
    {
        alive--;
    }
};
NOINLINE Pair pair(Pair p)
{
    try {
        step(1);
    } catch (int) {
        return {p.b, p.a};
    }
    return p;
}
NOINLINE Big big(int k, Big b)
{
    try {
        b.v[0] = k;
        step(2);
    } catch (int e) {
        b.v[8] += e;
        return b;
    }
    b.v[8] = 0;
    return b;
}
NOINLINE Owner merge(Owner x, int k, Owner y)
{
    step(7);
    return Owner(x.id * 100 + y.id * 10 + k);
}
NOINLINE Owner rescue(Owner x)
{
    try {
        step(9);
    } catch (int) {
        return merge(x, 1, Owner(3));
    }
    return Owner(-x.id);
}
int main()
{
    for (int i = 0; i < 11; i++) {
        when = i;
        Big in = {{1, 2, 3, 4, 5, 6, 7, 8, 9}};
        Pair p = pair({i, 50});
        Big b = big(i, in);
        printf("pair %d %d big %d %d from %d %d\n", p.a, p.b, b.v[0], b.v[8], in.v[0], in.v[8]);
        try {
            Owner seed(3);
            Owner m = merge(seed, step(5), merge(Owner(6), 0, Owner(8)));
            Owner r = rescue(Owner(20));
            printf("owners %d %d alive %d\n", m.id, r.id, alive);
        } catch (int e) {
            printf("caught %d alive %d\n", e, alive);
        }
    }
    return 0;
}
