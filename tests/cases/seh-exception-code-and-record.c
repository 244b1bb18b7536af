// Filters see the code and parameters of raised and hardware exceptions, and hand them to nested
// handlers through locals.
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
typedef __UINTPTR_TYPE__ word;
struct record {
    unsigned long code, flags;
    struct record *chained;
    void *address;
    unsigned long count;
    word info[15];
};
struct pointers {
    struct record *record;
    void *context;
};
int *volatile nowhere;
volatile int zero, sink;
NOINLINE void with_arguments(void)
{
    word args[3] = {7, 8, 9};
    RaiseException(0xe0001234, 0, 3, args);
}
NOINLINE void write_fault(void)
{
    nowhere[4] = 1;
}
NOINLINE void divide_fault(void)
{
    sink = 10 / zero;
}
NOINLINE int show(struct pointers *p, int n)
{
    printf("filter %lx", p->record->code);
    for (int i = 0; i < n; i++)
        printf(" %u", (unsigned)p->record->info[i]);
    printf("\n");
    return 1;
}
int main()
{
    unsigned long first, second, third;
    __try {
        with_arguments();
    } __except (first = _exception_code(), show(_exception_info(), 3)) {
        printf("first %lx\n", first);
        __try {
            write_fault();
        } __except (second = _exception_code(), show(_exception_info(), 2)) {
            __try {
                divide_fault();
            } __except (third = _exception_code(), 1) {
                printf("third %lx\n", third);
            }
            printf("second %lx\n", second);
        }
        printf("first again %lx\n", first);
    }
    return 0;
}
