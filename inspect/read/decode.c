/* Finding the functions of an x64 binary from .pdata, and telling which tables each has. */
#include "inspect/read/decoders.h"

#include "inspect/read/machine_code.h"

enum { RUNTIME_FUNCTION_SIZE = 12, LONGEST_THUNK_CHAIN = 3 };

static Text without_prefix(Text name, const char *prefix)
{
    const size_t length = text_starts_with(name, prefix) ? strlen(prefix) : 0;
    return (Text){name.bytes + length, name.length - length};
}

/* In an image, a routine from a DLL is a jump through its import slot, perhaps behind another. */
Text ehc_routine_name(const Binary *binary, Reference code)
{
    for (int i = 0; i < LONGEST_THUNK_CHAIN && code.symbol != NO_SYMBOL; i++) {
        const BinarySymbol *symbol = ehc_symbol_before(binary, code);
        if (symbol && (symbol->section <= 0 || symbol->value == (uint32_t)code.offset)) {
            const Text name = without_prefix(symbol->name, "__imp_");
            return binary->target == TARGET_X86 && !binary->is_image ? without_prefix(name, "_")
                                                                     : name;
        }
        const uint8_t *jump = ehc_bytes_at(binary, code, 6);
        const bool is_indirect = jump && jumps_through_slot(jump);
        const RelocationKind kind = is_indirect && binary->target == TARGET_X86
                                        ? RELOCATE_ABSOLUTE_32
                                        : RELOCATE_PC_RELATIVE;
        if (!jump || (!is_indirect && jump[0] != OPCODE_JUMP) ||
            !ehc_peek_address(binary, moved(code, 1 + is_indirect), kind, &code))
            break;
    }
    return text_of("");
}

/* A handler linked into a stripped image has no name, and is known by the look of its data. */
static HandlerFormat kind_of(const Binary *binary, const DecodedFunction *function)
{
    static const struct {
        const char *name;
        HandlerFormat kind;
    } known[] = {
        {"__CxxFrameHandler3", FORMAT_FH3},         {"__CxxFrameHandler", FORMAT_FH3},
        {"__GSHandlerCheck_EH", FORMAT_FH3},        {"__CxxFrameHandler4", FORMAT_FH4},
        {"__GSHandlerCheck_EH4", FORMAT_FH4},       {"__C_specific_handler", FORMAT_SCOPES_X64},
        {"__GSHandlerCheck_SEH", FORMAT_SCOPES_X64}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (text_is(function->personality, known[i].name))
            return known[i].kind;
    if (function->personality.length > 0)
        return FORMAT_UNKNOWN;
    Reference info;
    if (ehc_peek_address(binary, function->unwind.handler_data, RELOCATE_IMAGE_RELATIVE, &info) &&
        ehc_is_func_info(binary, info))
        return FORMAT_FH3;
    return ehc_looks_like_x64_scopes(binary, function) ? FORMAT_SCOPES_X64 : FORMAT_UNKNOWN;
}

FieldReader ehc_open_first_table(const Decoded *decoded, FieldTables *tables, const char *what,
                                 Reference address)
{
    const FieldReader from = {.cursor.binary = decoded->binary,
                              .tables = decoded->records_fields ? tables : NULL};
    return ehc_open_table(&from, what, address);
}

static Reference read_func_info_address(FieldReader *data, const char *title)
{
    data->cursor.what = "handler's data";
    const Reference address = ehc_address_field(data, "ExceptionData");
    FIELD_MEANS(data, "the %s that it reads", title);
    return address;
}

static void decode_handler(Decoded *decoded, DecodedFunction *function, FieldReader *data)
{
    function->personality = ehc_routine_name(decoded->binary, function->handler);
    function->kind = kind_of(decoded->binary, function);
    if (function->kind == FORMAT_FH3)
        ehc_decode_fh3(decoded, function, read_func_info_address(data, "FuncInfo"));
    else if (function->kind == FORMAT_FH4)
        ehc_decode_fh4(decoded, function, read_func_info_address(data, "FuncInfo4"));
    else if (function->kind == FORMAT_SCOPES_X64)
        ehc_decode_x64_scopes(decoded, function);
}

static void decode_record(Decoded *decoded, Reference address)
{
    Binary *binary = decoded->binary;
    DecodedFunction function = {.record = address};
    FieldReader record = ehc_open_first_table(decoded, &function.fields, ".pdata record", address);
    NAME_TABLE(&record, "RUNTIME_FUNCTION", "how the unwinder finds this code's tables");
    function.range = ehc_read_runtime_function(&record);
    if (binary->is_image && is_null_address(function.range.info))
        return; /* room that an incremental link has left */
    /* An odd address is that of another record, whose info this one shares. */
    if (function.range.info.offset % 2 != 0) {
        FieldReader other = without_recording(record);
        other.cursor.at = moved(function.range.info, -1);
        function.range.info = ehc_read_runtime_function(&other).info;
    }
    FieldReader info = ehc_open_table(&record, "UNWIND_INFO", function.range.info);
    ehc_decode_unwind_info(&info, &function);
    if (function.unwind.handler_data.symbol != NO_SYMBOL)
        decode_handler(decoded, &function, &info);
    PUSH(binary->arena, &decoded->functions, function);
}

static void decode_records(Decoded *decoded, Reference start, uint32_t size)
{
    for (int64_t done = 0; done < size; done += RUNTIME_FUNCTION_SIZE)
        decode_record(decoded, moved(start, done));
}

static void decode_pdata_sections(Decoded *decoded)
{
    for (uint32_t number = 1; number < decoded->binary->sections.count; number++) {
        const BinarySection *section = &decoded->binary->sections.items[number];
        if (text_is(section->name, ".pdata") || text_starts_with(section->name, ".pdata$"))
            decode_records(decoded, (Reference){(SymbolId)number, 0}, section->size);
    }
}

static Decoded decode(Binary *binary, bool records_fields)
{
    Decoded decoded = {
        .binary = binary, .records_fields = records_fields, .fh3_numbers.arena = binary->arena};
    if (binary->target == TARGET_X86)
        ehc_find_x86_functions(&decoded);
    else if (binary->is_image)
        decode_records(&decoded, binary->exception_directory, binary->exception_directory_size);
    else
        decode_pdata_sections(&decoded);
    ehc_find_throw_infos(&decoded);
    return decoded;
}

Decoded ehc_decode(Binary *binary)
{
    return decode(binary, false);
}

Decoded ehc_decode_with_fields(Binary *binary)
{
    return decode(binary, true);
}
