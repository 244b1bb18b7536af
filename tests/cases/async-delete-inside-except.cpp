// A delete-expression inside an exception handler block compiles and runs when hardware faults are
// catchable.
// flags: -fasync-exceptions
extern "C" {
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
}
#define NOINLINE __attribute__((noinline))
unsigned long seen;
struct Note {
    int id;
    NOINLINE ~Note()
    {
        printf("drop %d\n", id);
    }
};
NOINLINE Note *describe(unsigned long code)
{
    return new Note{int(code)};
}
NOINLINE void fail(unsigned long code)
{
    if (code)
        RaiseException(code, 0, 0, 0);
}
NOINLINE int guarded(unsigned long code)
{
    __try {
        fail(code);
    } __except (1) {
        Note *n = describe(code);
        printf("note %d\n", n->id);
        delete n;
        fail(code - 1);
        return 1;
    }
    return 0;
}
int main()
{
    for (int i = 0; i < 3; i++) {
        __try {
            printf("result %d\n", guarded(i));
        } __except (seen = _exception_code(), 1) {
            printf("escaped %lu\n", seen);
        }
    }
    return 0;
}
