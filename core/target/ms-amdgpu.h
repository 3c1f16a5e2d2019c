/* What LLVM knows about AMDGPU opcodes: their formats, operands, other forms and encodings.
 * Including this header also gives the registers and the subtarget.
 *
 * Everything here is constant and lives as long as the process. Each function takes any opcode, or
 * NULL, and answers "none" for what is not an AMDGPU opcode. */
#pragma once

#include "target/ms-amdgpu-register.h"
#include "target/ms-amdgpu-subtarget.h"

/* LLVM's TSFlags, and facts that it keeps in side tables. */
typedef enum {
  MS_AMDGPU_SALU,
  MS_AMDGPU_VALU,
  MS_AMDGPU_SOP1,
  MS_AMDGPU_SOP2,
  MS_AMDGPU_SOPC,
  MS_AMDGPU_SOPK,
  MS_AMDGPU_SOPP,
  MS_AMDGPU_VOP1,
  MS_AMDGPU_VOP2,
  MS_AMDGPU_VOPC,
  MS_AMDGPU_VOP3,
  MS_AMDGPU_VOP3P,
  MS_AMDGPU_VINTRP,
  MS_AMDGPU_SDWA,
  MS_AMDGPU_DPP,
  MS_AMDGPU_TRANS,
  MS_AMDGPU_MUBUF,
  MS_AMDGPU_MTBUF,
  MS_AMDGPU_SMRD,
  MS_AMDGPU_MIMG,
  MS_AMDGPU_VIMAGE,
  MS_AMDGPU_VSAMPLE,
  MS_AMDGPU_EXP,
  MS_AMDGPU_FLAT,
  MS_AMDGPU_DS,
  MS_AMDGPU_SPILL,
  MS_AMDGPU_LDSDIR,
  MS_AMDGPU_VINTERP,
  MS_AMDGPU_VOP3_OPSEL,
  MS_AMDGPU_FP_CLAMP,
  MS_AMDGPU_INT_CLAMP,
  MS_AMDGPU_PACKED,
  MS_AMDGPU_FPDP_ROUNDING, /* Rounds by the mode for double and half precision. */
  MS_AMDGPU_MAI,
  MS_AMDGPU_DOT,
  MS_AMDGPU_WMMA,
  MS_AMDGPU_SWMMAC,
  MS_AMDGPU_TRUE16, /* What AMDGPU::isTrue16Inst answers. */
  MS_AMDGPU_N_FLAGS,
} MsAmdgpuFlag;

/* LLVM's OpName. */
typedef enum {
  MS_OPNAME_NONE,
  MS_OPNAME_VDST,
  MS_OPNAME_SDST,
  MS_OPNAME_OLD,
  MS_OPNAME_VDST_IN,
  MS_OPNAME_SRC0,
  MS_OPNAME_SRC1,
  MS_OPNAME_SRC2,
  MS_OPNAME_SRC0_MODIFIERS,
  MS_OPNAME_SRC1_MODIFIERS,
  MS_OPNAME_SRC2_MODIFIERS,
  MS_OPNAME_CLAMP,
  MS_OPNAME_OMOD,
  MS_OPNAME_OP_SEL,
  MS_OPNAME_OP_SEL_HI,
  MS_OPNAME_NEG_LO,
  MS_OPNAME_NEG_HI,
  MS_OPNAME_BYTE_SEL,
  MS_OPNAME_BITOP3,
  MS_OPNAME_DPP_CTRL,
  MS_OPNAME_ROW_MASK,
  MS_OPNAME_BANK_MASK,
  MS_OPNAME_BOUND_CTRL,
  MS_OPNAME_FI,
  MS_OPNAME_DPP8,
  MS_OPNAME_DST_SEL,
  MS_OPNAME_DST_UNUSED,
  MS_OPNAME_SRC0_SEL,
  MS_OPNAME_SRC1_SEL,
  MS_OPNAME_SIMM16,
  MS_OPNAME_IMM,
  MS_OPNAME_ROUND,
  MS_OPNAME_VADDR,
  MS_OPNAME_SADDR,
  MS_OPNAME_VDATA,
  MS_OPNAME_OFFSET,
  MS_OPNAME_CPOL,
  MS_OPNAME_ADDR,
  MS_OPNAME_DATA,
  MS_OPNAME_DATA0,
  MS_OPNAME_DATA1,
  MS_OPNAME_OFFSET0,
  MS_OPNAME_OFFSET1,
  MS_OPNAME_GDS,
  MS_OPNAME_SBASE,
  MS_OPNAME_SOFFSET,
  MS_OPNAME_SDATA,
  MS_OPNAME_SRSRC,
  MS_OPNAME_SWZ,
  MS_OPNAME_FORMAT,
  MS_OPNAME_SSAMP,
  MS_OPNAME_DMASK,
  MS_OPNAME_UNORM,
  MS_OPNAME_R128,
  MS_OPNAME_TFE,
  MS_OPNAME_LWE,
  MS_OPNAME_DA,
  MS_OPNAME_D16,
  MS_OPNAME_DIM,
  MS_OPNAME_A16,
  MS_OPNAME_VADDR0,
  MS_OPNAME_VADDR1,
  MS_OPNAME_VADDR2,
  MS_OPNAME_VADDR3,
  MS_OPNAME_RSRC,
  MS_OPNAME_SAMP,
  MS_N_OPNAMES,
} MsOpName;

/* What an operand may hold. */
typedef enum {
  MS_SLOT_OTHER,
  MS_SLOT_REGISTER,
  MS_SLOT_IMMEDIATE,
  MS_SLOT_SOURCE,        /* A register, an inline constant or a literal: OPERAND_REG_IMM_*. */
  MS_SLOT_INLINE_SOURCE, /* A register or an inline constant: OPERAND_REG_INLINE_*. */
  MS_SLOT_LITERAL,       /* OPERAND_KIMM*. */
  MS_SLOT_MODIFIERS,     /* OPERAND_INPUT_MODS. */
} MsSlotKind;

/* How a source or a literal is read. */
typedef enum {
  MS_VALUE_UNTYPED,
  MS_VALUE_I16,
  MS_VALUE_I32,
  MS_VALUE_I64,
  MS_VALUE_F16,
  MS_VALUE_BF16,
  MS_VALUE_F32,
  MS_VALUE_F64,
  MS_VALUE_V2I16,
  MS_VALUE_V2F16,
  MS_VALUE_V2BF16,
  MS_VALUE_V2I32,
  MS_VALUE_V2F32,
} MsValueType;

/* One explicit operand of an opcode. Slots count from 0, definitions first, as in LLVM. */
typedef struct {
  MsOpName name;
  MsSlotKind kind;
  MsValueType type;
  int tied_to; /* For a use, the definition that it is tied to; otherwise -1. */
  bool early_clobber;
} MsSlot;

/* The bits of a src*_modifiers operand. Integer sources give bit 0 or bit 4 to sign extension. */
enum {
  MS_SRC_MOD_NEG = 1 << 0,
  MS_SRC_MOD_ABS = 1 << 1, /* Negates the high half of a packed source. */
  MS_SRC_MOD_OP_SEL_0 = 1 << 2,
  MS_SRC_MOD_OP_SEL_1 = 1 << 3, /* On src0 of an opcode that is not packed: the result's half. */
  MS_SRC_MOD_SEXT = 1 << 4,
};

/* LLVM's maps from an opcode to another form of it. */
typedef enum {
  MS_AMDGPU_MAP_DPP32,        /* getDPPOp32: from the _e32 form. */
  MS_AMDGPU_MAP_DPP64,        /* getDPPOp64: from the _e64 form. */
  MS_AMDGPU_MAP_E32,          /* getVOPe32 */
  MS_AMDGPU_MAP_E64,          /* getVOPe64 */
  MS_AMDGPU_MAP_COMMUTE_REV,  /* getCommuteRev: V_SUB to V_SUBREV. */
  MS_AMDGPU_MAP_COMMUTE_ORIG, /* getCommuteOrig: V_SUBREV to V_SUB. */
  MS_AMDGPU_N_MAPS,
} MsAmdgpuMap;

const MsArch *ms_amdgpu_arch(void);
/* One hash lookup, generic opcodes included. Opcodes compare by address. NULL if unknown. */
const MsOpcode *ms_amdgpu_opcode(const char *name);

bool ms_amdgpu_is(const MsOpcode *opcode, MsAmdgpuFlag flag);
/* -1 if the opcode has no such operand. Takes constant time. */
int ms_amdgpu_operand_index(const MsOpcode *opcode, MsOpName name);
/* LLVM's spelling: "src0_modifiers". */
const char *ms_opname_text(MsOpName name);
/* A nameless MS_SLOT_OTHER if `index` is past the explicit operands. */
MsSlot ms_amdgpu_slot(const MsOpcode *opcode, uint32_t index);
/* The class that the slot asks for, which may depend on the processor. NULL if it asks for none. */
const MsRegClass *ms_amdgpu_slot_class(const MsOpcode *opcode, uint32_t index,
                                       const MsTarget *target);
/* As the opcode declares them: wave32 code has $vcc_lo where these have $vcc. */
const MsPhysReg *ms_amdgpu_implicit_uses(const MsOpcode *opcode, uint32_t *count);
const MsPhysReg *ms_amdgpu_implicit_defs(const MsOpcode *opcode, uint32_t *count);

/* NULL if there is no such form. The form may have no encoding on a given target. */
const MsOpcode *ms_amdgpu_map(const MsOpcode *opcode, MsAmdgpuMap map);
/* Whether SIInstrInfo::pseudoToMCOpcode gives an opcode on the target's processor. */
bool ms_amdgpu_has_encoding(const MsOpcode *opcode, const MsTarget *target);
