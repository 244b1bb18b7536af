// __fastfail ends the process, and no handler sees it.
// status: 9
int puts(const char *text);
int fflush(void *file);
void __fastfail(unsigned reason);

__attribute__((noinline)) static void give_up(void)
{
    __fastfail(7);
}

int main(void)
{
    void (*volatile function)(void) = give_up;
    puts("before");
    (void)fflush(0);
    __try {
        function();
    } __except (1) {
        puts("handled");
    }
    return 0;
}
