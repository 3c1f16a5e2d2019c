/* The parts of operand decoding, private to this folder. Each appends to `out` and returns true,
 * or appends nothing and returns false. */
#pragma once

#include "target/ms-amdgpu.h"
#include "target/ms-decode.h"

/* The 16-bit field of a scalar instruction: S_WAITCNT, S_SETREG_B32, S_SENDMSG and so on. */
bool ms_decode_simm16(const MsTarget *target, const char *opcode, int64_t value, GString *out);
bool ms_decode_wait(const MsTarget *target, const char *opcode, uint32_t value, GString *out);
/* A source operand's constant. */
bool ms_decode_constant(MsValueType type, int64_t value, GString *out);
/* A condition code of X86, AArch64, ARM or PowerPC, in a branch or in a select. */
bool ms_decode_condition(const MsArch *arch, const MsOpcode *opcode, uint32_t index, int64_t value,
                         GString *out);

/* Appends `names[value]`, unless there is none. */
bool ms_decode_name(const char *const *names, size_t n_names, int64_t value, GString *out);
#define MS_DECODE_NAME(names, value, out) ms_decode_name(names, G_N_ELEMENTS(names), value, out)
