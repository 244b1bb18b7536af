/* What an atomic operation calls if its object is not aligned, so that no instruction can do it.
 * One lock serves all objects. The functions are weak, since a program may bring its own. */
typedef __SIZE_TYPE__ Size;

/* The compiler keeps these names for itself, so C can give them only as symbols. */
#define SPELLED(text) #text
#define PREFIXED(prefix, name) SPELLED(prefix) name
#define KNOWN_AS(name) __asm__(PREFIXED(__USER_LABEL_PREFIX__, name)) __attribute__((weak))

void load(Size size, const char *object, char *value, int order) KNOWN_AS("__atomic_load");
void store(Size size, char *object, const char *value, int order) KNOWN_AS("__atomic_store");
_Bool compare_exchange(Size size, char *object, char *expected, const char *desired, int order,
                       int failure_order) KNOWN_AS("__atomic_compare_exchange");

static _Bool is_locked;

static void lock(void)
{
    while (__atomic_test_and_set(&is_locked, __ATOMIC_SEQ_CST))
        __builtin_ia32_pause();
}

static void copy_and_unlock(char *to, const char *from, Size size)
{
    for (Size i = 0; i < size; i++)
        to[i] = from[i];
    __atomic_clear(&is_locked, __ATOMIC_SEQ_CST);
}

void load(Size size, const char *object, char *value, int order)
{
    (void)order;
    lock();
    copy_and_unlock(value, object, size);
}

void store(Size size, char *object, const char *value, int order)
{
    (void)order;
    lock();
    copy_and_unlock(object, value, size);
}

_Bool compare_exchange(Size size, char *object, char *expected, const char *desired, int order,
                       int failure_order)
{
    (void)order;
    (void)failure_order;
    lock();
    Size equal = 0;
    while (equal < size && object[equal] == expected[equal])
        equal++;
    if (equal == size)
        copy_and_unlock(object, desired, size);
    else
        copy_and_unlock(expected, object, size);
    return equal == size;
}
