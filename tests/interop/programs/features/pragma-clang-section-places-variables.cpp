// Variables under #pragma clang section go to that section, between its markers.
extern "C" int printf(const char *, ...);
#pragma section("tab$a", read, write)
#pragma section("tab$z", read, write)
__declspec(allocate("tab$a")) int first = 0;
__declspec(allocate("tab$z")) int last = 0;
#pragma clang section data = "tab$m"
int one = 1;
int two = 2;
#pragma clang section data = ""
int main()
{
    int s = 0;
    int *volatile b = &first, *volatile e = &last;
    for (int *p = b; p < e; p++)
        s += *p;
    printf("%d\n", s);
}
