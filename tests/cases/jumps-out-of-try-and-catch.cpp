// break, continue, goto and return out of try blocks and handlers run the right destructors and
// leave no handler active.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
struct Tag {
    int id;
    NOINLINE Tag(int i) : id(i)
    {
        printf("make %d\n", id);
    }
    NOINLINE ~Tag()
    {
        printf("drop %d\n", id);
    }
};
volatile int on = 1;
NOINLINE void fail(int v)
{
    if (on)
        throw v;
}
NOINLINE int run(int how)
{
    Tag all(0);
    int tries = 0;
again:
    for (int i = 0; i < 2; i++) {
        try {
            Tag t(1);
            if (how == 0)
                break;
            if (how == 1)
                continue;
            if (how == 2)
                goto out;
            if (how == 3)
                return 3;
            fail(how);
        } catch (int e) {
            Tag c(2);
            if (e == 4)
                break;
            if (e == 5)
                continue;
            if (e == 6)
                goto out;
            if (e == 7)
                return 7;
            if (e == 8 && tries++ == 0)
                goto again;
            if (e == 9)
                try {
                    fail(90);
                } catch (int f) {
                    Tag d(3);
                    if (i)
                        return f;
                    continue;
                }
        }
        printf("bottom %d\n", i);
    }
    fail(100 + how);
out:
    fail(200 + how);
    return -1;
}
int main()
{
    for (int how = 0; how < 10; how++)
        try {
            printf("returned %d\n", run(how));
        } catch (int e) {
            printf("escaped %d\n", e);
        }
    return 0;
}
