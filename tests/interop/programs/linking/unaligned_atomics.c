/* Two threads contend for a counter that is not aligned, so each operation calls the library. */
typedef unsigned long __stdcall Work(void *argument);

int printf(const char *format, ...);
void *__stdcall CreateThread(void *security, __SIZE_TYPE__ stack, Work *work, void *argument,
                             unsigned long flags, unsigned long *id);
unsigned long __stdcall WaitForSingleObject(void *handle, unsigned long milliseconds);

static struct __attribute__((packed)) {
    char before;
    long long count;
} shared;

static unsigned long __stdcall add_many(void *argument)
{
    (void)argument;
    for (int i = 0; i < 200000; i++)
        __atomic_fetch_add(&shared.count, 1, __ATOMIC_SEQ_CST);
    return 0;
}

int main(void)
{
    __atomic_store_n(&shared.count, 5000000000, __ATOMIC_SEQ_CST);
    void *thread = CreateThread(0, 0, add_many, 0, 0, 0);
    add_many(0);
    WaitForSingleObject(thread, ~0UL);
    long long expected = 5000400000 & 0xFFFFFFFF;
    const int is_stored = __atomic_compare_exchange_n(&shared.count, &expected, 1, 0,
                                                      __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    printf("%d %lld %lld\n", is_stored, expected, __atomic_load_n(&shared.count, __ATOMIC_SEQ_CST));
    return 0;
}
