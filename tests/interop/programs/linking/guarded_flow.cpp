// flags: -Xclang -cfguard -Xclang -ehcontguard
// Something for each table of Control Flow Guard: two functions and an import whose addresses are
// taken, a place that longjmp returns to, and one where a catch ends.
extern "C" {
__declspec(dllimport) int puts(const char *text);
int _setjmp(void *buffer);
[[noreturn]] void longjmp(void *buffer, int value);
}

alignas(16) static char buffer[256];

static int jump(const char *text)
{
    puts(text);
    longjmp(buffer, 1);
}

static int raise(const char *text)
{
    throw text;
}

static int (*volatile action)(const char *text);

[[gnu::noinline]] static void call_and_catch(int (*function)(const char *text), const char *text)
{
    action = function;
    try {
        action(text);
    } catch (const char *thrown) {
        puts(thrown);
    }
}

int main()
{
    call_and_catch(puts, "called");
    call_and_catch(raise, "thrown");
    action = jump;
    if (_setjmp(buffer) == 0)
        action("jumping");
    puts("landed");
    return 0;
}
