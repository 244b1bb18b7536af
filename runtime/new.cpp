// The global allocation functions. They are weak, since a program may replace any of them.
using Size = decltype(sizeof 0);

extern "C" {
void *malloc(Size size);
void free(void *memory);
}

// A catch compares types by name, so these need only be laid out as in Microsoft's headers. They
// are internal, lest the linker mix them with a program's own.
namespace std
{
class [[clang::internal_linkage]] exception
{
  public:
    explicit exception(const char *text) noexcept : message(text)
    {
    }
    virtual ~exception() = default;
    virtual const char *what() const
    {
        return message;
    }

  private:
    const char *message;
    bool owns_message = false;
};

class [[clang::internal_linkage]] bad_alloc : public exception
{
  public:
    bad_alloc() noexcept : exception("bad allocation")
    {
    }
};
} // namespace std

[[gnu::weak]] void *operator new(Size size)
{
    void *memory = malloc(size > 0 ? size : 1);
    if (!memory)
        throw std::bad_alloc();
    return memory;
}

[[gnu::weak]] void *operator new[](Size size)
{
    return operator new(size);
}

[[gnu::weak]] void operator delete(void *memory) noexcept
{
    free(memory);
}

[[gnu::weak]] void operator delete[](void *memory) noexcept
{
    operator delete(memory);
}

[[gnu::weak]] void operator delete(void *memory, Size /*size*/) noexcept
{
    operator delete(memory);
}

[[gnu::weak]] void operator delete[](void *memory, Size /*size*/) noexcept
{
    operator delete[](memory);
}
