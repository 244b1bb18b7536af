// With a trap function named, a trap calls it.
// flags: -ftrap-function=on_trap
int puts(const char *text);
void exit(int status);

void on_trap(void)
{
    puts("trapped");
    exit(0);
}

int main(void)
{
    __builtin_trap();
}
