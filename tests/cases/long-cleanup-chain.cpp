// With three hundred live objects and a loop between each pair, a throw at any depth destroys
// exactly those made so far, newest first.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int limit, twice = 2;
int made, dropped;
unsigned order;
struct Item {
    int id;
    NOINLINE Item() : id(made)
    {
        if (made == limit)
            throw made;
        made++;
    }
    NOINLINE ~Item()
    {
        dropped++;
        order = order * 31 + id;
    }
};
NOINLINE void poke(int v)
{
    if (v < 0)
        throw v;
}
#define JOIN2(a, b) a##b
#define JOIN(a, b) JOIN2(a, b)
#define ONE                         \
    Item JOIN(item, __COUNTER__);   \
    for (int i = 0; i < twice; i++) \
        poke(i);
#define TEN ONE ONE ONE ONE ONE ONE ONE ONE ONE ONE
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN
NOINLINE void build()
{
    HUNDRED HUNDRED HUNDRED
}
int main()
{
    static const int stops[] = {0, 1, 127, 128, 129, 255, 256, 257, 299, 300};
    for (int stop : stops) {
        limit = stop;
        made = dropped = 0;
        order = 0;
        int at = -1;
        try {
            build();
        } catch (int e) {
            at = e;
        }
        printf("threw at %d made %d dropped %d order %u\n", at, made, dropped, order);
    }
    return 0;
}
