/* The names of symbols. Those that must be put together are in the object's arena. */
#ifndef EHC_CODEGEN_COFF_NAMES_H
#define EHC_CODEGEN_COFF_NAMES_H

#include "codegen/coff/emitter_parts.h"

/* As in the IR, less the byte that forbids decoration. */
Text ehc_bare_name(const Module *module, GlobalId id);

/* Decorated as its convention asks. Fails on a name that COFF cannot hold. */
Text ehc_linker_name(Emitter *emitter, GlobalId id);

Text ehc_label_name(Emitter *emitter, GlobalId label);
Text ehc_funclet_name(Emitter *emitter, GlobalId function, const CodePiece *piece);

/* The signature of a function, or of the function behind an alias; else null. */
const Signature *ehc_signature_behind(const Module *module, GlobalId id);

Text ehc_join(Arena *arena, const Text *parts, size_t count);

#define JOIN(emitter, ...)                                         \
    ehc_join((emitter)->object.arena, (const Text[]){__VA_ARGS__}, \
             COUNT_OF(((const Text[]){__VA_ARGS__})))

#endif
