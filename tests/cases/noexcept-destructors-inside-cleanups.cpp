// Inlined noexcept destructors bring their own loops, handlers and terminate pads into the
// cleanups of their callers.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
#define INLINE __attribute__((always_inline))
volatile int never = -1;
NOINLINE void report(const char *what, int v)
{
    if (v == never)
        throw v;
    printf("%s %d\n", what, v);
}
NOINLINE void fail_if(bool condition, int v)
{
    if (condition)
        throw v;
}
struct Leaf {
    int id;
    INLINE ~Leaf()
    {
        report("leaf", id);
    }
};
struct Branch {
    Leaf leaves[2];
    int count;
    INLINE ~Branch()
    {
        for (int i = 0; i < count; i++) {
            try {
                Leaf scratch{100 + i};
                fail_if(i == 1, count);
            } catch (int e) {
                Leaf noted{200 + e};
                report("swallowed", e);
            }
        }
    }
};
struct Tree {
    Branch branch;
    Leaf top;
    INLINE ~Tree()
    {
        report("tree", top.id + branch.count);
    }
};
NOINLINE int run(int failing)
{
    Tree tree{{{{1}, {2}}, 0}, {3}};
    fail_if(failing == 0, 10);
    tree.branch.count = 2;
    try {
        Branch inner{{{4}, {5}}, failing};
        fail_if(failing <= 2, 11);
    } catch (int e) {
        Leaf last{e};
        tree.top.id = 30;
        fail_if(failing == 2, 12);
    }
    return tree.top.id;
}
int main()
{
    for (int failing = 0; failing < 4; failing++) {
        try {
            report("returned", run(failing));
        } catch (int e) {
            report("caught", e);
        }
    }
    return 0;
}
