/* Reads a dictionary. */
#include <stdio.h>
#include <stdlib.h>

#include "support/context.h"
#include "tests/fuzz/mutator.h"

static Text unquote(Arena *arena, const char *quoted)
{
    Buffer text = {.arena = arena};
    for (const char *at = quoted + 1; *at != '"' && *at != '\0'; at++) {
        if (at[0] == '\\' && at[1] == 'x') {
            put_byte(&text, (uint32_t)strtoul((char[]){at[2], at[3], '\0'}, NULL, 16));
            at += 3;
        } else {
            at += *at == '\\';
            put_byte(&text, (uint8_t)*at);
        }
    }
    return text_of(ehc_buffer_string(&text));
}

Dictionary read_dictionary(Arena *arena, const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        ehc_fail(arena->context, NO_LOCATION, "cannot open %s", path);
    Dictionary dictionary = {0};
    char line[1024];
    for (uint32_t group = 0; fgets(line, sizeof line, file); group += line[0] == '\n') {
        if (line[0] != '"')
            continue;
        const Text text = unquote(arena, line);
        if (text.bytes[text.length - 1] == '\n')
            PUSH(arena, &dictionary.lines, text);
        else
            PUSH(arena, &dictionary.words, (DictionaryEntry){text, group});
    }
    (void)fclose(file);
    return dictionary;
}
