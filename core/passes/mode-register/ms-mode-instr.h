/* What single instructions have to do with the MODE register, and the ones that the pass makes. */
#pragma once

#include "mir/ms-instr.h"
#include "passes/mode-register/ms-mode-status.h"

typedef enum {
  MS_ROLE_NONE,
  MS_ROLE_ROUNDS,             /* Needs `status` for its result. */
  MS_ROLE_LEAVES,             /* A call or a return: the code at the other end expects `status`. */
  MS_ROLE_SETS,               /* Writes `status` from an immediate. */
  MS_ROLE_SETS_FROM_REGISTER, /* Writes the bits `status.chosen`. */
  MS_ROLE_ROUND_MODE,         /* S_ROUND_MODE, which LLVM's pass does not see. */
  MS_ROLE_UNKNOWN,            /* Names $mode, but the table does not have its opcode. */
} MsModeRole;

typedef struct {
  MsModeRole role;
  MsModeStatus status;
  const MsOpcode *lowers_to; /* For an FPTRUNC_ROUND pseudo, the conversion that it becomes. */
} MsModeEffect;

enum {
  MS_N_MODE_OPCODES = 15
};

/* The opcodes with a role of their own, looked up once for a function. */
typedef struct {
  const MsOpcode *special[MS_N_MODE_OPCODES];
} MsModeOpcodes;

void ms_mode_opcodes_init(MsModeOpcodes *opcodes);
MsModeEffect ms_mode_effect(const MsModeOpcodes *opcodes, const MsInstr *instr);

/* An S_SETREG_IMM32_B32 of the known bits of `write`, which lie in MODE.round_dp. */
MsInstr *ms_mode_write_new(MsArena *arena, MsModeStatus write);
/* The pseudo without its rounding operand, as the opcode `conversion`. */
MsInstr *ms_mode_lower_pseudo(MsArena *arena, const MsInstr *pseudo, const MsOpcode *conversion);
