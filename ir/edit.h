/* Changing a function: linking instructions, splitting blocks, keeping phis in step with edges. */
#ifndef EHC_IR_EDIT_H
#define EHC_IR_EDIT_H

#include "ir/function.h"

/* Empties a function, keeping its arrays, and adds the values that every body starts with. */
void ehc_start_body(Function *function);

/* A name for a new block or value. */
static inline Name name_in(const Function *function, const char *name)
{
    return ehc_intern(&function->module->names, text_of(name));
}

BlockId ehc_add_block(Function *function, Name name);

/* A value in no block, with its operands and targets zeroed. */
ValueId ehc_add_value(Function *function, Opcode opcode, TypeId type, uint32_t operand_count,
                      uint32_t target_count);

/* An unlinked copy of a value, with lists of its own. The two functions may be the same; if they
 * are not, the caller must translate the operands and targets. */
ValueId ehc_copy_value(Function *into, const Function *from, ValueId value);

/* Links an instruction into a block, before `before` or, for NO_VALUE, at the end. */
void ehc_insert(Function *function, ValueId instruction, BlockId block, ValueId before);
void ehc_remove(Function *function, ValueId instruction);

/* Changes how many operands and targets an instruction has. New ones are zero. */
void ehc_resize(Function *function, ValueId instruction, uint32_t operand_count,
                uint32_t target_count);

/* Rewrites every operand v that has replacements[v], following chains. The table has `count`
 * entries; values beyond it stay. */
void ehc_replace_uses(Function *function, ValueId *replacements, uint32_t count);

/* Moves `first` and all after it to a new block, and ends the old one with a jump there. */
BlockId ehc_split_block(Function *function, ValueId first, Name name);

/* Puts a new block on the edge to the index-th target of `from`, which must not be a pad. */
BlockId ehc_split_edge(Function *function, BlockId from, uint32_t index, Name name);

/* Renames, in each phi of `block`, one of the entries for `from`. */
void ehc_move_incoming(Function *function, BlockId block, BlockId from, BlockId to);

/* Drops from each phi of `block` one entry for `from`: call it once for each edge taken away. */
void ehc_remove_incoming(Function *function, BlockId block, BlockId from);

/* Replaces an instruction, and the rest of its block, by `unreachable`. */
void ehc_cut_at(Function *function, ValueId instruction);

/* Removes all the instructions of a block. The phis of its successors are not touched. */
void ehc_clear_block(Function *function, BlockId block);

/* Renumbers the blocks so that they are `order`, which starts with the entry. The others are
 * removed, and so are the phi entries that name them. */
void ehc_reorder_blocks(Function *function, const BlockId *order, uint32_t count);

/* Moves a body to `arena`, without the values that it no longer uses. The others get new numbers,
 * in their old order. */
void ehc_compact_body(Function *function, Arena *arena);

/* The global that stands for a block's address. */
GlobalId ehc_block_label(Function *function, BlockId block);

#endif
