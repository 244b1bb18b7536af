/* Finding a line of the source by a location in it, or by its number. */
#include "driver/explain/source_lines.h"

#include "support/bisect.h"

SourceLines ehc_index_lines(const Listing *listing)
{
    SourceLines lines = {.text = listing->module->source.text};
    const Source *source = listing->module->context->source;
    if (source)
        lines.text = source->text;
    for (uint32_t i = 0; i < lines.text.length; i++)
        if (i == 0 || ends_line(lines.text.bytes + i - 1))
            PUSH(listing->arena, &lines.starts, i);
    return lines;
}

uint32_t ehc_line_number(const SourceLines *lines, Location location)
{
    Bisection search = start_bisection(lines->starts.count);
    while (is_bisecting(search))
        bisect(&search, lines->starts.items[search.at] < (uint32_t)location);
    return search.at;
}

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

Text ehc_line_text(const SourceLines *lines, uint32_t number)
{
    size_t start = lines->starts.items[number - 1];
    size_t end = number < lines->starts.count ? lines->starts.items[number] : lines->text.length;
    while (start < end && is_space(lines->text.bytes[start]))
        start++;
    while (start < end && is_space(lines->text.bytes[end - 1]))
        end--;
    return (Text){lines->text.bytes + start, end - start};
}
