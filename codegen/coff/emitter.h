/* Building the object for a module: a symbol for each global, and a section for each definition. */
#ifndef EHC_CODEGEN_COFF_EMITTER_H
#define EHC_CODEGEN_COFF_EMITTER_H

#include "codegen/coff/compiled_function.h"

typedef struct Emitter Emitter;

/* The emitter lives in `arena`, which is not the scratch arena. Globals may be added to the module
 * while it is in use. */
Emitter *ehc_start_object(const Module *module, Arena *arena);

/* From now on each function, or each variable, gets a section that the linker drops if unused. */
void ehc_separate_sections(Emitter *emitter, bool of_functions, bool of_variables);

/* The symbol of a global of any kind, made when first asked for. */
SymbolId ehc_global_symbol(Emitter *emitter, GlobalId global);

/* The symbol of a pointer through which code must reach the global, because it is imported from a
 * DLL or may be absent; NO_SYMBOL if code can name the global itself. */
SymbolId ehc_pointer_symbol(Emitter *emitter, GlobalId global);

/* A routine or variable of the runtime, such as "memcpy" or "__chkstk", by its name in C. If the
 * module has a global of that name, this is its symbol. On x86 an underscore is added, so the
 * symbol __chkstk is "_chkstk" there. */
SymbolId ehc_runtime_symbol(Emitter *emitter, const char *name);

/* Read-only bytes, aligned to their size, which is a power of two. Equal constants are shared. */
Reference ehc_constant_data(Emitter *emitter, const uint8_t *bytes, uint32_t size);

/* x86: the address of the FuncInfo or scope table of a function that is yet to be emitted. */
Reference ehc_table_reference(Emitter *emitter, const Function *function);

/* x86: the handler that the registration node of such a function names. For C++ it is a thunk,
 * which the emitter writes; for SEH it is the personality itself. */
SymbolId ehc_thunk_symbol(Emitter *emitter, const Function *function);

/* Adds a function's code and tables, and defines its symbol and those of its labels. */
void ehc_emit_function(Emitter *emitter, const CompiledFunction *compiled);

/* For listings. The address is a section's number and an offset, as in the file read back. */
Text ehc_symbol_name(const Emitter *emitter, SymbolId symbol);
Reference ehc_address_in_file(Emitter *emitter, GlobalId function);

/* Adds `amount` to the 32-bit field at `offset` in the code of a function already emitted. */
void ehc_patch_code(Emitter *emitter, GlobalId function, uint32_t offset, int32_t amount);

/* Adds the variables, aliases and linker directives, and appends the COFF file to `out`. */
void ehc_finish_object(Emitter *emitter, Buffer *out);

/* The same, but links the object by itself and appends an .exe file. */
void ehc_finish_executable(Emitter *emitter, Buffer *out);

/* The section whose place in the linker's order gives a constructor or destructor its priority. */
Text ehc_initialiser_section_name(Arena *arena, bool is_constructor, uint32_t priority);

#endif
