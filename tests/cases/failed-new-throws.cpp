// A failed operator new throws std::bad_alloc, and the cleanups on its way run.
extern "C" int printf(const char *, ...);
typedef decltype(sizeof 0) Size;
namespace std
{
class exception
{
  public:
    virtual ~exception()
    {
    }
    virtual const char *what() const
    {
        return message;
    }

  private:
    const char *message;
    bool owns_message;
};
class bad_alloc : public exception
{
};
} // namespace std
volatile Size huge = Size(-1) / 2 - 4096;
char *volatile kept;
struct Witness {
    ~Witness()
    {
        printf("unwound\n");
    }
};
int main()
{
    try {
        Witness witness;
        kept = new char[huge];
    } catch (const std::bad_alloc &error) {
        printf("%s\n", error.what());
    }
    try {
        kept = (char *)operator new(huge);
    } catch (int) {
        printf("wrong\n");
    } catch (std::exception error) {
        printf("%s\n", error.what());
    }
    try {
        kept = new char[huge];
    } catch (...) {
        printf("caught\n");
    }
    return 0;
}
