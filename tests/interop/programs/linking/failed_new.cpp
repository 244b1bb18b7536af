// A failed `new` throws a std::bad_alloc that classes laid out as in Microsoft's headers can take.
using Size = decltype(sizeof 0);
extern "C" int printf(const char *format, ...);

namespace std
{
class exception
{
  public:
    virtual ~exception() = default;
    virtual const char *what() const
    {
        return message;
    }

  private:
    const char *message = "none";
    bool owns_message = false;
};
class bad_alloc : public exception
{
};
} // namespace std

static volatile Size huge = Size(-1) / 2 - 4096;
static char *volatile kept;

struct Witness {
    ~Witness()
    {
        printf("unwound\n");
    }
};

static void fail()
{
    const Witness witness;
    kept = new char[huge];
}

static void describe(const char *how, const std::exception &error)
{
    const std::exception *volatile unknown = &error;
    printf("%s: %s, %s\n", how, unknown->what(),
           dynamic_cast<const std::bad_alloc *>(unknown) ? "a bad_alloc" : "sliced");
}

template <typename Caught> static void take(const char *how)
{
    try {
        fail();
    } catch (int) {
        printf("wrong catch\n");
    } catch (Caught error) {
        describe(how, error);
    }
}

int main()
{
    take<const std::bad_alloc &>("by reference");
    take<std::bad_alloc>("by value");
    take<const std::exception &>("base by reference");
    take<std::exception>("base by value");
    return 0;
}
