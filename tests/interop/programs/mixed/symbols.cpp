// The two sides share weak and selectany symbols, thread_local variables and a guarded static, and
// one gives the linker an option.
extern "C" int printf(const char *, ...);
#define PASTE(a, b) a##b
#define NAMED(prefix, side) PASTE(prefix, side)

extern "C" {
int overridden();
int defaulted();
extern int weak_number;
int renamed();
int nickname();
extern thread_local int per_thread;
void run_left();
void run_right();
}
__declspec(selectany) int chosen = 5;
inline thread_local int inline_per_thread = 20;
inline int &guarded()
{
    static int value = chosen++;
    return value;
}

extern "C" {
#ifdef HAS_MAIN
__attribute__((weak)) int overridden()
{
    return -1;
}
__attribute__((weak)) int defaulted()
{
    return 2;
}
int weak_number = 3;
thread_local int per_thread = 10;
#ifdef _WIN64
#pragma comment(linker, "/alternatename:renamed=nickname")
#else
#pragma comment(linker, "/alternatename:_renamed=_nickname")
#endif
#else
int overridden()
{
    return 1;
}
__attribute__((weak)) int weak_number = -3;
int nickname() __attribute__((alias("overridden")));
#endif

void NAMED(run_, HERE)()
{
    printf("%d %d %d %d %d\n", overridden(), defaulted(), weak_number, renamed(), nickname());
    const int value = guarded()++;
    printf("%d %d %d %d\n", value, chosen, per_thread++, inline_per_thread++);
}
}

#ifdef HAS_MAIN
int main()
{
    run_left();
    run_right();
    return 0;
}
#endif
