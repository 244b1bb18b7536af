// A function's static variable is made once, is tried again if its constructor throws, and is
// destroyed at exit.
extern "C" int printf(const char *, ...);
int attempts;
struct Once {
    int number;
    Once() : number(++attempts)
    {
        if (number < 3)
            throw number;
        printf("made %d\n", number);
    }
    ~Once()
    {
        printf("dropped %d\n", number);
    }
};
__attribute__((noinline)) int get()
{
    static Once once;
    return once.number;
}
int main()
{
    for (int i = 0; i < 4; i++) {
        try {
            printf("got %d\n", get());
        } catch (int n) {
            printf("failed %d\n", n);
        }
    }
    return 0;
}
