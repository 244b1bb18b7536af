// A call that never returns, placed last in a try block, a handler or a function, belongs to the
// region it is written in.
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
volatile int pick;
[[noreturn]] NOINLINE void die(int v)
{
    throw v;
}
[[noreturn]] NOINLINE void relay(int v)
{
    die(v + 1);
}
NOINLINE void last_in_function(int v)
{
    Tag t(v);
    relay(v);
}
NOINLINE void last_in_handler(int v)
{
    try {
        die(v);
    } catch (int e) {
        Tag t(e);
        die(e * 2);
    }
}
NOINLINE int same_call_in_three_regions()
{
    if (pick == 0) {
        try {
            die(7);
        } catch (int) {
            return 100;
        }
    }
    if (pick == 1) {
        try {
            Tag t(1);
            die(7);
        } catch (int) {
            return 200;
        }
    }
    if (pick == 2) {
        Tag t(2);
        die(7);
    }
    die(7);
}
NOINLINE void chain()
{
    try {
        die(1);
    } catch (int) {
    }
    try {
        die(2);
    } catch (char) {
        printf("wrong\n");
    }
}
int main()
{
    try {
        last_in_function(10);
    } catch (int e) {
        printf("function %d\n", e);
    }
    try {
        last_in_handler(20);
    } catch (int e) {
        printf("handler %d\n", e);
    }
    for (int i = 0; i < 4; i++) {
        pick = i;
        try {
            printf("returned %d\n", same_call_in_three_regions());
        } catch (int e) {
            printf("escaped %d\n", e);
        }
    }
    try {
        chain();
    } catch (int e) {
        printf("chain %d\n", e);
    }
    return 0;
}
