// thread_local variables are reached from handlers and cleanups, and a static whose constructor
// throws is constructed again by the next call.
extern "C" int printf(const char *, ...);
thread_local int depth = 3;
thread_local char zeros[100];
thread_local const char *names[] = {"none", "one", "two"};
struct Scope {
    Scope()
    {
        depth++;
    }
    ~Scope()
    {
        zeros[depth--]++;
    }
};
int attempts;
__attribute__((noinline)) int attempt()
{
    Scope scope;
    if (++attempts < 3)
        throw attempts;
    return depth * 10;
}
int &once()
{
    static int value = attempt();
    return value;
}
int main()
{
    for (int i = 0; i < 4; i++) {
        try {
            Scope scope;
            printf("value %d\n", once()++);
        } catch (int count) {
            static thread_local long long total = 1LL << 40;
            total += count;
            printf("%s at depth %d, total %lld\n", names[count], depth, total);
        }
    }
    printf("%d attempts, left %d and %d\n", attempts, zeros[4], zeros[5]);
    return 0;
}
