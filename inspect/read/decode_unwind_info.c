/* Reading UNWIND_INFO; unwind_info.c shows its layout. */
#include "inspect/read/decode.h"

RuntimeFunction ehc_read_runtime_function(Cursor *cursor)
{
    RuntimeFunction function = {.begin = ehc_read_address(cursor)};
    function.end = ehc_read_address(cursor);
    function.info = ehc_read_address(cursor);
    return function;
}

const char *const ehc_x64_register_names[16] = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp",
                                                "rsi", "rdi", "r8",  "r9",  "r10", "r11",
                                                "r12", "r13", "r14", "r15"};

const char *ehc_unwind_operation_name(UnwindCode code)
{
    static const char *const operations[] = {"push_nonvol",     "alloc_large",   "alloc_small",
                                             "set_fpreg",       "save_nonvol",   "save_nonvol_far",
                                             "epilog",          "spare",         "save_xmm128",
                                             "save_xmm128_far", "push_machframe"};
    return code.operation < COUNT_OF(operations) ? operations[code.operation] : "invalid";
}

uint32_t ehc_unwind_operand_unit(UnwindCode code)
{
    switch (code.operation) {
    case CODE_ALLOCATE_LARGE:
        return code.info == 0 ? 8 : 1;
    case CODE_SAVE:
        return 8;
    case CODE_SAVE_XMM:
        return 16;
    case CODE_SAVE_FAR:
    case CODE_SAVE_XMM_FAR:
        return 1;
    default:
        return 0;
    }
}

static uint32_t read_amount(Cursor *cursor, UnwindCode code)
{
    const uint32_t unit = ehc_unwind_operand_unit(code);
    if (unit != 0)
        return unit * ehc_read_integer(cursor, unit == 1 ? 4 : 2);
    return code.operation == CODE_ALLOCATE_SMALL ? 8 * (code.info + 1U) : 0;
}

DecodedUnwindInfo ehc_decode_unwind_info(Binary *binary, Reference address, Reference *handler)
{
    Cursor cursor = {binary, address, "UNWIND_INFO"};
    const uint32_t header = ehc_read_integer(&cursor, 4);
    DecodedUnwindInfo info = {.version = header & 7,
                              .flags = header >> 3 & 31,
                              .prologue_size = (uint8_t)(header >> 8),
                              .slot_count = (uint8_t)(header >> 16),
                              .frame_register = header >> 24 & 15,
                              .frame_offset = 16 * (header >> 28)};
    ehc_expect_records(&cursor, info.slot_count, 2);
    const int64_t end = (int64_t)cursor.at.offset + 2 * (int64_t)info.slot_count;
    while (cursor.at.offset < end) {
        const uint32_t slot = ehc_read_integer(&cursor, 2);
        UnwindCode code = {(uint8_t)slot, slot >> 8 & 15, (uint8_t)(slot >> 12), 0};
        code.amount = read_amount(&cursor, code);
        PUSH(binary->arena, &info.codes, code);
    }
    if (cursor.at.offset > end)
        ehc_fail_reading(&cursor, "ends in the middle of an unwind code");

    cursor.at = moved(cursor.at, 2 * (int64_t)(info.slot_count % 2));
    if (info.flags & UNWIND_IS_CHAINED) {
        info.chained = ehc_read_runtime_function(&cursor);
    } else if (info.flags & UNWIND_HAS_HANDLER) {
        *handler = ehc_read_address(&cursor);
        info.handler_data = cursor.at;
    }
    return info;
}
