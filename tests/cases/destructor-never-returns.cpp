// A destructor that never returns still runs, because a catch is found beyond it. Each starts the
// next round. clang's optimiser would delete those catches, so it is turned off.
// flags: -Xclang -disable-llvm-passes
extern "C" int printf(const char *, ...);
extern "C" [[noreturn]] void exit(int);
[[noreturn]] void start(int round);
struct Fatal {
    int round;
    [[noreturn]] ~Fatal()
    {
        printf("fatal %d\n", round);
        start(round + 1);
    }
};
struct Tag {
    ~Tag()
    {
        printf("drop\n");
    }
};
void fail()
{
    throw 1;
}
void in_try(int round)
{
    try {
        Fatal fatal{round};
        fail();
    } catch (int) {
        printf("wrong\n");
    }
}
void among_others(int round)
{
    try {
        Tag never_dropped;
        Fatal outer{-1};
        Fatal inner{round};
        Tag dropped;
        fail();
    } catch (...) {
        printf("wrong\n");
    }
}
void in_catch(int round)
{
    try {
        try {
            throw 'c';
        } catch (char) {
            Fatal fatal{round};
            fail();
        }
    } catch (int) {
        printf("wrong\n");
    }
}
void start(int round)
{
    if (round == 1)
        in_try(round);
    if (round == 2)
        among_others(round);
    if (round == 3)
        in_catch(round);
    exit(round == 4 ? 0 : 1);
}
int main()
{
    start(1);
}
