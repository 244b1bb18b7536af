/* Reading integer and floating-point literals. */
#include "ir/printer.h"
#include "ir/text/parse.h"
#include "support/floats.h"

/* 128 bits, and whether more were needed. */
typedef struct {
    uint64_t low, high;
    bool overflowed;
} Magnitude;

static void append_digit(Magnitude *number, uint32_t base, uint32_t digit)
{
    const uint64_t bottom = (number->low & UINT32_MAX) * base + digit;
    const uint64_t middle = (number->low >> 32) * base + (bottom >> 32);
    const uint64_t carry = middle >> 32;
    number->overflowed |= number->high > (UINT64_MAX - carry) / base;
    number->low = middle << 32 | (bottom & UINT32_MAX);
    number->high = number->high * base + carry;
}

static Magnitude read_digits(const Lexer *lexer, size_t prefix_length, uint32_t base)
{
    const Text text = lexer->token.text;
    Magnitude number = {0};
    size_t index = prefix_length;
    do {
        if (digit_value(text.bytes[index]) >= base)
            ehc_expected(lexer, "a number");
        append_digit(&number, base, digit_value(text.bytes[index]));
    } while (++index < text.length);
    return number;
}

static bool fits_in(Magnitude number, uint32_t width)
{
    const uint64_t high = width > 64 ? zero_extend(number.high, width - 64) : 0;
    return !number.overflowed && high == number.high &&
           zero_extend(number.low, width) == number.low;
}

ValueId ehc_parse_integer(Parser *parser, TypeId type)
{
    Lexer *lexer = &parser->lexer;
    const Token *token = &lexer->token;
    const bool is_negative = token->text.bytes[0] == '-';
    Magnitude number = {.low = token->number};
    if (token->text.bytes[0] == 'u')
        number = read_digits(lexer, strlen("u0x"), 16);
    else if (!token->is_number)
        number = read_digits(lexer, is_negative, 10);
    if (!fits_in(number, (uint32_t)type))
        FAIL_HERE(lexer, "this number does not fit in %s", ehc_describe_type(parser->module, type));
    if (is_negative)
        number = (Magnitude){.low = 0 - number.low, .high = ~number.high + (number.low == 0)};
    ehc_next_token(lexer);
    return ehc_wide_integer(&parser->draft, type, number.low, number.high);
}

ValueId ehc_parse_float(Parser *parser, TypeId type)
{
    Lexer *lexer = &parser->lexer;
    uint64_t bits; /* a literal is always written as a double */
    if (text_starts_with(lexer->token.text, "0x")) {
        const Magnitude number = read_digits(lexer, strlen("0x"), 16);
        if (!fits_in(number, 64))
            FAIL_HERE(lexer, "a hexadecimal double has at most 16 digits");
        bits = number.low;
    } else {
        double value;
        if (!ehc_read_double(parser->arena, lexer->token.text, &value))
            ehc_expected(lexer, "a number");
        bits = bits_of_double(value);
    }
    if (type == TYPE_FLOAT && ehc_widen_float_bits(ehc_narrow_double_bits(bits)) != bits)
        FAIL_HERE(lexer, "a float cannot hold this number exactly");
    ehc_next_token(lexer);
    return ehc_float_bits(&parser->draft, type,
                          type == TYPE_FLOAT ? ehc_narrow_double_bits(bits) : bits);
}
