// Code built with stack protection, as clang-cl builds it by default, throws through and catches in
// frames with buffers.
// flags: -fstack-protector-strong
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
typedef decltype(sizeof 0) word;
extern "C" {
word __security_cookie = 0x2f6b19d3;
void exit(int);
__attribute__((no_stack_protector)) void __fastcall __security_check_cookie(word seen)
{
    if (seen != __security_cookie) {
        printf("cookie changed\n");
        exit(1);
    }
}
}
struct Line {
    char text[24];
    NOINLINE ~Line()
    {
        printf("drop %s\n", text);
    }
};
NOINLINE void spell(char *to, int n)
{
    for (int i = 0; i < n; i++)
        to[i] = char('a' + i);
    to[n] = 0;
}
NOINLINE int plain(int n)
{
    char word[16];
    spell(word, n);
    if (n > 5)
        throw n;
    return word[n - 1];
}
NOINLINE int cleaning(int n)
{
    Line line;
    spell(line.text, n);
    return plain(n) + 1;
}
int main()
{
    for (int n = 3; n < 10; n += 3) {
        char name[12];
        try {
            spell(name, 2);
            printf("got %d\n", cleaning(n));
        } catch (int e) {
            char more[12];
            spell(more, e);
            printf("caught %s %s\n", name, more);
        }
    }
    return 0;
}
