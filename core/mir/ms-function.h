/* A function at one moment: blocks of instructions, and its registers.
 *
 * A function is immutable, so any thread may read it. It and all that it points to stay alive while
 * it is referenced. An MsEditor makes the next moment, which shares what did not change. */
#pragma once

#include "mir/ms-object.h"
#include "target/ms-target.h"

typedef struct {
  MsBlockId block;
  bool assumed;       /* A fall-through inferred past an unknown opcode, which may be a barrier. */
  bool new_list;      /* First on a further `successors:` line; llc weighs each line by itself. */
  const char *weight; /* The probability as written ("0x40000000"), or NULL. */
} MsSuccessor;

typedef struct {
  MsReg reg;
  const char *name;      /* Without the `$`. */
  const char *lane_mask; /* As written, or NULL. */
} MsLiveIn;

typedef struct {
  MsBlockId id;
  uint32_t number;
  uint32_t line;
  bool successors_inferred; /* The text had no `successors:` line. */
  const char *label;        /* "bb.3" */
  const char *ir_name;      /* "for.body" in `bb.3.for.body`, or NULL. */
  const char *attributes;   /* What is inside the parentheses after the name, or NULL. */
  uint32_t n_successors;
  uint32_t n_live_ins;
  uint32_t n_instrs;
  const MsSuccessor *successors;
  const MsLiveIn *live_ins;
  const MsInstr *const *instrs; /* Bundle heads and members each have a place. */
} MsBlock;

/* A virtual or foreign register. */
typedef struct {
  const char *name;  /* NULL if the index is not in use. */
  const char *klass; /* Class or bank, or NULL. */
  const char *type;
} MsRegInfo;

/* An entry of the `registers:` list: where its class is in the document's text. */
typedef struct {
  MsReg reg;
  uint32_t class_offset;
  uint32_t class_length;
} MsDeclaredReg;

/* What the IR leaves open about the values that a function computes. */
typedef enum {
  MS_FLOATS_ROUND_FREELY = 1 << 0, /* It may fuse, reorder or approximate. */
  MS_FLOATS_ZERO_UNSIGNED = 1 << 1,
  MS_OVERFLOW_IS_POISON = 1 << 2, /* Some of its arithmetic is `nsw`. */
} MsIrFreedom;

typedef enum {
  MS_LANGUAGE_MIR,
  MS_LANGUAGE_IR,
  MS_LANGUAGE_ASM,
} MsLanguage;

/* What is known of a function besides its body. All its moments share one. */
typedef struct {
  MsLanguage language;
  const char *calling_convention; /* From the embedded IR ("amdgpu_ps"), or NULL. */
  /* The IR's text between `define` and the body, and that of its attribute group; or NULL. */
  const char *signature, *attributes;
  const char *machine_info; /* The text of `machineFunctionInfo:`, or NULL. */
  MsIrFreedom ir_freedom;   /* Known only of a function that llc has printed. */
  bool strictfp;
  bool optnone;
  bool tracks_liveness;
  bool selected;       /* GlobalISel chose its instructions. */
  bool denies_ssa;     /* `isSSA: false` */
  bool lacks_comments; /* It is assembly without llc's, which tell the spills. */
  /* The function's YAML document, printed back around the body. NULL if it came from a dump. */
  const char *document;
  uint32_t document_length;
  uint32_t body_start; /* The `body:` entry's extent in the document. */
  uint32_t body_end;
  uint32_t key_indent;
  uint32_t n_declared;
  const MsDeclaredReg *declared; /* In the order of the text. */
} MsFunctionHeader;

/* Identities that an edit of a function gave out. Two passes that start from one function give the
 * same numbers to the different things that they make, so each pass has a branch of its own. */
typedef struct MsBranch {
  const struct MsBranch *parent; /* NULL if it starts from the function as it was read. */
  MsBlockId first_block_id;
  MsInstrId first_instr_id;
} MsBranch;

typedef struct {
  MsArena *arena;
  const char *name;
  MsTarget *target;
  const MsFunctionHeader *header;
  uint32_t n_blocks;
  uint32_t n_regs;
  uint32_t n_block_ids; /* Every identity is below these bounds, for tables indexed by identity. */
  uint32_t n_instr_ids;
  const MsBlock *const *blocks; /* In layout order; the first is the entry. There may be none. */
  const uint32_t *block_index;  /* From identity to position in `blocks`, or MS_NO_ID. */
  const MsRegInfo *regs;        /* By ms_reg_index(). */
  MsObjects objects;
  /* Dumps that share identities, though each was read by itself, share this number; otherwise 0. */
  uint32_t pipeline;
  const MsBranch *branch; /* NULL while it has the identities that it was read with. */
} MsFunction;

MsFunction *ms_function_ref(MsFunction *function);
void ms_function_unref(MsFunction *function);

/* Without its sign. */
static inline const char *ms_function_reg_name(const MsFunction *function, MsReg reg) {
  return ms_reg_has_index(reg) ? function->regs[ms_reg_index(reg)].name
                               : ms_arch_register_name(ms_target_arch(function->target), reg);
}

/* NULL if the block is not in the function at this moment. */
static inline const MsBlock *ms_function_block(const MsFunction *function, MsBlockId id) {
  return id < function->n_block_ids && function->block_index[id] != MS_NO_ID
             ? function->blocks[function->block_index[id]]
             : NULL;
}

/* NULL if there is no such edge, or `block` is NULL. */
const MsSuccessor *ms_block_edge_to(const MsBlock *block, MsBlockId to);

typedef struct {
  const MsInstr *instr; /* NULL if the function does not have it. */
  MsBlockId block;
} MsInstrHome;

/* Where each instruction is, by identity, in a table of `n_ids` or more entries; to free. */
MsInstrHome *ms_function_find_homes(const MsFunction *function, uint32_t n_ids);

uint32_t ms_function_count_edges(const MsFunction *function);
uint32_t ms_function_count_instrs(const MsFunction *function);

/* Whether llc would take it to be in SSA form. If not, `blame` (which may be NULL) gets a second or
 * partial definition, or NULL when the header alone says so. */
bool ms_function_is_ssa(const MsFunction *function, const MsInstr **blame);

/* Whether the two have the same code and objects, spelled alike. Identities do not count. */
bool ms_function_equal(const MsFunction *a, const MsFunction *b);
/* The same for two blocks, each of its own function, leaving out their instructions. */
bool ms_block_heads_equal(const MsFunction *function_a, const MsBlock *a,
                          const MsFunction *function_b, const MsBlock *b);

/* Whether both descend from one reading of a function, or from one pipeline of llc. */
bool ms_functions_share_reading(const MsFunction *a, const MsFunction *b);
/* Whether an identity, of a block or an instruction, means the same in both, had both the thing. */
bool ms_functions_share_identity(const MsFunction *a, const MsFunction *b, bool of_block,
                                 uint32_t id);

/* For those who build a function: fills `block_index` from `blocks` and `n_block_ids`. */
void ms_function_index_blocks(MsFunction *function);

static inline MsOperand ms_operand_block(const MsBlock *block) {
  return (MsOperand){.kind = MS_OPERAND_BLOCK, .block = block->id, .text = block->label};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFunction, ms_function_unref)
