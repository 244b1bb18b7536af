/* UNWIND_INFO: how the x64 unwinder undoes a prologue. */
#ifndef EHC_XDATA_UNWIND_INFO_H
#define EHC_XDATA_UNWIND_INFO_H

#include "xdata/table.h"

typedef enum {
    UNWIND_PUSH,      /* push reg */
    UNWIND_ALLOCATE,  /* sub rsp, amount */
    UNWIND_SET_FRAME, /* lea reg, [rsp + amount] */
    UNWIND_SAVE_XMM   /* movaps [establisher frame + amount], xmm<reg> */
} UnwindAction;

typedef struct {
    UnwindAction action;
    uint8_t end; /* offset of the byte after the instruction */
    uint8_t reg; /* as the processor numbers them */
    uint32_t amount;
} UnwindStep;

/* Eight pushes, an allocation, a frame register and ten xmm saves. */
enum { MAX_UNWIND_STEPS = 20 };

typedef struct {
    UnwindStep steps[MAX_UNWIND_STEPS]; /* in the order they run */
    uint32_t step_count;
    uint8_t size;
} Prologue;

/* Appends the record, up to and including the address of `handler` if there is one. The handler's
 * own data comes next. */
void ehc_put_unwind_info(Table *table, const Prologue *prologue, SymbolId handler);

/* Appends the .pdata record by which the unwinder finds the UNWIND_INFO of a stretch of code. */
void ehc_put_runtime_function(Table *table, Reference begin, Reference end, Reference unwind_info);

#endif
