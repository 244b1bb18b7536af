/* The cookie is no longer the one in the file. Its check passes that value, and for another ends
 * the process without asking any handler. */
typedef __UINTPTR_TYPE__ Word;

int puts(const char *text);
int fflush(void *stream);
void __fastcall __security_check_cookie(Word value);
extern Word __security_cookie;

int main(void)
{
    const Word in_file = sizeof(Word) == 8 ? (Word)0x2B992DDFA232 : 0xBB40E64E;
    puts(__security_cookie == in_file ? "predictable" : "chosen at start");
    __security_check_cookie(__security_cookie);
    puts("accepted");
    (void)fflush(0);
    __try {
        __security_check_cookie(__security_cookie ^ ((Word)1 << (8 * sizeof(Word) - 1)));
    } __except (1) {
        puts("handled");
    }
    return 0;
}
