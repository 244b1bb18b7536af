/* An object's instructions as llvm-objdump reads them, and the rules that they are held to.
 *
 * Windows enforces these rules and Wine does not, so running a program cannot show them broken. */
#ifndef EHC_TESTS_CODEGEN_STREAMS_STREAM_H
#define EHC_TESTS_CODEGEN_STREAMS_STREAM_H

#include "inspect/read/decode.h"

/* As the processor numbers them. */
enum { NOT_A_REGISTER = -1, AX = 0, SP = 4, GENERAL_COUNT = 16, FIRST_VECTOR = 16 };

typedef struct {
    Reference at;
    uint32_t size;
    uint8_t opening[2]; /* its first bytes */
    const char *mnemonic;
    const char *first, *second, *third; /* operands, in Intel's order; empty if absent */
    const char *symbol;                 /* of its relocation; likewise */
    bool has_label, is_jumped_to;
    bool is_in_epilogue; /* after the epilogue's first instruction */
} Line;

/* A function or a funclet, or on x64 a stretch of leaves. */
typedef struct {
    Line *begin, *end;
    const DecodedFunction *record; /* its entry in .pdata, or null */
} Piece;

typedef struct {
    Arena *arena;
    Decoded decoded;
    VECTOR(Line) lines; /* without jump tables */
    Map line_numbers;   /* address -> index of the line that starts there, plus one */
    Map line_ends;      /* address -> 1 */
    VECTOR(Piece) pieces;
    Map piece_numbers; /* address -> index, plus one */
    uint32_t complaint_count;
} Stream;

/* listing.c; it cuts `text` up, and the lines point into it. */
void read_listing(Stream *stream, char *text);
Line *line_at(const Stream *stream, Reference address);
const Piece *piece_at(const Stream *stream, Reference address);

/* instructions.c */
bool is(const Line *line, const char *mnemonic);
int register_named(const char *operand); /* any width */
bool mentions(const char *operand, int reg);
bool read_constant(const char *operand, int64_t *value);
bool read_displacement(const char *operand, int base, int64_t *value); /* of [base + value] */
bool writes_first(const Line *line);
bool writes(const Line *line, int reg);
bool only_writes_first(const Line *line);
bool adjusts_stack(const Line *line, const char *mnemonic, int64_t *amount); /* by a constant */
bool is_probe(const Line *line);
bool local_target(const Line *line, Reference *target); /* of a jump that has no relocation */
bool leaves(const Piece *piece, const Line *line);      /* as the x64 unwinder judges it */

/* main.c */
void complain(Stream *stream, Reference at, const char *complaint);

/* frames.c */
const DecodedUnwindInfo *unwind_of(const Piece *piece);
const Line *body_of(const Piece *piece);
bool is_allocation(const UnwindCode *code);
bool offset_in_frame(const DecodedUnwindInfo *unwind, const char *operand, int64_t *offset);
void check_frame(Stream *stream, const Piece *piece);

/* calls.c */
void check_probes(Stream *stream, const Piece *piece);
void check_calls(Stream *stream, const Piece *piece);

/* tables.c */
void check_tables(Stream *stream, const DecodedFunction *function);

#endif
