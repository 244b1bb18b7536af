// The global allocation functions. They are weak, since a program may replace any of them.
using Size = decltype(sizeof 0);

extern "C" {
void *malloc(Size size);
void free(void *memory);
[[noreturn]] void abort();
}

[[gnu::weak]] void *operator new(Size size)
{
    void *memory = malloc(size > 0 ? size : 1);
    if (!memory)
        abort(); // there is no C++ library, and so no std::bad_alloc to throw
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
