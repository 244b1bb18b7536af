/* The exception runtime that goes into a WebAssembly module. */
#ifndef EHC_CODEGEN_WASM_RUNTIME_H
#define EHC_CODEGEN_WASM_RUNTIME_H

/* The text of runtime.ll, put here by scripts/embed.c. It ends in a zero byte. */
extern const unsigned char ehc_wasm_runtime[];

#endif
