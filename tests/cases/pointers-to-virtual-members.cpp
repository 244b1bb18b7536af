// The thunks behind pointers to virtual members and second bases forward every argument, in
// registers and on the stack, and let exceptions through.
extern "C" int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
struct Triple {
    int a, b, c;
};
struct First {
    int first = 1;
    virtual int none()
    {
        return -1;
    }
    virtual double mixed(double, int, float, long long, double, int)
    {
        return -1;
    }
    virtual Triple triple(int, Triple)
    {
        return {};
    }
};
struct Second {
    int second = 20;
    virtual int variadic(int, ...)
    {
        return -1;
    }
    virtual int __fastcall fast(int, int, int)
    {
        return -1;
    }
    virtual void fail(int)
    {
    }
};
struct Both : First, Second {
    int own = 300;
    int none() override
    {
        return first + second + own;
    }
    double mixed(double a, int b, float c, long long d, double e, int f) override
    {
        return own + a + b + c + double(d >> 32) + e + f;
    }
    Triple triple(int k, Triple t) override
    {
        return {t.c + k, t.b + own, t.a};
    }
    int variadic(int count, ...) override
    {
        __builtin_va_list rest;
        __builtin_va_start(rest, count);
        double sum = own;
        while (count-- > 0)
            sum += __builtin_va_arg(rest, double);
        __builtin_va_end(rest);
        return int(sum);
    }
    int __fastcall fast(int a, int b, int c) override
    {
        return own + a * b - c;
    }
    void fail(int code) override
    {
        throw own + code;
    }
};
template <class T> NOINLINE T hide(T value)
{
    static volatile int index;
    T copies[2] = {value, T()};
    return copies[index];
}
int main()
{
    Both both;
    First *first = hide<First *>(&both);
    Second *second = hide<Second *>(&both);
    printf("%d\n", (first->*hide(&First::none))());
    printf("%.2f\n", (first->*hide(&First::mixed))(0.5, 2, 0.25f, 7LL << 32, 1000.0, 20000));
    Triple t = (first->*hide(&First::triple))(5, {1, 2, 3});
    printf("%d %d %d\n", t.a, t.b, t.c);
    printf("%d\n", (second->*hide(&Second::variadic))(5, 1.0, 2.0, 4.0, 8.0, 16.0));
    printf("%d\n", (second->*hide(&Second::fast))(6, 7, 2));
    try {
        (second->*hide(&Second::fail))(1);
    } catch (int e) {
        try {
            (both.*hide<void (Both::*)(int)>(&Second::fail))(e);
        } catch (int f) {
            printf("caught %d %d\n", e, f);
        }
    }
    return 0;
}
