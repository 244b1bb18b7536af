// A throwing constructor destroys the bases, virtual base, members and array elements built so far,
// and nothing else.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile int when;
int next;
struct Part {
    int id;
    NOINLINE Part() : id(next++)
    {
        if (id == when)
            throw id;
        printf("+%d ", id);
    }
    NOINLINE ~Part()
    {
        printf("-%d ", id);
    }
};
struct Shared {
    Part s;
};
struct Base : virtual Shared {
    Part b;
};
struct Whole : Base {
    Part first, grid[2][2], last;
    NOINLINE Whole()
    {
        Part local;
    }
    NOINLINE ~Whole()
    {
        printf("whole ");
    }
};
struct Delegating : Part {
    Delegating(int)
    {
    }
    NOINLINE Delegating() : Delegating(0)
    {
        Part local;
    }
    ~Delegating()
    {
        printf("delegating ");
    }
};
int main()
{
    for (int i = 0; i < 14; i++) {
        when = i;
        next = 0;
        try {
            Whole w;
            Part row[2];
            Delegating d;
            printf("built ");
        } catch (int e) {
            printf("caught %d ", e);
        }
        printf("end\n");
    }
    return 0;
}
