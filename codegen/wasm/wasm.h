/* From a verified module to WebAssembly, with exceptions. */
#ifndef EHC_CODEGEN_WASM_WASM_H
#define EHC_CODEGEN_WASM_WASM_H

#include "support/buffer.h"
#include "transforms/pipeline.h"

typedef enum { WASM_BINARY, WASM_TEXT } WasmFormat;

/* Takes IR for x86, whose layout of data wasm32 shares, and makes wasm32 the module's target. */
void ehc_compile_wasm(Module *module, OptimisationLevel level, WasmFormat format, Buffer *out);

#endif
