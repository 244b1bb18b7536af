// A C++ exception passes through filters and termination handlers in order with destructors, and a
// filter may accept it.
extern "C" {
int printf(const char *, ...);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
unsigned long _exception_code(void);
void *_exception_info(void);
int _abnormal_termination(void);
}
#define NOINLINE __attribute__((noinline))
unsigned long seen;
volatile int on = 1;
struct Tag {
    int id;
    NOINLINE ~Tag()
    {
        printf("drop %d\n", id);
    }
};
NOINLINE void thrower()
{
    Tag t{1};
    if (on)
        throw 42;
}
NOINLINE void with_finally()
{
    __try {
        thrower();
    } __finally {
        printf("finally %d\n", _abnormal_termination() != 0);
    }
}
NOINLINE void with_object()
{
    Tag t{2};
    try {
        with_finally();
    } catch (char) {
        printf("wrong handler\n");
    }
}
NOINLINE void bare()
{
    __try {
        if (on)
            throw 43;
    } __finally {
        printf("bare finally\n");
    }
}
NOINLINE void with_filter(int verdict)
{
    __try {
        if (verdict)
            bare();
        else
            with_object();
    } __except (printf("filter %lx\n", _exception_code()), verdict) {
        printf("accepted\n");
    }
}
NOINLINE void raise_and_accept()
{
    __try {
        RaiseException(9, 0, 0, 0);
    } __except (seen = _exception_code(), 1) {
        printf("raised %lu\n", seen);
    }
}
NOINLINE void top(int verdict)
{
    try {
        Tag t{3};
        with_filter(verdict);
        printf("returned\n");
    } catch (int e) {
        raise_and_accept();
        printf("caught %d\n", e);
    }
}
int main()
{
    top(0);
    top(1);
    top(0);
    return 0;
}
