// Throws to toy_side.toy, and catches what it throws.
extern "C" int printf(const char *, ...);
extern "C" void toy_throw(int kind);
extern "C" bool toy_is_odd(int n);

struct Error {
    int code;
    ~Error()
    {
        printf("C++ drop %d\n", code);
    }
};

struct Timeout : Error {
    double seconds;
    Timeout(int code, double seconds) : Error{code}, seconds(seconds)
    {
    }
};

extern "C" bool cxx_negate(bool value)
{
    return toy_is_odd(value ? 2 : 3);
}

extern "C" void cxx_throw(int kind)
{
    switch (kind) {
    case 0:
        throw 43;
    case 1:
        throw 6000000000LL;
    case 2:
        throw Error{17};
    case 3:
        throw Timeout(18, 0.25);
    case 4:
        throw true;
    default:
        throw 'x';
    }
}

extern "C" void cxx_catch(int kind)
{
    try {
        try {
            toy_throw(kind);
        } catch (Timeout &timeout) {
            printf("C++ caught Timeout %g\n", timeout.seconds);
            throw;
        }
    } catch (int n) {
        printf("C++ caught int %d\n", n);
    } catch (long long n) {
        printf("C++ caught long %lld\n", n);
    } catch (double x) {
        printf("C++ caught double %g\n", x);
    } catch (Error &error) {
        printf("C++ caught Error %d\n", error.code);
    }
}
