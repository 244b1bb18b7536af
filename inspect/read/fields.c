/* The fields of a function's .pdata record and UNWIND_INFO, and the way on to its handler's. */
#include "inspect/read/field_reader.h"

static void read_runtime_function(FieldReader *reader, const char *label)
{
    TableRow *row = ehc_begin_row(reader, label);
    row->code = ehc_address_field(reader, "BeginAddress");
    ehc_field_means(reader, "the first byte of the code");
    const unsigned size =
        (uint32_t)ehc_address_field(reader, "EndAddress").offset - (uint32_t)row->code.offset;
    ehc_field_shows(reader, "%s+0x%X", ehc_place_words(reader, row->code), size);
    ehc_field_means(reader, "the byte after its last: it is %u byte%s long", size, plural(size));
    ehc_address_field(reader, "UnwindData");
    ehc_field_means(reader, "its UNWIND_INFO");
}

static void read_unwind_header(FieldReader *reader, const DecodedUnwindInfo *info)
{
    static const char *const uses[] = {"there is no handler to call", "call the handler to search",
                                       "call the handler to unwind",
                                       "call the handler to search and to unwind"};
    ehc_begin_row(reader, "");
    ehc_bits_field(reader, "Version, Flags", 1);
    ehc_field_means(reader, "version %d; %s", info->version,
                    info->flags & UNWIND_IS_CHAINED ? "another record goes on from this one"
                                                    : uses[info->flags % COUNT_OF(uses)]);
    ehc_bits_field(reader, "SizeOfProlog", 1);
    ehc_field_means(reader, "the prologue is %d byte%s long", info->prologue_size,
                    plural(info->prologue_size));
    ehc_bits_field(reader, "CountOfCodes", 1);
    ehc_field_shows(reader, "%d", info->slot_count);
    ehc_field_means(reader, "slots of two bytes follow, the last instruction first");
    ehc_bits_field(reader, "FrameRegister", 1);
    if (info->frame_register != 0)
        ehc_field_means(reader, "the establisher frame is at %s - %u",
                        ehc_x64_register_names[info->frame_register], (unsigned)info->frame_offset);
    else
        ehc_field_means(reader, "none: the establisher frame is at rsp");
}

static void explain_operation(FieldReader *reader, const DecodedUnwindInfo *info, UnwindCode code)
{
    const char *const *names = ehc_x64_register_names;
    const unsigned amount = code.amount;
    switch (code.operation) {
    case CODE_PUSH:
        ehc_field_means(reader, "push %s: the unwinder pops it", names[code.info]);
        break;
    case CODE_ALLOCATE_SMALL:
    case CODE_ALLOCATE_LARGE:
        ehc_field_means(reader, "sub rsp, %u: the unwinder adds it back", amount);
        break;
    case CODE_SET_FRAME:
        ehc_field_means(reader, "lea %s, [rsp + %u]: the unwinder works rsp out from it",
                        names[info->frame_register], (unsigned)info->frame_offset);
        break;
    case CODE_SAVE:
    case CODE_SAVE_FAR:
        ehc_field_means(reader, "the unwinder reloads %s from frame + %u", names[code.info],
                        amount);
        break;
    case CODE_SAVE_XMM:
    case CODE_SAVE_XMM_FAR:
        ehc_field_means(reader, "the unwinder reloads xmm%d from frame + %u", code.info, amount);
        break;
    case CODE_PUSH_MACHINE_FRAME:
        ehc_field_means(reader, "the processor pushed an interrupt frame");
        break;
    default:
        ehc_field_means(reader, "there is nothing in the prologue to undo for this");
    }
}

static void read_operand(FieldReader *reader, UnwindCode code)
{
    const uint32_t unit = ehc_unwind_operand_unit(code);
    if (unit == 0)
        return;
    const unsigned operand = ehc_bits_field(reader, "operand", unit == 1 ? 4 : 2);
    ehc_field_shows(reader, "%u", operand);
    ehc_field_means(reader, "in units of %u byte%s: %u", (unsigned)unit, plural(unit),
                    (unsigned)code.amount);
}

static void read_unwind_codes(FieldReader *reader, const DecodedFunction *function)
{
    const DecodedUnwindInfo *info = &function->unwind;
    for (uint32_t i = 0; i < info->codes.count; i++) {
        const UnwindCode code = info->codes.items[i];
        /* The last byte of the instruction is all that the record tells of its place. */
        ehc_begin_row(reader, ehc_phrase(reader->arena, "code %u", (unsigned)i))->code =
            moved(function->range.begin, MAX(code.end, 1) - 1);
        ehc_bits_field(reader, "CodeOffset", 1);
        ehc_field_means(reader, "it has been done once the code gets to +0x%X", code.end);
        ehc_bits_field(reader, "UnwindOp, OpInfo", 1);
        ehc_field_shows(reader, "%s", ehc_unwind_operation_name(code));
        explain_operation(reader, info, code);
        read_operand(reader, code);
    }
    if (info->slot_count % 2 != 0) {
        ehc_begin_row(reader, "padding");
        ehc_bits_field(reader, "unused", 2);
        ehc_field_means(reader, "makes the number of slots even");
    }
}

static void read_unwind_info(FieldReader *reader, const DecodedFunction *function)
{
    ehc_begin_table(reader, "UNWIND_INFO", "how to undo the prologue", function->range.info);
    read_unwind_header(reader, &function->unwind);
    read_unwind_codes(reader, function);
    if (function->unwind.flags & UNWIND_IS_CHAINED)
        read_runtime_function(reader, "chained to");
    if (is_null_address(function->unwind.handler_data))
        return;
    ehc_begin_row(reader, "handler");
    ehc_address_field(reader, "ExceptionHandler");
    ehc_field_means(reader, "the system asks it what to do with this frame");
    if (function->fh3 || function->fh4) {
        ehc_address_field(reader, "ExceptionData");
        ehc_field_means(reader, "the %s that it reads", function->fh3 ? "FuncInfo" : "FuncInfo4");
    }
}

/* The parent comes first in the IP map that it shares with its catches. */
static bool owns_func_info(const DecodedFunction *function)
{
    const Placement *placement = &function->fh3->placement;
    if (placement->points.count == 0)
        return true;
    const Reference first = placement->points.items[0].address;
    return first.symbol == function->range.begin.symbol &&
           first.offset >= function->range.begin.offset &&
           first.offset < function->range.end.offset;
}

FieldTables ehc_function_fields(const Decoded *decoded, const DecodedFunction *function)
{
    FieldReader reader;
    ehc_start_fields(&reader, decoded);
    if (decoded->binary->target == TARGET_X64) {
        ehc_begin_table(&reader, "RUNTIME_FUNCTION", "how the unwinder finds this code's tables",
                        function->record);
        read_runtime_function(&reader, "");
        read_unwind_info(&reader, function);
    }
    if (function->fh3 && owns_func_info(function))
        ehc_read_fh3_fields(&reader, function->fh3);
    if (function->fh4)
        ehc_read_fh4_fields(&reader, function);
    if (function->scopes)
        ehc_read_scope_fields(&reader, function);
    return reader.tables;
}
