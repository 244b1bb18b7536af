/* What an instruction does, as far as its text tells. */
#include <stdlib.h>

#include "tests/codegen/streams/stream.h"

bool is(const Line *line, const char *mnemonic)
{
    return strcmp(line->mnemonic, mnemonic) == 0;
}

static bool is_among(const Line *line, const char *const *mnemonics, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (is(line, mnemonics[i]))
            return true;
    return false;
}

static int register_in(Text word)
{
    static const char *const names[][4] = {
        {"rax", "eax", "ax", "al"},  {"rcx", "ecx", "cx", "cl"},  {"rdx", "edx", "dx", "dl"},
        {"rbx", "ebx", "bx", "bl"},  {"rsp", "esp", "sp", "spl"}, {"rbp", "ebp", "bp", "bpl"},
        {"rsi", "esi", "si", "sil"}, {"rdi", "edi", "di", "dil"}};
    if (word.length < 2 || word.length > 5)
        return NOT_A_REGISTER;
    if (word.bytes[0] == 'r' && word.bytes[1] >= '1' && word.bytes[1] <= '9')
        return (int)strtol(word.bytes + 1, NULL, 10);
    if (text_starts_with(word, "xmm"))
        return FIRST_VECTOR + (int)strtol(word.bytes + 3, NULL, 10);
    for (size_t reg = 0; reg < COUNT_OF(names); reg++)
        for (size_t width = 0; width < COUNT_OF(names[reg]); width++)
            if (text_is(word, names[reg][width]))
                return (int)reg;
    return NOT_A_REGISTER;
}

int register_named(const char *operand)
{
    return register_in(text_of(operand));
}

static Text word_at(const char *text)
{
    return (Text){text, strcspn(text, " []*:")};
}

bool mentions(const char *operand, int reg)
{
    for (; *operand; operand += MAX(word_at(operand).length, 1))
        if (register_in(word_at(operand)) == reg)
            return true;
    return false;
}

bool read_constant(const char *operand, int64_t *value)
{
    char *rest;
    *value = strtoll(operand, &rest, 10);
    return rest != operand && !*rest;
}

bool read_displacement(const char *operand, int base, int64_t *value)
{
    const char *bracket = strchr(operand, '[');
    if (!bracket || register_in(word_at(bracket + 1)) != base)
        return false;
    const char *after = bracket + 1 + word_at(bracket + 1).length;
    *value = 0;
    if (*after != ' ')
        return true;
    char *rest;
    *value = strtoll(after + 2, &rest, 10) * (after[1] == '-' ? -1 : 1);
    return *rest == ']';
}

bool writes_first(const Line *line)
{
    static const char *const readers[] = {"cmp", "test", "push", "call",    "mul",
                                          "div", "idiv", "bt",   "ucomiss", "ucomisd"};
    return line->mnemonic[0] != 'j' && !is_among(line, readers, COUNT_OF(readers)) &&
           !(is(line, "imul") && !*line->second);
}

/* Of the registers that an instruction writes without naming them, this knows only RSP. */
bool writes(const Line *line, int reg)
{
    return (reg == SP && (is(line, "push") || is(line, "pop"))) ||
           (register_named(line->first) == reg && writes_first(line));
}

bool only_writes_first(const Line *line)
{
    static const char *const families[] = {"mov", "lea", "pop", "set", "cvt", "bsf", "bsr"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (text_starts_with(text_of(line->mnemonic), families[i]))
            return true;
    return is(line, "imul") && *line->third;
}

bool adjusts_stack(const Line *line, const char *mnemonic, int64_t *amount)
{
    return is(line, mnemonic) && writes(line, SP) && read_constant(line->second, amount);
}

bool is_probe(const Line *line)
{
    return is(line, "call") && strcmp(line->symbol, "__chkstk") == 0;
}

bool local_target(const Line *line, Reference *target)
{
    if (line->mnemonic[0] != 'j' || *line->symbol || strncmp(line->first, "0x", 2) != 0)
        return false;
    *target = (Reference){line->at.symbol, (int32_t)strtol(line->first, NULL, 16)};
    return true;
}

bool leaves(const Piece *piece, const Line *line)
{
    enum { REX_W = 0x48, REX_W_MASK = 0xF8 };
    Reference target;
    if (local_target(line, &target))
        return target.offset <= piece->begin->at.offset || target.offset > piece->end[-1].at.offset;
    if (line->mnemonic[0] != 'j')
        return is(line, "ret");
    return strncmp(line->first, "0x", 2) == 0 || (line->opening[0] & REX_W_MASK) == REX_W ||
           (line->opening[0] == 0xFF && line->opening[1] == 0x25);
}
