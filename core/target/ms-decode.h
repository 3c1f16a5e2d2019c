/* Says what an immediate operand means, in the words of the target's assembler. */
#pragma once

#include "target/ms-target.h"

/* Appends the meaning of `value` as explicit operand `index` of `opcode`, definitions counted:
 * "hwreg(MODE, 2, 2)", "row_shr:1", "vmcnt(0)", "1.0". Returns false, with nothing appended, where
 * the number says it all. `opcode` may be NULL. */
bool ms_decode_operand(const MsTarget *target, const MsOpcode *opcode, uint32_t index,
                       int64_t value, GString *out);

/* The `value` of MIR's name for the operand of an AMDGPU wait or delay: ".Vmcnt_0_Lgkmcnt_0",
 * ".AllOff", ".id0_VALU_DEP_1". Returns the bits that have a meaning, or 0 if it is no such name.
 */
uint64_t ms_encode_wait(const MsTarget *target, const char *opcode, const char *text,
                        int64_t *value);

/* "RNE", "RTP", "RTN" or "RTZ", for the low two bits of `mode` as the MODE register has them. */
const char *ms_decode_round_mode(uint32_t mode);

/* Which explicit operand of a conditional branch holds its condition code, or -1. */
int ms_decode_condition_index(const MsArch *arch, const MsOpcode *opcode);
/* Appends a short label for the taken edge of a conditional branch: "vccz", "scc1", "ne", "ltu".
 * `condition` is the operand that ms_decode_condition_index names, if any. Returns false, with
 * nothing appended, if there is nothing to say. */
bool ms_decode_branch(const MsArch *arch, const MsOpcode *opcode, int64_t condition, GString *out);

/* The same from the mnemonic of a conditional branch in assembly: "jle", "b.ne", "bgez". */
bool ms_decode_branch_mnemonic(const char *mnemonic, GString *out);

/* The label for the other edge of a branch whose taken one is `taken`: "execnz", "then". NULL if
 * there is no better word than "otherwise". */
const char *ms_decode_branch_not_taken(const MsOpcode *opcode, const char *taken);

enum {
  MS_DPP_OUT_OF_BOUNDS = -1, /* There is no lane to read: `bound_ctrl` decides what happens. */
  MS_DPP_INVALID = -2,       /* No such control. */
};

/* The lane that `lane` reads under a dpp_ctrl, whatever the masks and EXEC say. */
int ms_dpp_source_lane(int64_t dpp_ctrl, uint32_t lane, uint32_t wave_size);
/* The same for a dpp8 selector, under which every lane has a source. */
int ms_dpp8_source_lane(int64_t dpp8, uint32_t lane);
/* Whether row_mask and bank_mask let `lane` write. */
bool ms_dpp_lane_enabled(int64_t row_mask, int64_t bank_mask, uint32_t lane);
/* Appends "row_shr:1" or "quad_perm:[1,0,3,2]"; false if there is no such control. */
bool ms_dpp_describe(const MsTarget *target, int64_t dpp_ctrl, GString *out);
