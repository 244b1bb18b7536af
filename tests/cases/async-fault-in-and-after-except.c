// A fault before a __try, in its __except block or just after it goes to the scope around them.
// flags: -fasync-exceptions
int printf(const char *, ...);
unsigned long _exception_code(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
int *volatile nowhere;
#define FAULT_IF(condition) \
    if (condition)          \
    *nowhere = 1
// NOLINTBEGIN(clang-analyzer-deadcode.DeadStores): a fault leads to the __except that reads them
NOINLINE void run(int how)
{
    int stage = 0;
    __try {
        stage = 1;
        FAULT_IF(how == 0);
        __try {
            stage = 2;
            FAULT_IF(how == 1);
        } __except (1) {
            printf("inner\n");
            stage = 3;
            *nowhere = 2;
        }
        stage = 4;
        FAULT_IF(how == 2);
    } __except (1) {
        printf("outer %d at %d\n", how, stage);
    }
    FAULT_IF(how == 3);
}
// NOLINTEND(clang-analyzer-deadcode.DeadStores)
NOINLINE void by_goto(int *first, int *second)
{
    __try {
        *first = 1;
        goto out;
    } __except (1) {
        printf("handled\n");
    }
    return;
out:
    *second = 2;
    printf("stored %d\n", *first);
}
int main()
{
    for (int how = 0; how < 5; how++) {
        __try {
            run(how);
        } __except (1) {
            printf("escaped %d\n", how);
        }
    }
    int place;
    by_goto(nowhere, &place);
    __try {
        by_goto(&place, nowhere);
    } __except (1) {
        printf("escaped from goto\n");
    }
    return 0;
}
