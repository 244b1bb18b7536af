/* The two styles of a tree:
 *
 *   unwind_map:                  "unwind_map": [
 *     - state=0 parent=-1          {"state": 0, "parent": -1, "action": null}
 *                                ] */
#include "driver/tree_writer.h"

#include <assert.h>

static void start_line(const TreeWriter *writer, uint32_t indent)
{
    if (writer->out->count > 0)
        put_byte(writer->out, '\n');
    ehc_put_repeated(writer->out, ' ', 2 * (size_t)indent);
}

static void start_json_member(TreeWriter *writer, const char *key)
{
    if (writer->depth == 0)
        return;
    Group *group = &writer->groups[writer->depth - 1];
    if (group->has_content)
        ehc_put_string(writer->out, group->kind == GROUP_ROW ? ", " : ",");
    if (group->kind != GROUP_ROW)
        start_line(writer, writer->depth);
    if (key)
        ehc_put_format(writer->out, "\"%s\": ", key);
    group->has_content = true;
}

/* The first member of a list's element shares the line of its dash. */
static void start_text_member(TreeWriter *writer, uint32_t level, const char *key)
{
    Group *group = &writer->groups[level];
    if (group->kind == GROUP_ROW || (level > 0 && !group->key && !group->has_content))
        put_byte(writer->out, ' ');
    else
        start_line(writer, level);
    if (key)
        ehc_put_format(writer->out, group->kind == GROUP_ROW ? "%s=" : "%s:", key);
    else
        put_byte(writer->out, '-');
    group->has_content = true;
}

/* In text, a group's heading waits for its first value. */
static void start_value(TreeWriter *writer, const char *key)
{
    if (writer->style == TREE_AS_JSON) {
        start_json_member(writer, key);
        return;
    }
    for (uint32_t level = 1; level < writer->depth; level++)
        if (!writer->groups[level].has_content)
            start_text_member(writer, level - 1, writer->groups[level].key);
    start_text_member(writer, writer->depth - 1, key);
    if (writer->groups[writer->depth - 1].kind != GROUP_ROW)
        put_byte(writer->out, ' ');
}

void ehc_open_group(TreeWriter *writer, GroupKind kind, const char *key)
{
    assert(writer->depth < DEEPEST_GROUP);
    if (writer->style == TREE_AS_JSON) {
        start_json_member(writer, key);
        put_byte(writer->out, kind == GROUP_LIST ? '[' : '{');
    }
    writer->groups[writer->depth++] = (Group){.kind = kind, .key = key};
}

void ehc_close_group(TreeWriter *writer)
{
    const Group *group = &writer->groups[--writer->depth];
    if (writer->style == TREE_AS_JSON) {
        if (group->has_content && group->kind != GROUP_ROW)
            start_line(writer, writer->depth);
        put_byte(writer->out, group->kind == GROUP_LIST ? ']' : '}');
    }
    if (writer->depth == 0)
        put_byte(writer->out, '\n');
}

/* A name may hold any bytes, so all that are not printable ASCII are escaped, each by itself. */
void ehc_write_text(TreeWriter *writer, const char *key, Text text)
{
    const bool is_json = writer->style == TREE_AS_JSON;
    if (text.length == 0 && !is_json)
        return;
    start_value(writer, key);
    if (text.length == 0) {
        ehc_put_string(writer->out, "null");
        return;
    }
    const char *quote = is_json || memchr(text.bytes, ' ', text.length) ? "\"" : "";
    ehc_put_string(writer->out, quote);
    for (size_t i = 0; i < text.length; i++) {
        const unsigned byte = (uint8_t)text.bytes[i];
        if (byte == '"' || byte == '\\')
            put_byte(writer->out, '\\');
        if (byte < ' ' || byte > '~')
            ehc_put_format(writer->out, is_json ? "\\u%04X" : "\\x%02X", byte);
        else
            put_byte(writer->out, byte);
    }
    ehc_put_string(writer->out, quote);
}

void ehc_write_number(TreeWriter *writer, const char *key, int64_t number)
{
    start_value(writer, key);
    ehc_put_format(writer->out, "%lld", (long long)number);
}

void ehc_write_hex(TreeWriter *writer, const char *key, uint32_t number)
{
    start_value(writer, key);
    ehc_put_format(writer->out, writer->style == TREE_AS_JSON ? "%u" : "0x%X", (unsigned)number);
}

void ehc_write_flag(TreeWriter *writer, const char *key, bool is_set)
{
    if (!is_set && writer->style == TREE_AS_TEXT)
        return;
    start_value(writer, key);
    ehc_put_string(writer->out, is_set ? "true" : "false");
}
