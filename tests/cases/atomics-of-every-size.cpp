// Every atomic operation, at every size, gives the old value and leaves the new one, and touches
// nothing beside it. The same arithmetic on plain variables says what is right.
// flags: -fms-volatile
extern "C" int printf(const char *, ...);
enum { RELAXED, ACQUIRE = 2, RELEASE, BOTH, SEQUENTIAL };
int checks;
void expect(bool holds, int line)
{
    checks++;
    if (!holds)
        printf("line %d is wrong\n", line);
}
#define EXPECT(condition) expect(condition, __LINE__)

template <class T> __attribute__((noinline)) void try_pair(T a, T b)
{
    alignas(8) T cells[3] = {1, 0, 2};
    T *cell = &cells[1];
#define GIVES(operation, result, stored) \
    __atomic_store_n(cell, a, RELEASE);  \
    EXPECT(operation == T(result) && __atomic_load_n(cell, ACQUIRE) == T(stored))
#define BOTH_WAYS(name, value)                             \
    GIVES(__atomic_fetch_##name(cell, b, BOTH), a, value); \
    GIVES(__atomic_##name##_fetch(cell, b, RELAXED), value, value)
    BOTH_WAYS(add, 0ULL + a + b);
    BOTH_WAYS(sub, 0ULL + a - b);
    BOTH_WAYS(and, a & b);
    BOTH_WAYS(or, a | b);
    BOTH_WAYS(xor, a ^ b);
    BOTH_WAYS(nand, ~(a & b));
    BOTH_WAYS(min, a < b ? a : b);
    BOTH_WAYS(max, a > b ? a : b);
    GIVES(__atomic_exchange_n(cell, b, SEQUENTIAL), a, b);
    GIVES(__sync_val_compare_and_swap(cell, b, 7), a, a == b ? 7 : a);
    GIVES(__sync_bool_compare_and_swap(cell, b, 7), a == b, a == b ? 7 : a);
    T seen = b;
    while (!__atomic_compare_exchange_n(cell, &seen, 9, true, BOTH, ACQUIRE))
        __atomic_thread_fence(SEQUENTIAL);
    __atomic_signal_fence(SEQUENTIAL);
    EXPECT(cells[0] == 1 && cells[1] == 9 && cells[2] == 2);
}

template <class T> void try_type()
{
    static const unsigned long long values[] = {0, 1, ~0ULL, 0x80000000FFFF8080, 0x17F7F7F7F};
    for (auto a : values)
        for (auto b : values)
            try_pair(T(a), T(b));
}

template <class T> __attribute__((noinline)) void try_floating(T start)
{
    T cell = start, other = 8, old;
    EXPECT(__atomic_fetch_add(&cell, T(0.25), SEQUENTIAL) == start);
    EXPECT(__atomic_sub_fetch(&cell, T(2), SEQUENTIAL) == start - T(1.75));
    __atomic_exchange(&cell, &other, &old, SEQUENTIAL);
    EXPECT(old == start - T(1.75) && cell == 8);
}

// With -fms-volatile these accesses are atomic, though they are not aligned.
struct __attribute__((packed)) Packed {
    char first;
    volatile short half;
    volatile int word;
    volatile long long wide;
    volatile float single;
    void *volatile pointer;
} packed;

int main()
{
    try_type<signed char>(), try_type<unsigned char>();
    try_type<short>(), try_type<unsigned short>();
    try_type<int>(), try_type<unsigned>();
    try_type<long long>(), try_type<unsigned long long>();
    try_floating(1.5F), try_floating(1.5);

    int numbers[4], *pointer = numbers;
    EXPECT(__atomic_exchange_n(&pointer, numbers + 1, SEQUENTIAL) == numbers);
    EXPECT(__sync_bool_compare_and_swap(&pointer, numbers + 1, numbers + 3));
    EXPECT(pointer == numbers + 3);
    bool flag = false;
    EXPECT(!__atomic_test_and_set(&flag, ACQUIRE) && __atomic_test_and_set(&flag, ACQUIRE));

    packed.half = -2, packed.word = -3, packed.wide = -(1LL << 40);
    packed.single = 0.5F, packed.pointer = &packed;
    EXPECT(packed.first == 0 && packed.half == -2 && packed.word == -3);
    EXPECT(packed.wide == -(1LL << 40) && packed.single == 0.5F && packed.pointer == &packed);
    printf("%d checks\n", checks);
    return 0;
}
