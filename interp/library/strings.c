/* Bytes, strings, and the integers read from them. */
#include "interp/library/functions.h"

static uint64_t run_memmove(const LibraryCall *call)
{
    const uint64_t size = argument_bits(call, 2);
    const uint8_t *source = ehc_readable(memory_of(call), argument_bits(call, 1), size);
    memmove(ehc_writable(memory_of(call), argument_bits(call, 0), size), source, (size_t)size);
    return argument_bits(call, 0);
}

static uint64_t run_memset(const LibraryCall *call)
{
    const uint64_t size = argument_bits(call, 2);
    memset(ehc_writable(memory_of(call), argument_bits(call, 0), size),
           (uint8_t)argument_bits(call, 1), (size_t)size);
    return argument_bits(call, 0);
}

/* Reads no further than the first difference, and gives -1, 0 or 1. */
static uint64_t compare(const LibraryCall *call, uint64_t limit, bool stops_at_zero)
{
    for (uint64_t i = 0; i < limit; i++) {
        const uint64_t left = ehc_load(memory_of(call), argument_bits(call, 0) + i, 1);
        const uint64_t right = ehc_load(memory_of(call), argument_bits(call, 1) + i, 1);
        if (left != right)
            return left < right ? UINT64_MAX : 1;
        if (left == 0 && stops_at_zero)
            break;
    }
    return 0;
}

static uint64_t run_memcmp(const LibraryCall *call)
{
    return compare(call, argument_bits(call, 2), false);
}

static uint64_t run_strcmp(const LibraryCall *call)
{
    return compare(call, UINT64_MAX, true);
}

static uint64_t run_strncmp(const LibraryCall *call)
{
    return compare(call, argument_bits(call, 2), true);
}

static uint64_t find_byte(const LibraryCall *call, uint64_t limit)
{
    const uint64_t start = argument_bits(call, 0);
    for (uint64_t i = 0; i < limit; i++)
        if (ehc_load(memory_of(call), start + i, 1) == (uint8_t)argument_bits(call, 1))
            return start + i;
    return 0;
}

static uint64_t run_memchr(const LibraryCall *call)
{
    return find_byte(call, argument_bits(call, 2));
}

static uint64_t run_strlen(const LibraryCall *call)
{
    return string_argument(call, 0).length;
}

static uint64_t run_strnlen(const LibraryCall *call)
{
    return ehc_load_string(memory_of(call), argument_bits(call, 0), argument_bits(call, 1)).length;
}

static uint64_t run_strchr(const LibraryCall *call)
{
    return find_byte(call, run_strlen(call) + 1);
}

static uint64_t run_strrchr(const LibraryCall *call)
{
    const uint64_t start = argument_bits(call, 0);
    for (uint64_t end = start + run_strlen(call) + 1; end > start; end--)
        if (ehc_load(memory_of(call), end - 1, 1) == (uint8_t)argument_bits(call, 1))
            return end - 1;
    return 0;
}

static uint64_t run_strstr(const LibraryCall *call)
{
    const Text text = string_argument(call, 0);
    const Text part = string_argument(call, 1);
    for (size_t i = 0; i + part.length <= text.length; i++)
        if (text_equals((Text){text.bytes + i, part.length}, part))
            return argument_bits(call, 0) + i;
    return 0;
}

static uint64_t run_strcpy(const LibraryCall *call)
{
    store_string(memory_of(call), argument_bits(call, 0), string_argument(call, 1));
    return argument_bits(call, 0);
}

static uint64_t run_strncpy(const LibraryCall *call)
{
    const uint64_t size = argument_bits(call, 2);
    const Text text = ehc_load_string(memory_of(call), argument_bits(call, 1), size);
    uint8_t *bytes = ehc_writable(memory_of(call), argument_bits(call, 0), size);
    memmove(bytes, text.bytes, text.length);
    memset(bytes + text.length, 0, (size_t)size - text.length);
    return argument_bits(call, 0);
}

static uint64_t append(const LibraryCall *call, uint64_t limit)
{
    const Text text = ehc_load_string(memory_of(call), argument_bits(call, 1), limit);
    store_string(memory_of(call), argument_bits(call, 0) + run_strlen(call), text);
    return argument_bits(call, 0);
}

static uint64_t run_strcat(const LibraryCall *call)
{
    return append(call, UINT64_MAX);
}

static uint64_t run_strncat(const LibraryCall *call)
{
    return append(call, argument_bits(call, 2));
}

static uint64_t run_strdup(const LibraryCall *call)
{
    const Text text = string_argument(call, 0);
    const uint64_t copy = ehc_heap_allocate(memory_of(call), (uint64_t)text.length + 1);
    if (copy != 0)
        store_string(memory_of(call), copy, text);
    return copy;
}

static uint64_t run_atoi(const LibraryCall *call)
{
    const char *next = string_argument(call, 0).bytes; /* its zero byte is there too */
    next += strspn(next, " \t\n\v\f\r");
    const bool is_negative = *next == '-';
    if (is_negative || *next == '+')
        next++;
    uint64_t value = 0;
    for (; is_digit(*next); next++)
        value = value * 10 + (uint64_t)(*next - '0');
    return is_negative ? 0 - value : value;
}

static uint64_t run_abs(const LibraryCall *call)
{
    const uint32_t width = bit_width(memory_of(call)->module, call->arguments[0].type);
    const int64_t value = sign_extend(argument_bits(call, 0), width);
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

const LibraryFunction ehc_string_functions[] = {
    FUNCTION("memcpy", "i:iii", run_memmove),
    FUNCTION("memmove", "i:iii", run_memmove),
    FUNCTION("memset", "i:iii", run_memset),
    FUNCTION("memcmp", "i:iii", run_memcmp),
    FUNCTION("memchr", "i:iii", run_memchr),
    FUNCTION("strlen", "i:i", run_strlen),
    FUNCTION("strnlen", "i:ii", run_strnlen),
    FUNCTION("strcmp", "i:ii", run_strcmp),
    FUNCTION("strncmp", "i:iii", run_strncmp),
    FUNCTION("strchr", "i:ii", run_strchr),
    FUNCTION("strrchr", "i:ii", run_strrchr),
    FUNCTION("strstr", "i:ii", run_strstr),
    FUNCTION("strcpy", "i:ii", run_strcpy),
    FUNCTION("strncpy", "i:iii", run_strncpy),
    FUNCTION("strcat", "i:ii", run_strcat),
    FUNCTION("strncat", "i:iii", run_strncat),
    FUNCTION("_strdup", "i:i", run_strdup),
    FUNCTION("atoi", "i:i", run_atoi),
    FUNCTION("atol", "i:i", run_atoi),
    FUNCTION("abs", "i:i", run_abs),
    FUNCTION("labs", "i:i", run_abs),
    FUNCTION("llabs", "i:i", run_abs),
    {0},
};
