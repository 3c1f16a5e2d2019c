/* What the parts of si-i1-copies share while it runs. Blocks go by their place in the layout. */
#pragma once

#include "passes/common/ssa/ms-ssa-updater.h"
#include "passes/i1-copies/ms-i1-loop-finder.h"
#include "target/ms-amdgpu.h"

/* Each is something that a release of LLVM does and the default does not. */
typedef enum {
  /* Leaves what is wrong or what the verifier rejects, and reports where llc crashes. */
  MS_I1_LEAVES_ILLEGAL = 1 << 0,
  /* Looks at a PHI's class when the walk gets to it, instead of collecting the PHIs first. */
  MS_I1_LOWERS_WHILE_WALKING = 1 << 1,
} MsI1Switch;

/* How lane masks are spelled at one wave size. */
typedef struct {
  uint32_t size;
  const char *mask_class;
  const char *select_class; /* What V_CNDMASK takes: no $exec. */
  const char *exec;
  const char *mov;
  const char *op_and;
  const char *op_andn2;
  const char *op_or;
  const char *op_orn2;
  const char *op_xor;
} MsMaskOpcodes;

/* A value that a PHI receives. */
typedef struct {
  uint32_t node;
  uint32_t operand;
  uint32_t rank; /* Of its block, in a preorder of the dominator tree. */
  MsReg value;
  MsReg merged; /* The mask that leaves the block; MS_NO_REG if `value` will do as it is. */
} MsIncoming;

/* What the pass remembers about a virtual register. */
typedef struct {
  bool selected;      /* A new V_CNDMASK reads it. */
  bool extended;      /* It has gained uses. */
  bool merged_copy;   /* Its COPY has become a merge. */
  uint32_t n_renamed; /* How many operands it has taken over from other registers. */
} MsI1Note;

typedef struct {
  MsRecorder *recorder;
  MsEditor *editor;
  const MsFunction *function;
  uint32_t switches;
  const MsMaskOpcodes *wave;
  MsGraph *cfg;
  MsLoopFinder *finder;
  MsSsaUpdater *ssa;
  uint32_t *ranks; /* By node; MS_NO_NODE for an unreachable one. */

  GArray *notes; /* MsI1Note, by register index. */

  bool crashed;
  /* Of the value being lowered. */
  GArray *incomings;        /* MsIncoming; none for a copy. */
  MsNodeMap incoming_nodes; /* Their blocks. */
  MsNodeMap region;         /* See ms_i1_find_sources(). */
  MsNodeStack *entries;     /* The blocks in which its mask starts out undefined. */
} MsI1Lowering;

void ms_i1_lowering_init(MsI1Lowering *lowering, MsRecorder *recorder, uint32_t switches);
void ms_i1_lowering_clear(MsI1Lowering *lowering);

static inline const MsBlock *ms_i1_block(const MsI1Lowering *lowering, uint32_t node) {
  return lowering->function->blocks[node];
}

static inline MsIncoming *ms_i1_incoming(const MsI1Lowering *lowering, uint32_t index) {
  return &g_array_index(lowering->incomings, MsIncoming, index);
}

static inline bool ms_i1_repairs(const MsI1Lowering *lowering) {
  return !(lowering->switches & MS_I1_LEAVES_ILLEGAL);
}

/* A register's name without its sigil. */
static inline const char *ms_i1_name(const MsI1Lowering *lowering, MsReg reg) {
  return ms_editor_operand(lowering->editor, reg, 0).text;
}

static inline MsOperand ms_i1_use(const MsI1Lowering *lowering, MsReg reg) {
  return ms_editor_operand(lowering->editor, reg, 0);
}

static inline MsOperand ms_i1_def(const MsI1Lowering *lowering, MsReg reg) {
  return ms_editor_operand(lowering->editor, reg, MS_OPERAND_DEF);
}

static inline MsReg ms_i1_new_mask(MsI1Lowering *lowering) {
  return ms_editor_new_reg(lowering->editor, lowering->wave->mask_class);
}

/* Valid until the next call. */
MsI1Note *ms_i1_note(const MsI1Lowering *lowering, MsReg reg);
uint32_t ms_i1_node_of(const MsI1Lowering *lowering, const MsInstr *instr);
bool ms_i1_is_vreg_1(const MsI1Lowering *lowering, MsReg reg);
/* Whether it is a scalar register with a bit for each lane. */
bool ms_i1_is_mask(const MsI1Lowering *lowering, MsReg reg);
/* Whether it is a COPY from one register to another. */
bool ms_i1_is_copy(const MsInstr *instr);
/* Whether its first operand defines a vreg_1. */
bool ms_i1_defines_vreg_1(const MsI1Lowering *lowering, const MsInstr *instr);

/* A new instruction with the debug location of `origin`, which may be NULL. */
MsInstr *ms_i1_build(MsI1Lowering *lowering, const char *opcode, const MsOperand *operands,
                     uint32_t n_operands, const MsInstr *origin);
/* The MsOperandRefs of a physical register, by a walk of the function. The caller unrefs them. */
GArray *ms_i1_find_physical(const MsI1Lowering *lowering, MsReg reg);
/* Records an edit for every instruction that names `from`. */
void ms_i1_rename(MsI1Lowering *lowering, MsReg from, MsReg to);

/* Finds the bound of `def`, which is in the finder's start block, and whether a loop lies within
 * it, in a step. With a loop it returns true and fills `entries`. */
bool ms_i1_find_loop(MsI1Lowering *lowering, const MsInstr *def);
/* Makes the updater's variable undefined in `entries`, in a step if there are any. */
void ms_i1_start_undefined(MsI1Lowering *lowering, MsReg reg);

/* Fills `region` with the blocks that a wave may run, from an incoming block on, before it gets to
 * `node`; the value is 1 for a source, which no other block of the region leads to. Fills `entries`
 * with the other ways into the region. */
void ms_i1_find_sources(MsI1Lowering *lowering, uint32_t node);

/* result = (previous & ~exec) | (current & exec), with `previous` from the SSA updater. */
typedef struct {
  MsReg name; /* What is being lowered. */
  uint32_t node;
  MsReg result;
  MsReg current;
  const MsInstr *copy; /* The COPY that it takes the place of; NULL puts it at the block's end. */
} MsMerge;

void ms_i1_merge(MsI1Lowering *lowering, const MsMerge *merge);

/* The phases, in order. */
void ms_i1_lower_copies_from(MsI1Lowering *lowering);
void ms_i1_lower_phis(MsI1Lowering *lowering);
void ms_i1_lower_copies_to(MsI1Lowering *lowering);
void ms_i1_finish(MsI1Lowering *lowering);

/* Gives a COPY to vreg_1 a source that is a whole virtual mask, and returns its latest form. */
const MsInstr *ms_i1_make_source_a_mask(MsI1Lowering *lowering, const MsInstr *copy);
