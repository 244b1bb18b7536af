// Destructors run in descending order of priority.
int puts(const char *);
__attribute__((destructor(101))) void a(void)
{
    puts("101");
}
__attribute__((destructor(500))) void b(void)
{
    puts("500");
}
__attribute__((destructor)) void c(void)
{
    puts("default");
}
int main(void)
{
    puts("main");
    return 0;
}
