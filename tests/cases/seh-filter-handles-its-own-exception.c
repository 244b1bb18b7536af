// A filter may raise and handle an exception of its own without disturbing the one it judges.
int printf(const char *, ...);
unsigned long _exception_code(void);
int _abnormal_termination(void);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
#define NOINLINE __attribute__((noinline))
NOINLINE void fail(unsigned long code)
{
    if (code)
        RaiseException(code, 0, 0, 0);
}
NOINLINE int judge(unsigned long code, int verdict)
{
    __try {
        fail(code);
    } __except (_exception_code() == code) {
        printf("filter absorbed %lu\n", _exception_code());
    }
    return verdict;
}
int main()
{
    __try {
        __try {
            fail(6);
        } __except (judge(_exception_code() + 100, 0)) {
            printf("inner %lu\n", _exception_code());
        }
    } __except (judge(_exception_code() + 99, 1)) {
        printf("outer %lu\n", _exception_code());
    }
    return 0;
}
