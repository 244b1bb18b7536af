/* A program may define the check and leave the cookie to the library. */
typedef __UINTPTR_TYPE__ Word;

int puts(const char *text);
extern Word __security_cookie;

__attribute__((noinline)) void __fastcall __security_check_cookie(Word value)
{
    puts(value == __security_cookie ? "same" : "different");
}

int main(void)
{
    __security_check_cookie(__security_cookie + 1);
    return 0;
}
