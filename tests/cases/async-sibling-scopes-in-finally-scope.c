// Faults in sibling __try blocks are handled without running the __finally around them early.
// flags: -fasync-exceptions
int printf(const char *, ...);
unsigned long _exception_code(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
int *volatile nowhere;
#define FAULT_IF(condition) \
    if (condition)          \
    *nowhere = 1
volatile int zero, sink;
NOINLINE void run(int how)
{
    int stage = 0;
    __try {
        __try {
            *nowhere = 1;
        } __except (1) {
            printf("first %lx\n", _exception_code());
            stage++;
        }
        __try {
            sink = 7 / zero;
        } __except (stage == 1) {
            printf("second %lx\n", _exception_code());
            stage++;
        }
        FAULT_IF(how == 1);
        stage++;
    } __finally {
        printf("finally %d at %d\n", _abnormal_termination() != 0, stage);
    }
}
int main()
{
    for (int how = 0; how < 2; how++) {
        __try {
            run(how);
        } __except (1) {
            printf("escaped\n");
        }
    }
    return 0;
}
