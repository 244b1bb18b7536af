/* Reading `target datalayout`. Front ends differ on how i64, i128 and double are aligned, and ehc
 * obeys them there. In all else that places data, the layout must agree with ehc's own. */
#include <stdlib.h>

#include "ir/text/parse.h"

/* The number of bits that follows the next colon, or 0. */
static unsigned long take_number(Text *item)
{
    const Text field = take_field(item, ':');
    return field.length > 0 && is_digit(field.bytes[0]) ? strtoul(field.bytes, NULL, 10) : 0;
}

typedef struct {
    Alignments alignments;
    unsigned long pointer_bits;
} Layout;

static uint8_t *adjustable_alignment(Layout *layout, char letter, unsigned long width)
{
    if (width == 64)
        return letter == 'i' ? &layout->alignments.of_i64 : &layout->alignments.of_double;
    return letter == 'i' && width == 128 ? &layout->alignments.of_i128 : NULL;
}

/* One item, such as "i128:128". Says whether ehc can obey it. */
static bool read_item(Layout *layout, Text item)
{
    const char letter = item.bytes[0];
    item = (Text){item.bytes + 1, item.length - 1};
    const unsigned long width = take_number(&item);
    const unsigned long bits = take_number(&item);
    uint8_t *adjustable =
        letter == 'i' || letter == 'f' ? adjustable_alignment(layout, letter, width) : NULL;
    if (adjustable) {
        *adjustable = (uint8_t)(bits / 8);
        return is_power_of_two(bits) && bits >= 32 && bits <= width;
    }
    switch (letter) {
    case 'p': /* here the first number is the address space */
        if (width == 0)
            layout->pointer_bits = bits;
        return width != 0 || take_number(&item) == bits;
    case 'i':
    case 'v':
        return bits == MAX(width, 8) && (letter == 'v' || width <= 32);
    case 'f':
        return width != 32 || bits == 32;
    case 'a':
        return bits <= 8;
    case 'A':
    case 'G':
    case 'P':
        return width == 0;
    default: /* byte order, mangling, native widths, the stack, and functions' addresses */
        return letter != '\0' && strchr("emnsSF", letter) != NULL;
    }
}

void ehc_obey_layout(Module *module, const Lexer *lexer)
{
    Layout layout = {.alignments = {.of_i64 = 4, .of_double = 8}, .pointer_bits = 64};
    for (Text rest = lexer->token.text; rest.length > 0;) {
        const Text item = take_field(&rest, '-');
        if (item.length > 0 && !read_item(&layout, item))
            FAIL_HERE(lexer, "ehc cannot lay data out as \"%.*s\" asks; compile for %s",
                      TEXT_ARGUMENTS(item), ehc_triple_of(module->target));
    }
    if (layout.pointer_bits != word_bits(module))
        FAIL_HERE(lexer, "this layout has pointers of %lu bits, unlike %s; name the right triple",
                  layout.pointer_bits, ehc_triple_of(module->target));
    if (layout.alignments.of_i128 == 0)
        layout.alignments.of_i128 = layout.alignments.of_i64;
    if (memcmp(&layout.alignments, &module->alignments, sizeof(Alignments)) == 0)
        return;
    if (module->globals.count > 1 || type_limit(module) > TYPE_FIRST_AGGREGATE)
        FAIL_HERE(lexer, "the data layout must come before all definitions");
    ehc_lay_out_scalars(module, layout.alignments);
}
