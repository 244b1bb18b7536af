/* A program may define the cookie and leave its check to the library. */
typedef __UINTPTR_TYPE__ Word;

int puts(const char *text);
void __fastcall __security_check_cookie(Word value);

Word __security_cookie = 1234;

int main(void)
{
    __security_check_cookie(1234);
    puts("accepted");
    return 0;
}
