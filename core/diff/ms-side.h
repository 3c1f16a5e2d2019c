/* One side of a diff: a function laid out flat, with what renumbering cannot change set apart from
 * what it can. A side owns its arrays and borrows the function.
 *
 * A "row" is an instruction's position in the whole function. A "name" is a dense number for a
 * thing that may be renumbered: first the function's register indices, then its stack objects,
 * jump tables and metadata. A constant is no name but a part of the shape, like an immediate. */
#pragma once

#include "diff/ms-align.h"
#include "mir/ms-function.h"

typedef struct {
  uint64_t spelling;      /* A key for its text; 0 if nothing mentions it. */
  uint32_t def_row;       /* Its first definition, or MS_NO_ID. */
  const MsObject *object; /* The stack object or jump table that it is, or NULL. */
} MsName;

typedef struct {
  const MsFunction *function;
  uint32_t n_rows;
  const MsInstr **instrs;
  uint32_t *block_of;  /* By row: a position in the function's blocks. */
  uint32_t *first_row; /* By block position, and one past the last. */
  uint64_t *shapes;    /* By row: the opcode and operands, less flags, names and block labels. */
  GArray *names;       /* Of MsName. */
  GHashTable *symbols; /* From a spelling to a name that is not a register. */
  GHashTable *numbered_blocks; /* From a number to its MsBlock, if there are jump tables. */
} MsSide;

void ms_side_init(MsSide *side, const MsFunction *function);
void ms_side_clear(MsSide *side);

/* MS_NO_ID for an operand that cannot be renumbered, and for a block. */
uint32_t ms_side_name_of(const MsSide *side, const MsOperand *operand);

static inline const MsName *ms_side_name(const MsSide *side, uint32_t name) {
  return &g_array_index(side->names, MsName, name);
}

static inline bool ms_side_is_ir(const MsSide *side) {
  return side->function->header->language == MS_LANGUAGE_IR;
}

/* Whether the name is that of a value of LLVM IR whose number is only its place in the text. */
static inline bool ms_side_is_unnamed(const MsSide *side, uint32_t name) {
  return ms_side_is_ir(side) && ms_side_name(side, name)->def_row != MS_NO_ID &&
         g_ascii_isdigit(side->function->regs[name].name[0]);
}

static inline bool ms_side_is_ir_phi(const MsSide *side, uint32_t name) {
  uint32_t row = ms_side_name(side, name)->def_row;
  return ms_side_is_ir(side) && row != MS_NO_ID && ms_instr_is(side->instrs[row], MS_OPCODE_PHI);
}

/* A block's position, or MS_NO_ID. */
static inline uint32_t ms_side_block(const MsSide *side, MsBlockId id) {
  return id < side->function->n_block_ids ? side->function->block_index[id] : MS_NO_ID;
}

/* For the entries of a jump table. MS_NO_ID if there is no such block. */
MsBlockId ms_side_numbered_block(const MsSide *side, uint32_t number);

/* 0 for NULL. */
uint64_t ms_key_of_place(const MsDebugLoc *loc);
/* An operand's part in a shape. */
uint64_t ms_operand_shape(const MsSide *side, const MsOperand *operand);
/* A key for `text` (which may be NULL) in which `!12`, `%stack.3`, `%ir.7` and the like have lost
 * their numbers, and `s32`, `i32` and `f32` their letters. */
uint64_t ms_key_without_numbers(const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsSide, ms_side_clear)
