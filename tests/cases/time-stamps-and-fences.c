// The time stamp counter only goes up, whichever way it is read.
// flags: -msse2
int printf(const char *, ...);

int main(void)
{
    const unsigned long long first = __builtin_readcyclecounter();
    __builtin_ia32_mfence();
    __builtin_ia32_sfence();
    __builtin_ia32_lfence();
    __builtin_ia32_pause();
    const unsigned long long second = __builtin_ia32_rdtsc();
    printf("rises %d, by little %d\n", second > first, second - first < 1ULL << 40);
    return 0;
}
