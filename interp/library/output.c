/* Printing to the two standard streams, and to strings. Nothing is buffered. */
#include "interp/library/format.h"
#include "interp/library/functions.h"

/* The C runtime keeps stdin, stdout and stderr in an array. Here it lies where nothing can be read.
 */
enum { FIRST_FILE = 0x1000, FILE_SIZE_X86 = 32, FILE_SIZE_X64 = 48, STDOUT = 1, STDERR = 2 };

static uint64_t file_address(const LibraryCall *call, uint64_t index)
{
    return FIRST_FILE +
           index * (memory_of(call)->module->target == TARGET_X64 ? FILE_SIZE_X64 : FILE_SIZE_X86);
}

static uint64_t run_first_file(const LibraryCall *call)
{
    return file_address(call, 0);
}

static uint64_t run_numbered_file(const LibraryCall *call)
{
    return file_address(call, argument_bits(call, 0));
}

static Stream stream_argument(const LibraryCall *call, uint32_t index)
{
    if (argument_bits(call, index) == file_address(call, STDOUT))
        return STREAM_OUTPUT;
    if (argument_bits(call, index) != file_address(call, STDERR))
        FAIL_RUN(memory_of(call), "%s was given a file that is neither stdout nor stderr",
                 call->name);
    return STREAM_ERROR;
}

static uint64_t print(const LibraryCall *call, Stream stream, Text text)
{
    const RunOptions *options = call->library->options;
    if (options->write && text.length > 0)
        options->write(options->user, stream, text);
    return text.length;
}

static uint64_t print_character(const LibraryCall *call, Stream stream)
{
    const uint8_t byte = (uint8_t)argument_bits(call, 0);
    print(call, stream, (Text){(const char *)&byte, 1});
    return byte;
}

static uint64_t run_putchar(const LibraryCall *call)
{
    return print_character(call, STREAM_OUTPUT);
}

static uint64_t run_fputc(const LibraryCall *call)
{
    return print_character(call, stream_argument(call, 1));
}

static uint64_t run_puts(const LibraryCall *call)
{
    print(call, STREAM_OUTPUT, string_argument(call, 0));
    print(call, STREAM_OUTPUT, text_of("\n"));
    return 0;
}

static uint64_t run_fputs(const LibraryCall *call)
{
    print(call, stream_argument(call, 1), string_argument(call, 0));
    return 0;
}

static uint64_t run_fwrite(const LibraryCall *call)
{
    const uint64_t count = argument_bits(call, 2);
    const uint64_t size = MIN(argument_bits(call, 1), UINT32_MAX) * MIN(count, UINT32_MAX);
    const uint8_t *bytes = ehc_readable(memory_of(call), argument_bits(call, 0), size);
    return print(call, stream_argument(call, 3), (Text){(const char *)bytes, (size_t)size}) ? count
                                                                                            : 0;
}

static uint64_t run_fflush(const LibraryCall *call)
{
    if (argument_bits(call, 0) != 0)
        stream_argument(call, 0);
    return 0;
}

/* The functions that take a va_list have a v at the start of their name. */
static Text formatted(const LibraryCall *call, uint32_t index)
{
    return ehc_format(call, index, call->name[strspn(call->name, "_")] == 'v');
}

static uint64_t run_printf(const LibraryCall *call)
{
    return print(call, STREAM_OUTPUT, formatted(call, 0));
}

static uint64_t run_fprintf(const LibraryCall *call)
{
    const Stream stream = stream_argument(call, 0);
    return print(call, stream, formatted(call, 1));
}

static uint64_t run_sprintf(const LibraryCall *call)
{
    const Text text = formatted(call, 1);
    store_string(memory_of(call), argument_bits(call, 0), text);
    return text.length;
}

static uint64_t run_snprintf(const LibraryCall *call)
{
    const Text text = formatted(call, 2);
    const uint64_t size = argument_bits(call, 1);
    if (size > 0)
        store_string(memory_of(call), argument_bits(call, 0),
                     (Text){text.bytes, (size_t)MIN(text.length, size - 1)});
    return text.length;
}

/* Microsoft's own leaves out the zero byte if it does not fit, and gives -1 if the text does not.
 */
static uint64_t run_old_snprintf(const LibraryCall *call)
{
    const Text text = formatted(call, 2);
    const uint64_t size = argument_bits(call, 1);
    const size_t stored = (size_t)MIN(text.length + 1, size);
    memcpy(ehc_writable(memory_of(call), argument_bits(call, 0), stored), text.bytes, stored);
    return text.length <= size || argument_bits(call, 0) == 0 ? text.length : UINT64_MAX;
}

const LibraryFunction ehc_output_functions[] = {
    FUNCTION("printf", "i:i", run_printf),
    FUNCTION("vprintf", "i:ii", run_printf),
    FUNCTION("fprintf", "i:ii", run_fprintf),
    FUNCTION("vfprintf", "i:iii", run_fprintf),
    FUNCTION("sprintf", "i:ii", run_sprintf),
    FUNCTION("vsprintf", "i:iii", run_sprintf),
    FUNCTION("snprintf", "i:iii", run_snprintf),
    FUNCTION("vsnprintf", "i:iiii", run_snprintf),
    FUNCTION("_snprintf", "i:iii", run_old_snprintf),
    FUNCTION("_vsnprintf", "i:iiii", run_old_snprintf),
    FUNCTION("puts", "i:i", run_puts),
    FUNCTION("fputs", "i:ii", run_fputs),
    FUNCTION("putchar", "i:i", run_putchar),
    FUNCTION("fputc", "i:ii", run_fputc),
    FUNCTION("putc", "i:ii", run_fputc),
    FUNCTION("fwrite", "i:iiii", run_fwrite),
    FUNCTION("fflush", "i:i", run_fflush),
    FUNCTION("__iob_func", "i:", run_first_file),
    FUNCTION("__acrt_iob_func", "i:i", run_numbered_file),
    {0},
};
