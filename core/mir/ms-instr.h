/* An instruction and its typed operands: of MIR for any target, of LLVM IR or of assembly.
 *
 * An instruction lives in an arena and never changes once it is in a function, so that stages can
 * share it. It can be printed without its function. */
#pragma once

#include "base/ms-arena.h"
#include "target/ms-arch.h"

/* Identities are dense, survive a pass, and have nothing to do with a number in the text. */
typedef uint32_t MsInstrId;
typedef uint32_t MsBlockId;
#define MS_NO_ID UINT32_MAX

/* MS_NO_REG, an MsPhysReg, or a tagged index into its function's `regs`. The index serves virtual
 * registers, and "foreign" physical ones that the opcode table does not know. */
typedef uint32_t MsReg;
#define MS_NO_REG 0U
#define MS_REG_VIRTUAL 0x80000000U
#define MS_REG_FOREIGN 0x40000000U

static inline bool ms_reg_is_virtual(MsReg reg) {
  return (reg & MS_REG_VIRTUAL) != 0;
}

/* Whether `reg` is an MsPhysReg, which the opcode table can be asked about. */
static inline bool ms_reg_is_physical(MsReg reg) {
  return reg != MS_NO_REG && reg < MS_REG_FOREIGN;
}

static inline bool ms_reg_has_index(MsReg reg) {
  return reg >= MS_REG_FOREIGN;
}

static inline uint32_t ms_reg_index(MsReg reg) {
  return reg & (MS_REG_FOREIGN - 1);
}

typedef enum {
  MS_OPERAND_REG,
  MS_OPERAND_IMM,
  MS_OPERAND_BLOCK,
  /* The value of each kind below is its `text`. */
  MS_OPERAND_TYPED_IMM,     /* i32 7 */
  MS_OPERAND_FLOAT,         /* float 1.0 */
  MS_OPERAND_SUBREG_INDEX,  /* %subreg.sub0 */
  MS_OPERAND_FRAME_INDEX,   /* %stack.0, %fixed-stack.1 */
  MS_OPERAND_CONSTANT_POOL, /* %const.0 */
  MS_OPERAND_JUMP_TABLE,    /* %jump-table.0 */
  MS_OPERAND_GLOBAL,        /* @name + 4 */
  MS_OPERAND_SYMBOL,        /* &name, the text of inline asm, <mcsymbol name> */
  MS_OPERAND_BLOCK_ADDRESS,
  MS_OPERAND_REG_MASK, /* csr_64, CustomRegMask(…), liveout(…) */
  MS_OPERAND_METADATA, /* !12, !DIExpression() */
  MS_OPERAND_INTRINSIC,
  MS_OPERAND_PREDICATE, /* intpred(eq), floatpred(olt) */
  MS_OPERAND_OTHER,     /* A CFI directive, a shuffle mask, a target index… */
} MsOperandKind;

typedef enum {
  MS_OPERAND_DEF = 1 << 0,
  MS_OPERAND_IMPLICIT = 1 << 1,
  MS_OPERAND_DEAD = 1 << 2,
  MS_OPERAND_KILLED = 1 << 3,
  MS_OPERAND_UNDEF = 1 << 4,
  MS_OPERAND_INTERNAL = 1 << 5,
  MS_OPERAND_EARLY_CLOBBER = 1 << 6,
  MS_OPERAND_DEBUG_USE = 1 << 7,
  MS_OPERAND_RENAMABLE = 1 << 8,
  MS_OPERAND_TIED = 1 << 9,   /* Written with `(tied-def N)`; an opcode's own ties need not be. */
  MS_OPERAND_SPELT = 1 << 10, /* Of any kind: `text` is printed as it stands, with no sign added. */
} MsOperandFlags;

typedef struct {
  MsOperandKind kind : 5;
  MsOperandFlags flags : 11; /* Registers only, but for MS_OPERAND_SPELT. */
  uint16_t tied_def;         /* With MS_OPERAND_TIED: the index of the definition. */
  union {
    MsReg reg;
    MsBlockId block;
  };
  /* A register: its name without `%` or `$` ("5", "vgpr0", "noreg"). A block: its label ("bb.3").
   * An immediate that is written as a number: the comment that follows it, or NULL. Any other: its
   * whole spelling. */
  const char *text;
  union {
    struct {              /* Registers; NULL where absent. */
      const char *subreg; /* "sub0" */
      const char *klass;  /* Class or bank. On every definition of a virtual register that has
                             one; on a use only if it was written there. */
      const char *type;   /* "s32" */
    };
    struct { /* All other kinds. */
      int64_t imm;
      const char *target_flags; /* What is inside `target-flags(…)`, or NULL. */
      /* Of a symbolic immediate (`.Vmcnt_0`, `regdef:VGPR_32`) or a float: the bits of `imm` that
       * `text` decides. Otherwise 0. */
      uint64_t spelt_bits;
    };
  };
} MsOperand;

typedef enum {
  MS_INSTR_FRAME_SETUP = 1 << 0,
  MS_INSTR_FRAME_DESTROY = 1 << 1,
  MS_INSTR_NNAN = 1 << 2,
  MS_INSTR_NINF = 1 << 3,
  MS_INSTR_NSZ = 1 << 4,
  MS_INSTR_ARCP = 1 << 5,
  MS_INSTR_CONTRACT = 1 << 6,
  MS_INSTR_AFN = 1 << 7,
  MS_INSTR_REASSOC = 1 << 8,
  MS_INSTR_NUW = 1 << 9,
  MS_INSTR_NSW = 1 << 10,
  MS_INSTR_EXACT = 1 << 11,
  MS_INSTR_NOFPEXCEPT = 1 << 12,
  MS_INSTR_NOMERGE = 1 << 13,
  MS_INSTR_UNPREDICTABLE = 1 << 14,
  MS_INSTR_NOCONVERGENT = 1 << 15,
  MS_INSTR_NNEG = 1 << 16,
  MS_INSTR_DISJOINT = 1 << 17,
  MS_INSTR_NUSW = 1 << 18,
  MS_INSTR_SAMESIGN = 1 << 19,
  MS_INSTR_INBOUNDS = 1 << 20,
  MS_INSTR_LR_SPLIT = 1 << 21,
} MsInstrFlags;

/* Where in the program's source an instruction comes from. */
typedef struct MsDebugLoc {
  const char *file; /* As the compiler recorded it. It may name anything, or nothing that exists. */
  uint32_t line;    /* From 1; 0 if the compiler gave it none. */
  uint32_t column;
  const struct MsDebugLoc *inlined_at; /* The call that this code stands in for, or NULL. */
} MsDebugLoc;

/* The marks in an instruction's `shape`. */
#define MS_SHAPE_OPCODE "\001"
#define MS_SHAPE_OPERAND "\002"

typedef struct {
  MsInstrId id;
  uint32_t line; /* In the file that it was read from; 0 if a pass made it. */
  MsInstrFlags flags;
  bool bundled; /* In one bundle with the instruction before it. */
  uint32_t n_operands;
  uint32_t n_defs; /* How many operands stand left of the `=`. */
  const char *opcode;
  const MsOpcode *desc; /* NULL for an unknown opcode. */
  const char *trailer;  /* What follows the operands ("debug-location !7"), or NULL. */
  const char *memory;   /* The memory operands, after `::`, or NULL. */
  /* NULL in MIR. In LLVM IR and assembly, the row's text with a mark for the opcode and one for
   * each explicit operand in turn. Implicit operands come last, and are not printed. The trailer
   * then has its own separator. */
  const char *shape;
  const MsDebugLoc *loc; /* Or NULL. It is no part of what makes two instructions equal. */
  MsOperand operands[];
} MsInstr;

/* A new instruction with a copy of `operands`. Its leading explicit definitions go left of the
 * `=`. It has no identity until it is inserted. */
MsInstr *ms_instr_new(MsArena *arena, const MsOpcode *desc, const MsOperand *operands,
                      uint32_t n_operands);
/* A copy to change before it replaces `instr`. Both copies point at the original's strings. */
MsInstr *ms_instr_copy(MsArena *arena, const MsInstr *instr);
MsInstr *ms_instr_copy_with_operands(MsArena *arena, const MsInstr *instr,
                                     const MsOperand *operands, uint32_t n_operands);
/* A copy that needs no other arena. */
MsInstr *ms_instr_copy_deep(MsArena *arena, const MsInstr *instr);

/* Whether the opcode is known and has any of `flags`. */
static inline bool ms_instr_is(const MsInstr *instr, MsOpcodeFlags flags) {
  return instr->desc && (ms_opcode_flags(instr->desc) & flags) != 0;
}

uint32_t ms_instr_n_explicit(const MsInstr *instr);
/* In MIR, the implicit operands too. */
uint32_t ms_instr_n_printed(const MsInstr *instr);
/* Whether the opcode is unknown, or the explicit operands are not as many as the table says, as in
 * MIR of another LLVM version. Operands of such an instruction cannot be found by name. */
bool ms_instr_is_opaque(const MsInstr *instr);
/* Whether the two print alike, but for the spellings of one number, type or opcode. */
bool ms_instr_equal(const MsInstr *a, const MsInstr *b);
bool ms_operand_equal(const MsOperand *a, const MsOperand *b);

/* The flag that `word` spells, or 0; and the word for one flag. */
MsInstrFlags ms_instr_flag_from_word(const char *word, size_t length);
const char *ms_instr_flag_word(MsInstrFlags flag);

static inline MsOperand ms_operand_imm(int64_t value) {
  return (MsOperand){.kind = MS_OPERAND_IMM, .imm = value};
}

static inline MsOperand ms_operand_physical(const MsArch *arch, MsPhysReg reg,
                                            MsOperandFlags flags) {
  return (MsOperand){
      .kind = MS_OPERAND_REG, .flags = flags, .reg = reg, .text = ms_arch_register_name(arch, reg)};
}

static inline bool ms_operand_is_def(const MsOperand *operand) {
  return operand->kind == MS_OPERAND_REG && (operand->flags & MS_OPERAND_DEF);
}

static inline bool ms_operand_is_use(const MsOperand *operand) {
  return operand->kind == MS_OPERAND_REG && !(operand->flags & MS_OPERAND_DEF);
}

static inline bool ms_operand_is_virtual(const MsOperand *operand) {
  return operand->kind == MS_OPERAND_REG && ms_reg_is_virtual(operand->reg);
}
