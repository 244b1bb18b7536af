// Filters run innermost first, before any unwinding, and may resume, pass the exception on or
// accept it.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
NOINLINE void fail(unsigned long code)
{
    RaiseException(code, 0, 0, 0);
    printf("resumed %lu\n", code);
}
NOINLINE int judge(const char *who, int verdict)
{
    printf("%s says %d\n", who, verdict);
    return verdict;
}
NOINLINE void inner(int first, unsigned long code)
{
    __try {
        __try {
            fail(code);
        } __finally {
            printf("finally %d\n", _abnormal_termination() != 0);
        }
    } __except (judge("inner", first)) {
        printf("inner handler\n");
    }
}
NOINLINE void outer(int first, int second, unsigned long code)
{
    int asked = 0;
    __try {
        __try {
            inner(first, code);
        } __except (0) {
            printf("wrong handler\n");
        }
    } __except (asked++, judge("outer", second)) {
        printf("outer handler\n");
    }
    printf("asked %d\n", asked);
}
int main()
{
    outer(1, 1, 1);
    outer(-1, 1, 2);
    outer(0, 1, 3);
    outer(0, -1, 4);
    __try {
        outer(0, 0, 5);
    } __except (1) {
        printf("main handler\n");
    }
    __try {
        fail(6);
    } __except (-1) {
        printf("wrong handler\n");
    }
    return 0;
}
