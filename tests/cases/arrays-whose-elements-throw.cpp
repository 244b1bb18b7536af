// When an element's constructor throws, those before it are destroyed in reverse and the memory
// is freed: for locals, members and new[].
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
extern "C" void *malloc(decltype(sizeof 0));
extern "C" void free(void *);
int made, failing, blocks;
struct Element {
    int id;
    NOINLINE Element() : id(made++)
    {
        if (id == failing)
            throw id;
        printf("+%d ", id);
    }
    NOINLINE virtual ~Element()
    {
        printf("-%d ", id);
    }
    NOINLINE static void *operator new[](decltype(sizeof 0) size)
    {
        blocks++;
        return malloc(size);
    }
    NOINLINE static void operator delete[](void *memory)
    {
        blocks--;
        free(memory);
    }
};
struct Holder {
    Element front[2], back[2];
};
volatile int four = 4;
NOINLINE void local()
{
    Element grid[2][2];
}
NOINLINE void listed()
{
    Element row[4] = {Element(), Element()};
}
NOINLINE void member()
{
    Holder holder;
}
NOINLINE void heap()
{
    delete[] new Element[four];
}
NOINLINE void in_handler()
{
    try {
        throw 'x';
    } catch (char) {
        Element pair[2];
        delete[] new Element[four / 2];
    }
}
int main()
{
    void (*const builders[])() = {local, listed, member, heap, in_handler};
    for (auto build : builders) {
        for (failing = 0; failing <= 4; failing++) {
            made = 0;
            try {
                build();
            } catch (int id) {
                printf("caught %d ", id);
            }
            printf("blocks %d\n", blocks);
        }
    }
    return 0;
}
