// A __finally that never returns is still inside the scopes around it.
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
__declspec(noreturn) void exit(int);
NOINLINE __declspec(noreturn) void stop(int is_abnormal)
{
    printf("finally %d\n", is_abnormal);
    fail(is_abnormal ? 0 : 9);
    exit(0);
}
NOINLINE void run(unsigned long code)
{
    __try {
        __try {
            fail(code);
        } __finally {
            stop(_abnormal_termination() != 0);
        }
    } __except (code ? printf("filter %lu\n", _exception_code()) : 0, 1) {
        printf("caught %lu\n", _exception_code());
    }
}
int main()
{
    run(0);
    run(1);
    return 1;
}
