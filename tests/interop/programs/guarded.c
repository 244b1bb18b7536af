/* The frame whose cookie damaged_cookie.c changes. */
int puts(const char *text);

void guarded(void (*action)(void))
{
    __try {
        action();
    } __except (1) {
        puts("handled");
    }
}
