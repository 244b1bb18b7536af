// A fault destroys exactly the objects that are alive, and reaches the catch (...) around it.
// flags: -fasync-exceptions
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
int *volatile nowhere;
#define FAULT_IF(condition) \
    if (condition)          \
    *nowhere = 1
struct Note {
    int id;
    NOINLINE ~Note()
    {
        printf("drop %d\n", id);
    }
};
NOINLINE void run(int how)
{
    Note first{1};
    FAULT_IF(how == 0);
    try {
        Note second{2};
        FAULT_IF(how == 1);
        {
            Note third{3};
            FAULT_IF(how == 2);
        }
        FAULT_IF(how == 3 || how == 5);
    } catch (...) {
        Note fourth{4};
        printf("caught %d\n", how);
        FAULT_IF(how == 5);
    }
    FAULT_IF(how == 4);
}
int main()
{
    for (int how = 0; how < 7; how++) {
        try {
            run(how);
        } catch (...) {
            printf("escaped %d\n", how);
        }
    }
    return 0;
}
