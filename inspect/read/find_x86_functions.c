/* x86 has no index of functions. One with exception handling is known by the address of a handler
 * in its code, which it puts in its registration node:
 *
 *   C++   a thunk that ends `mov eax, FuncInfo; jmp __CxxFrameHandler3`
 *   SEH   _except_handler3 or 4, with the address of a scope table close by */
#include "inspect/read/decoders.h"
#include "inspect/read/machine_code.h"

enum { LONGEST_THUNK = 64, NEAR_FIELDS = 4 };

static bool address_in_field(const Binary *binary, Reference field, Reference *address)
{
    return ehc_peek_address(binary, field, RELOCATE_ABSOLUTE_32, address) &&
           address->symbol != NO_SYMBOL;
}

/* Symbols of images keep the underscore that x86 adds, and their imports do not. */
static Text with_one_underscore(Text name)
{
    while (text_starts_with(name, "__"))
        name = (Text){name.bytes + 1, name.length - 1};
    return name;
}

/* Other compilers check a cookie or pass arguments on first, but never return before the jump. */
static bool read_thunk(Decoded *decoded, DecodedFunction *function)
{
    const Binary *binary = decoded->binary;
    const Text name = with_one_underscore(ehc_routine_name(binary, function->handler));
    const bool is_named_thunk = text_starts_with(name, "_ehhandler$");
    const bool may_be_long = is_named_thunk || (binary->is_image && name.length == 0);
    for (int32_t offset = 0; offset < (may_be_long ? LONGEST_THUNK : 1); offset++) {
        const Reference at = moved(function->handler, offset);
        const uint8_t *code = ehc_bytes_at(binary, at, 10);
        Reference info;
        Reference target;
        if (!code ||
            (!is_named_thunk && (code[0] == OPCODE_RETURN || code[0] == OPCODE_BREAKPOINT)))
            break;
        if (code[0] == OPCODE_LOAD_IMMEDIATE + REGISTER_AX && code[5] == OPCODE_JUMP &&
            address_in_field(binary, moved(at, 1), &info) && ehc_is_func_info(binary, info)) {
            if (ehc_peek_address(binary, moved(at, 6), RELOCATE_PC_RELATIVE, &target))
                function->personality = ehc_routine_name(binary, target);
            function->kind = FORMAT_FH3;
            ehc_decode_fh3(decoded, function, info);
            return true;
        }
    }
    return false;
}

static Reference first_scope(const DecodedFunction *function, Reference table)
{
    return moved(table, function->kind == FORMAT_HANDLER4 ? COOKIE_HEADER_SIZE : 0);
}

/* The table is the nearest address in the code that leads to something like one. */
static bool find_scope_table(const Binary *binary, const DecodedFunction *function,
                             SymbolId section, uint32_t index, Reference *table)
{
    const BinarySection *code = &binary->sections.items[section];
    const uint32_t own = code->relocations.items[index].offset;
    uint32_t nearest = UINT32_MAX;
    for (uint32_t near = index - MIN(index, NEAR_FIELDS);
         near <= index + NEAR_FIELDS && near < code->relocations.count; near++) {
        const uint32_t offset = code->relocations.items[near].offset;
        const uint32_t distance = MAX(offset, own) - MIN(offset, own);
        Reference address;
        if (near != index && distance < nearest &&
            address_in_field(binary, moved((Reference){section, 0}, offset), &address) &&
            ehc_looks_like_x86_scope(binary, first_scope(function, address))) {
            nearest = distance;
            *table = address;
        }
    }
    return nearest != UINT32_MAX;
}

static HandlerFormat seh_kind(Text name)
{
    name = with_one_underscore(name);
    if (text_is(name, "_except_handler3"))
        return FORMAT_HANDLER3;
    return text_is(name, "_except_handler4") ? FORMAT_HANDLER4 : FORMAT_NONE;
}

static void consider_field(Decoded *decoded, SymbolId section, uint32_t index, Map *starts)
{
    Binary *binary = decoded->binary;
    const Reference field = moved((Reference){section, 0},
                                  binary->sections.items[section].relocations.items[index].offset);
    DecodedFunction function = {.range.begin = field};
    const uint8_t *before = ehc_bytes_at(binary, moved(field, -2), 2);
    const bool is_import_thunk = before && jumps_through_slot(before);
    if (is_import_thunk || !address_in_field(binary, field, &function.handler))
        return;
    const BinarySymbol *owner = ehc_symbol_before(binary, field);
    if (owner && !binary->is_image)
        function.range.begin.offset = (int32_t)sign_extend(owner->value, 32);
    function.personality = ehc_routine_name(binary, function.handler);
    function.kind = seh_kind(function.personality);
    Reference table = {0};
    if (function.kind != FORMAT_NONE &&
        find_scope_table(binary, &function, section, index, &table)) {
        DecodedScopeTable *scopes = NEW(binary->arena, DecodedScopeTable);
        scopes->address = table;
        function.scopes = scopes;
        add_key(starts, address_key(table));
    } else if (!is_in_code(binary, function.handler) || !read_thunk(decoded, &function)) {
        return;
    }
    PUSH(binary->arena, &decoded->functions, function);
}

void ehc_find_x86_functions(Decoded *decoded)
{
    Binary *binary = decoded->binary;
    Map starts = {.arena = binary->arena};
    for (uint32_t number = 1; number < binary->sections.count; number++) {
        const BinarySection *section = &binary->sections.items[number];
        if (!(section->flags & SECTION_IS_EXECUTABLE))
            continue;
        for (uint32_t i = 0; i < section->relocations.count; i++)
            consider_field(decoded, (SymbolId)number, i, &starts);
    }
    FOR_EACH (DecodedFunction, function, &decoded->functions)
        if (function->scopes)
            ehc_decode_x86_scopes(decoded, function, &starts);
}
