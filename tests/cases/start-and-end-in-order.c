// Constructors run by ascending priority and destructors by descending, among the pointers in .CRT
// sections.
int puts(const char *);
__attribute__((constructor)) void usual_start(void)
{
    puts("start, usual");
}
__attribute__((constructor(500))) void late_start(void)
{
    puts("start 500");
}
__attribute__((constructor(101))) void early_start(void)
{
    puts("start 101");
}
__attribute__((destructor(101))) void late_end(void)
{
    puts("end 101");
}
__attribute__((destructor(500))) void early_end(void)
{
    puts("end 500");
}
__attribute__((destructor)) void usual_end(void)
{
    puts("end, usual");
}
static void listed_start(void)
{
    puts("start, XCM");
}
static void listed_end(void)
{
    puts("end, XTB");
}
__attribute__((section(".CRT$XCM"), used)) void (*const start_pointer)(void) = listed_start;
__attribute__((section(".CRT$XTB"), used)) void (*const end_pointer)(void) = listed_end;
int main(void)
{
    puts("main");
    return 0;
}
