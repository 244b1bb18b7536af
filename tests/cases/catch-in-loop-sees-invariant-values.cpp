// Loop-invariant pointers and numbers are right inside a handler on every round, with more live
// values than registers.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
volatile unsigned one = 1;
NOINLINE unsigned step(unsigned v)
{
    if (v % 3 == one)
        throw v;
    return v * 7;
}
struct Book {
    unsigned errors = 0, last = 0;
    NOINLINE void note(unsigned v, const unsigned *p, const unsigned *q)
    {
        errors++;
        last = v + *p + *q;
    }
    NOINLINE unsigned run(const unsigned *p, const unsigned *q, unsigned n)
    {
        unsigned a = one * 3, b = one * 5, c = one * 7, d = one * 11, e = one * 13, f = one * 17;
        unsigned g = one * 19, h = one * 23, k = one * 29, m = one * 31, acc = 0;
        for (unsigned i = 0; i < n; i++) {
            for (unsigned j = 0;; j++) {
                try {
                    acc = acc * a + step(i + j) * b + (c ^ i) + d * j + (e ^ acc) + f;
                    break;
                } catch (unsigned v) {
                    note(v, p, q);
                    printf("round %u.%u: %u %u %u %u last %u\n", i, j, g, h, k, m, last);
                }
            }
        }
        return acc + a + b + c + d + e + f + g + h + k + m;
    }
    NOINLINE void retry(const unsigned *p)
    {
        for (;;) {
            try {
                step(errors < 6 ? 1 : 2);
                return;
            } catch (...) {
                note(errors, p, p);
            }
        }
    }
};
int main()
{
    Book book;
    unsigned p = 100, q = 2000;
    unsigned r = book.run(&p, &q, 8);
    printf("result %u errors %u\n", r, book.errors);
    book.retry(&q);
    printf("errors %u last %u\n", book.errors, book.last);
    return 0;
}
