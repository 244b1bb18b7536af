// The handler of a constructor or destructor runs after the members are gone, and throws again at
// its end; that of a function returns.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
struct Part {
    int id;
    NOINLINE Part(int i, int failing) : id(i)
    {
        if (i == failing)
            throw i;
        printf("make %d\n", id);
    }
    NOINLINE ~Part()
    {
        printf("drop %d\n", id);
    }
};
struct Whole : Part {
    Part second, third;
    NOINLINE Whole(int failing)
    try : Part(1, failing), second(2, failing), third(3, failing) {
        Part local(4, failing);
    } catch (int e) {
        printf("constructor saw %d of %d\n", e, failing);
        if (e == 3)
            throw 3.5;
    }
};
struct Closing {
    Part part{5, 0};
    int code;
    Closing(int c) : code(c)
    {
    }
    NOINLINE ~Closing() noexcept(false)
    try {
        throw code;
    } catch (int e) {
        printf("destructor saw %d\n", e);
        if (e == 0)
            return;
    }
};
NOINLINE int attempt(int failing)
try {
    Whole whole(failing);
    return 0;
} catch (int e) {
    return e + 10 * failing;
} catch (double d) {
    return int(d * 100) + failing;
}
int main()
try {
    for (int failing = 0; failing <= 4; failing++)
        printf("result %d\n", attempt(failing));
    {
        Closing quiet(0);
    }
    {
        Closing loud(6);
    }
    return 1;
} catch (int e) {
    printf("main saw %d\n", e);
    return 0;
}
