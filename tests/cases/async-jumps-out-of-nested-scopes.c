// After continue, break, __leave, goto or return, a fault is seen only by the scopes still open.
// flags: -fasync-exceptions
int printf(const char *, ...);
unsigned long _exception_code(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
int *volatile nowhere;
#define FAULT_IF(condition) \
    if (condition)          \
    *nowhere = 1
volatile int rounds = 2;
NOINLINE int run(int how)
{
    for (int i = 0; i < rounds; i++) {
        FAULT_IF(i == 1);
        __try {
            __try {
                FAULT_IF(how == 0);
                if (how == 1)
                    continue;
                if (how == 2)
                    break;
                if (how == 3)
                    __leave;
                if (how == 4)
                    goto out;
                return how == 5 ? *nowhere : how;
            } __finally {
                printf("finally %d\n", _abnormal_termination() != 0);
            }
            *nowhere = 2;
        } __except (1) {
            printf("handler %d\n", how);
        }
    }
    *nowhere = 3;
out:
    *nowhere = 4;
    return -1;
}
int main()
{
    for (int how = 0; how < 7; how++) {
        __try {
            printf("result %d\n", run(how));
        } __except (1) {
            printf("escaped %d\n", how);
        }
    }
    return 0;
}
