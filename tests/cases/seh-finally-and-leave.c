// Termination is normal after falling through or __leave, and abnormal after break, continue, goto,
// return or an exception.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
NOINLINE void fail(unsigned long code)
{
    if (code)
        RaiseException(code, 0, 0, 0);
}
NOINLINE int run(int how)
{
    int mark = 0;
    for (int i = 0; i < 1; i++) {
        __try {
            __try {
                mark = 1;
                if (how == 1)
                    __leave;
                if (how == 2)
                    break;
                if (how == 3)
                    continue;
                if (how == 4)
                    goto out;
                if (how == 5)
                    return mark;
                fail(how == 6);
                mark = 2;
            } __finally {
                printf("inner %d mark %d\n", _abnormal_termination() != 0, mark);
                mark += 10;
            }
            mark += 100;
        } __finally {
            printf("outer %d mark %d\n", _abnormal_termination() != 0, mark);
        }
    }
    mark += 1000;
out:
    return mark;
}
int main()
{
    for (int how = 0; how < 7; how++) {
        __try {
            printf("result %d\n", run(how));
        } __except (1) {
            printf("raised\n");
        }
    }
    return 0;
}
