/* Walking a format: % flags width .precision size letter. Sizes are those of Windows, where `long`
 * has 32 bits. What would print rubbish there, such as a missing argument, is an error here. */
#include "interp/library/format.h"

#include "interp/library/functions.h"

enum { NO_PRECISION = -1, DEFAULT_PRECISION = 6, MAX_FIELD = 1 << 20 };

typedef struct {
    const LibraryCall *call;
    AddressSpace *memory;
    const char *start, *next; /* of the conversion, and the place in it */
    uint32_t argument;        /* the next one... */
    bool takes_va_list;
    uint64_t list; /* ...or its address */
    Buffer out;
} Formatter;

typedef struct {
    bool is_left, has_plus, has_space, is_alternative, has_zeros;
    int width, precision;
    uint32_t bits; /* of an integer */
    bool is_wide;  /* of characters */
    char letter;
} Conversion;

static _Noreturn void refuse(const Formatter *formatter, const char *complaint)
{
    FAIL_RUN(formatter->memory, "in the format of %s, '%.*s' %s", formatter->call->name,
             (int)(formatter->next - formatter->start), formatter->start, complaint);
}

static uint64_t take_from_list(Formatter *formatter, uint32_t size)
{
    const uint64_t address = formatter->list;
    formatter->list += align_up(size, pointer_size(formatter->memory->module));
    return ehc_load(formatter->memory, address, size);
}

static Argument take_argument(Formatter *formatter)
{
    if (formatter->argument == formatter->call->count)
        refuse(formatter, "has no argument");
    return formatter->call->arguments[formatter->argument++];
}

static uint64_t take_double(Formatter *formatter)
{
    if (formatter->takes_va_list)
        return take_from_list(formatter, 8);
    const Argument argument = take_argument(formatter);
    if (argument.type != TYPE_DOUBLE)
        refuse(formatter, "needs a double");
    return argument.bits;
}

/* On x64 each argument has 8 bytes to itself, so one that is too wide does no harm. */
static uint64_t take_integer(Formatter *formatter, uint32_t size)
{
    if (formatter->takes_va_list)
        return take_from_list(formatter, size);
    const Module *module = formatter->memory->module;
    const Argument argument = take_argument(formatter);
    const uint32_t given = stored_size(module, argument.type);
    if (is_float_type(argument.type) || given < size || given > MAX(size, pointer_size(module)))
        refuse(formatter, size == 8 ? "needs an integer or pointer of 64 bits"
                                    : "needs an integer or pointer of 32 bits");
    return argument.bits;
}

static bool accept(Formatter *formatter, const char *text)
{
    if (strncmp(formatter->next, text, strlen(text)) != 0)
        return false;
    formatter->next += strlen(text);
    return true;
}

static void read_flags(Formatter *formatter, Conversion *conversion)
{
    for (; *formatter->next && strchr("-+ #0", *formatter->next); formatter->next++) {
        conversion->is_left |= *formatter->next == '-';
        conversion->has_plus |= *formatter->next == '+';
        conversion->has_space |= *formatter->next == ' ';
        conversion->is_alternative |= *formatter->next == '#';
        conversion->has_zeros |= *formatter->next == '0';
    }
}

static int read_number(Formatter *formatter)
{
    int64_t number = 0;
    if (accept(formatter, "*"))
        number = sign_extend(take_integer(formatter, 4), 32);
    else
        while (is_digit(*formatter->next) && number <= MAX_FIELD)
            number = number * 10 + (*formatter->next++ - '0');
    if (number > MAX_FIELD || number < -MAX_FIELD)
        refuse(formatter, "asks for too wide a field");
    return (int)number;
}

/* msvcrt.dll takes hh for h. */
static void read_size(Formatter *formatter, Conversion *conversion)
{
    conversion->bits = 32;
    if (accept(formatter, "ll") || accept(formatter, "I64") || accept(formatter, "j"))
        conversion->bits = 64;
    else if (accept(formatter, "hh") || accept(formatter, "h"))
        conversion->bits = 16;
    else if (accept(formatter, "I32") || accept(formatter, "L"))
        return;
    else if (accept(formatter, "z") || accept(formatter, "t") || accept(formatter, "I"))
        conversion->bits = 8 * pointer_size(formatter->memory->module);
    else
        conversion->is_wide = accept(formatter, "l");
}

static Conversion read_conversion(Formatter *formatter)
{
    Conversion conversion = {0};
    read_flags(formatter, &conversion);
    conversion.width = read_number(formatter);
    if (conversion.width < 0) {
        conversion.is_left = true;
        conversion.width = -conversion.width;
    }
    conversion.precision = accept(formatter, ".") ? read_number(formatter) : NO_PRECISION;
    read_size(formatter, &conversion);
    if (!*formatter->next)
        refuse(formatter, "is unfinished");
    conversion.letter = *formatter->next++;
    return conversion;
}

static void put_padded(Buffer *out, const Conversion *conversion, const char *prefix, Text body)
{
    const size_t length = strlen(prefix) + body.length;
    const size_t padding = MAX((size_t)conversion->width, length) - length;
    if (!conversion->is_left && !conversion->has_zeros)
        ehc_put_repeated(out, ' ', padding);
    ehc_put_string(out, prefix);
    if (!conversion->is_left && conversion->has_zeros)
        ehc_put_repeated(out, '0', padding);
    ehc_put_bytes(out, body.bytes, body.length);
    if (conversion->is_left)
        ehc_put_repeated(out, ' ', padding);
}

static const char *sign_of(const Conversion *conversion, bool is_negative)
{
    if (is_negative)
        return "-";
    if (conversion->has_plus)
        return "+";
    return conversion->has_space ? " " : "";
}

static void put_integer(Formatter *formatter, const Conversion *conversion, uint32_t base)
{
    const bool is_upper = conversion->letter != 'x';
    const uint64_t bits = take_integer(formatter, MAX(conversion->bits / 8, 4));
    uint64_t value = zero_extend(bits, conversion->bits);
    const char *prefix = "";
    if (conversion->letter == 'd' || conversion->letter == 'i') {
        const int64_t number = sign_extend(bits, conversion->bits);
        prefix = sign_of(conversion, number < 0);
        value = number < 0 ? 0 - (uint64_t)number : value;
    } else if (base == 16 && conversion->is_alternative && value != 0) {
        prefix = is_upper ? "0X" : "0x";
    }

    char digits[24];
    int count = 0;
    for (; value > 0; value /= base)
        digits[count++] = (is_upper ? "0123456789ABCDEF" : "0123456789abcdef")[value % base];
    int least = conversion->precision < 0 ? 1 : conversion->precision;
    if (base == 8 && conversion->is_alternative)
        least = MAX(least, count + 1);
    Buffer body = {.arena = formatter->out.arena};
    ehc_put_repeated(&body, '0', (size_t)MAX(least - count, 0));
    while (count > 0)
        put_byte(&body, (uint8_t)digits[--count]);
    put_padded(&formatter->out, conversion, prefix, buffer_text(&body));
}

static void put_real(Formatter *formatter, const Conversion *conversion)
{
    const uint64_t bits = take_double(formatter);
    Buffer body = {.arena = formatter->out.arena};
    ehc_put_real(&body, bits, conversion->letter,
                 conversion->precision < 0 ? DEFAULT_PRECISION : conversion->precision,
                 conversion->is_alternative);
    put_padded(&formatter->out, conversion, sign_of(conversion, bits >> 63), buffer_text(&body));
}

static void put_characters(Formatter *formatter, const Conversion *conversion)
{
    if (conversion->is_wide)
        refuse(formatter, "is not supported: it takes wide characters");
    if (conversion->letter == 'c') {
        const uint8_t byte = (uint8_t)take_integer(formatter, 4);
        put_padded(&formatter->out, conversion, "", (Text){(const char *)&byte, 1});
        return;
    }
    const uint64_t address = take_integer(formatter, pointer_size(formatter->memory->module));
    const uint64_t limit = conversion->precision < 0 ? UINT64_MAX : (uint64_t)conversion->precision;
    const Text text =
        address ? ehc_load_string(formatter->memory, address, limit) : text_of("(null)");
    put_padded(&formatter->out, conversion, "",
               (Text){text.bytes, (size_t)MIN(text.length, limit)});
}

static void convert(Formatter *formatter)
{
    Conversion conversion = read_conversion(formatter);
    if (conversion.letter == 'p') {
        conversion.bits = 8 * pointer_size(formatter->memory->module);
        conversion.precision = (int)conversion.bits / 4;
    }
    if (strchr("diu", conversion.letter))
        put_integer(formatter, &conversion, 10);
    else if (strchr("xXp", conversion.letter))
        put_integer(formatter, &conversion, 16);
    else if (conversion.letter == 'o')
        put_integer(formatter, &conversion, 8);
    else if (strchr("eEfgG", conversion.letter))
        put_real(formatter, &conversion);
    else if (strchr("cs", conversion.letter))
        put_characters(formatter, &conversion);
    else if (conversion.letter == '%')
        put_byte(&formatter->out, '%');
    else
        refuse(formatter, "is not a supported conversion");
}

Text ehc_format(const LibraryCall *call, uint32_t index, bool takes_va_list)
{
    Formatter formatter = {.call = call,
                           .memory = memory_of(call),
                           .next = string_argument(call, index).bytes, /* with its zero byte */
                           .argument = index + 1,
                           .takes_va_list = takes_va_list,
                           .list = takes_va_list ? argument_bits(call, index + 1) : 0,
                           .out.arena = &memory_of(call)->module->context->scratch};
    while (*formatter.next) {
        formatter.start = formatter.next++;
        if (*formatter.start == '%')
            convert(&formatter);
        else
            put_byte(&formatter.out, (uint8_t)*formatter.start);
    }
    const char *text = ehc_buffer_string(&formatter.out);
    return (Text){text, formatter.out.count};
}
