// Each thread constructs its thread_local objects, and destroys them in reverse as it ends. Those
// of the main thread go before the static ones.
extern "C" {
int printf(const char *, ...);
void *__stdcall CreateThread(void *, __SIZE_TYPE__, unsigned long(__stdcall *)(void *), void *,
                             unsigned long, unsigned long *);
unsigned long __stdcall WaitForSingleObject(void *, unsigned long);
}
int made;
struct Numbered {
    int number = ++made;
    ~Numbered()
    {
        printf("destroy %d\n", number);
    }
};
Numbered for_all;
thread_local Numbered first, second;

unsigned long __stdcall work(void *)
{
    try {
        throw first.number;
    } catch (int number) {
        thread_local Numbered late;
        printf("have %d %d %d\n", number, second.number, late.number);
    }
    return 0;
}

int main()
{
    work(nullptr);
    WaitForSingleObject(CreateThread(nullptr, 0, work, nullptr, 0, nullptr), ~0UL);
    work(nullptr);
    return 0;
}
