/* The table of WebAssembly instructions. */
#include "codegen/wasm/code.h"

#define AS_INFO(id, name, immediate, ...) {name, TAKES_##immediate, {__VA_ARGS__}},
const WasmOperationInfo ehc_wasm_operations[WASM_OPERATION_COUNT] = {EHC_WASM_OPERATIONS(AS_INFO)};
