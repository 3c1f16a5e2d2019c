/* What LLVM knows about the opcodes and registers of one back end, such as AMDGPU or X86.
 *
 * Everything here is constant, safe to use from any thread, and lives as long as the process. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct MsArch MsArch;
typedef struct MsOpcode MsOpcode;

/* A physical register's number in its architecture's table, from 1. 0 is no register. */
typedef uint32_t MsPhysReg;

typedef enum {
  MS_OPCODE_BRANCH = 1 << 0,
  MS_OPCODE_INDIRECT_BRANCH = 1 << 1,
  MS_OPCODE_BARRIER = 1 << 2, /* Control never falls through it. */
  MS_OPCODE_TERMINATOR = 1 << 3,
  MS_OPCODE_RETURN = 1 << 4,
  MS_OPCODE_CALL = 1 << 5,
  MS_OPCODE_MAY_LOAD = 1 << 6,
  MS_OPCODE_MAY_STORE = 1 << 7,
  MS_OPCODE_SIDE_EFFECTS = 1 << 8,
  MS_OPCODE_COMMUTABLE = 1 << 9,
  MS_OPCODE_VARIADIC = 1 << 10,
  MS_OPCODE_MOVE_REG = 1 << 11,
  MS_OPCODE_MOVE_IMM = 1 << 12,
  MS_OPCODE_COMPARE = 1 << 13,
  MS_OPCODE_CONVERGENT = 1 << 14,
  MS_OPCODE_META = 1 << 15,  /* Emits no code. */
  MS_OPCODE_DEBUG = 1 << 16, /* DBG_VALUE and its kin. */
  MS_OPCODE_PHI = 1 << 17,   /* PHI or G_PHI. */
} MsOpcodeFlags;

/* The opcodes that every target has (COPY, PHI, G_ADD…), and no registers. */
const MsArch *ms_arch_generic(void);
/* `triple` may also be a name that llc's -march takes. NULL if LLVM has no such back end. */
const MsArch *ms_arch_for_triple(const char *triple);
/* Every back end in turn, then NULL. */
const MsArch *ms_arch_nth(size_t index);
/* LLVM's name for the back end: "AMDGPU". */
const char *ms_arch_name(const MsArch *arch);
/* A triple that llc takes for this back end: "amdgcn". */
const char *ms_arch_default_triple(const MsArch *arch);
bool ms_arch_is_amdgpu(const MsArch *arch);

/* Finds the generic opcodes too. NULL if unknown. `name` need not end in a NUL. */
const MsOpcode *ms_arch_find_opcode(const MsArch *arch, const char *name, size_t length);
/* Every opcode in turn, the generic ones first, then NULL. */
const MsOpcode *ms_arch_nth_opcode(const MsArch *arch, size_t index);
const char *ms_opcode_name(const MsOpcode *opcode);
/* None for NULL. */
MsOpcodeFlags ms_opcode_flags(const MsOpcode *opcode);
/* Explicit operands, definitions included. A variadic opcode may have more. */
uint32_t ms_opcode_n_operands(const MsOpcode *opcode);
uint32_t ms_opcode_n_defs(const MsOpcode *opcode);

/* `name` is as MIR spells it, without the `$`. 0 if unknown. */
MsPhysReg ms_arch_find_register(const MsArch *arch, const char *name, size_t length);
const char *ms_arch_register_name(const MsArch *arch, MsPhysReg reg);
/* The register's units, ascending: the smallest pieces that it is made of. Two registers overlap
 * when they share one. */
const uint16_t *ms_arch_register_units(const MsArch *arch, MsPhysReg reg, uint32_t *n_units);
uint32_t ms_arch_n_units(const MsArch *arch);
/* Whether no function may allocate any part of it, as with $wzr, $rsp and $eflags; and whether some
 * part is lost to a frame pointer. AMDGPU has neither kind in the table. */
bool ms_arch_register_is_reserved(const MsArch *arch, MsPhysReg reg);
bool ms_arch_register_is_of_frame(const MsArch *arch, MsPhysReg reg);
bool ms_arch_registers_overlap(const MsArch *arch, MsPhysReg a, MsPhysReg b);

/* Puts the table in the file `path`, which tools/target-table wrote, in place of the built-in one.
 * Call it at most once, before anything else in this folder and before any thread starts. */
bool ms_arch_load_table(const char *path, GError **error);
/* The version of LLVM that the table in use was made from: "22.1.0". */
const char *ms_arch_table_version(void);
