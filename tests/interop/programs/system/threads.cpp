// Four threads contend for atomics of every size, a lock and a static, each with its own
// thread_local variables.
extern "C" {
int printf(const char *, ...);
void *__stdcall CreateThread(void *, __SIZE_TYPE__, unsigned long(__stdcall *)(void *), void *,
                             unsigned long, unsigned long *);
unsigned long __stdcall WaitForSingleObject(void *, unsigned long);
void __stdcall Sleep(unsigned long);
}
enum { THREADS = 4, ROUNDS = 50001, ORDER = __ATOMIC_SEQ_CST };
unsigned char byte;
unsigned short half;
unsigned word, toggled, greatest, lock, locked_count, constructions, torn, wrong;
alignas(8) unsigned long long wide, swapped, whole;
alignas(8) double real;
thread_local int own = 100;
thread_local long long own_zeros[50];

int construct_slowly()
{
    const unsigned earlier = __atomic_fetch_add(&constructions, 1, ORDER);
    Sleep(10);
    if (earlier == 0)
        throw 1;
    return 42;
}

int shared_static()
{
    try {
        static int value = construct_slowly();
        return value;
    } catch (int) {
        return shared_static();
    }
}

void contend(unsigned id, unsigned round)
{
    __atomic_fetch_add(&byte, 1, ORDER);
    __atomic_fetch_sub(&half, 1, ORDER);
    __atomic_fetch_add(&word, 3, ORDER);
    __atomic_fetch_add(&wide, 0xFFFFFFFF, ORDER);
    __atomic_fetch_add(&real, 0.5, ORDER);
    __atomic_fetch_max(&greatest, round * THREADS + id, ORDER);
    if ((__atomic_fetch_xor(&toggled, 1U << id, ORDER) >> id & 1) != round % 2)
        __atomic_fetch_or(&wrong, 1, ORDER);
    unsigned long long seen = 0;
    while (!__atomic_compare_exchange_n(&swapped, &seen, seen + 0x100000001, true, ORDER, ORDER))
        __builtin_ia32_pause();
    __atomic_store_n(&whole, round * 0x100000001ULL, __ATOMIC_RELAXED);
    seen = __atomic_load_n(&whole, __ATOMIC_RELAXED);
    __atomic_fetch_add(&torn, seen >> 32 != unsigned(seen), ORDER);
    while (__atomic_exchange_n(&lock, 1, __ATOMIC_ACQUIRE))
        Sleep(0);
    locked_count++;
    __atomic_store_n(&lock, 0, __ATOMIC_RELEASE);
}

unsigned long __stdcall work(void *argument)
{
    int &result = *static_cast<int *>(argument);
    const unsigned id = result;
    own += shared_static();
    for (unsigned round = 0; round < ROUNDS; round++) {
        contend(id, round);
        own_zeros[round % 50] += id;
    }
    try {
        throw id;
    } catch (unsigned thrown) {
        own += thrown + own_zeros[49];
    }
    result = own;
    return 0;
}

int main()
{
    own = 7;
    void *threads[THREADS];
    int results[THREADS] = {0, 1, 2, 3};
    for (int i = 0; i < THREADS; i++)
        threads[i] = CreateThread(nullptr, 0, work, &results[i], 0, nullptr);
    for (void *thread : threads)
        WaitForSingleObject(thread, ~0UL);
    printf("sums %u %u %u %llx %llx %.1f\n", byte, half, word, wide, swapped, real);
    printf("greatest %u, toggled %u, locked %u\n", greatest, toggled, locked_count);
    printf("torn %u, wrong %u, constructions %u\n", torn, wrong, constructions);
    printf("own %d %d %d %d %d\n", own, results[0], results[1], results[2], results[3]);
    return 0;
}
