// scope(exit), scope(failure), finally, destructors and catch run in order. runtime.d throws.
extern (C) int printf(const char*, ...) nothrow @nogc;

class Trouble : Exception
{
    int code;
    this(int code)
    {
        super("trouble");
        this.code = code;
    }
}

class Worse : Trouble
{
    this(int code) { super(code); }
}

struct Noisy
{
    int number;
    ~this() { printf("destroy %d\n", number); }
}

pragma(inline, false) int risk(int n)
{
    auto noisy = Noisy(n);
    scope (exit) printf("exit %d\n", n);
    scope (success) printf("success %d\n", n);
    scope (failure) printf("failure %d\n", n);
    if (n == 1)
        throw new Trouble(10);
    if (n == 2)
        throw new Worse(20);
    if (n == 3)
        throw new Exception("plain");
    return n + 100;
}

pragma(inline, false) int translate(int n)
{
    try
        return risk(n);
    catch (Worse worse)
        throw new Trouble(worse.code + 1);
    finally
        printf("finally %d\n", n);
}

extern (C) int main()
{
    int total;
    foreach (n; 0 .. 5)
    {
        scope (exit) printf("total %d\n", total);
        try
            total += translate(n);
        catch (Trouble trouble)
            total += trouble.code;
        catch (Exception other)
        {
            printf("%.*s\n", cast(int) other.msg.length, other.msg.ptr);
            continue;
        }
        total *= 2;
    }
    return 0;
}
