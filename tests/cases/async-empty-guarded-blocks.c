// Empty guarded blocks and empty handlers compile, cover nothing, and still run their termination
// handlers.
// flags: -fasync-exceptions
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
#define NOINLINE __attribute__((noinline))
unsigned long seen;
NOINLINE void fail(unsigned long code)
{
    RaiseException(code, 0, 0, 0);
}
NOINLINE void only_empty(void)
{
    __try {
    } __except (1) {
    }
}
NOINLINE void run(int how)
{
    __try {
    } __except (1) {
        printf("wrong 1\n");
    }
    if (how == 0)
        fail(10);
    __try {
    } __finally {
        printf("finally %d\n", _abnormal_termination());
    }
    if (how == 1)
        fail(11);
    __try {
        __try {
        } __finally {
        }
    } __except (1) {
        printf("wrong 2\n");
    }
    if (how == 2)
        fail(12);
    __try {
        __try {
        } __except (1) {
            printf("wrong 3\n");
        }
        fail(13);
    } __except (1) {
    }
    __try {
        __leave;
    } __except (1) {
        printf("wrong 4\n");
    }
    if (how == 3)
        fail(14);
    printf("end\n");
}
int main()
{
    only_empty();
    for (int how = 0; how < 5; how++) {
        __try {
            run(how);
        } __except (seen = _exception_code(), 1) {
            printf("escaped %lu\n", seen);
        }
    }
    return 0;
}
