/* Writes VALU instructions of any opcode with random, legal operands. */
#pragma once

#include "target/ms-amdgpu.h"

/* A function being written. Owns nothing. */
typedef struct {
  const MsTarget *target;
  GRand *rand;
  GString *body;
  GString *results; /* The operands of the final S_ENDPGM. */
  uint32_t n_regs;
} MsValuWriter;

/* The inputs, which ms_valu_write_inputs() defines. */
#define MS_VALU_LIVE_INS "$vgpr0, $vgpr1, $vgpr2_vgpr3, $vgpr4_vgpr5, $sgpr0, $sgpr1, $sgpr2_sgpr3"
void ms_valu_write_inputs(MsValuWriter *writer);

bool ms_valu_chance(const MsValuWriter *writer, int percent);
uint32_t ms_valu_pick(const MsValuWriter *writer, size_t count);
/* A VGPR input, or a part of one, of 32 or 64 bits. */
const char *ms_valu_input(const MsValuWriter *writer, uint32_t bits);
const char *ms_valu_vgpr_class(uint32_t bits);
/* The input that is a lane mask, and what follows "$vcc" or "$exec" at this wave size. */
const char *ms_valu_mask(const MsValuWriter *writer);
const char *ms_valu_wave_suffix(const MsValuWriter *writer);

/* Whether there is a register class for each of the opcode's operands. */
bool ms_valu_can_write(const MsTarget *target, const MsOpcode *opcode);
/* Whether the opcode has that operand, and it can be a VGPR of `bits`. */
bool ms_valu_takes(const MsTarget *target, const MsOpcode *opcode, MsOpName name, uint32_t bits);
/* Writes an instruction. `sources` gives src0 to src2, or NULL for any. */
void ms_valu_write(MsValuWriter *writer, const MsOpcode *opcode, const char *const sources[3]);
