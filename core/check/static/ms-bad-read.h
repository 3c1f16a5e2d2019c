/* Finds reads of registers that hold nothing. Private to this folder. */
#pragma once

#include "mir/ms-function.h"

typedef enum {
  MS_READ_AFTER_KILL,
  MS_READ_UNDEFINED,
  MS_N_BAD_READS
} MsBadReadKind;

typedef struct {
  const MsInstr *instr; /* NULL if there is no such read. */
  const MsOperand *operand;
  const MsInstr *killer;
  GArray *path; /* Of MsBlockId: from the kill, or the entry, to the read. */
} MsBadRead;

/* The first of each kind. Owns the paths. */
typedef struct {
  MsBadRead first[MS_N_BAD_READS];
} MsBadReads;

/* Looks at each block alone, as LLVM's verifier does. */
void ms_find_bad_physical_reads(const MsFunction *function, MsBadReads *reads);
/* Follows every path, for the registers whose index is set in `wanted`. */
void ms_find_bad_virtual_reads(const MsFunction *function, const bool *wanted, MsBadReads *reads);

/* Keeps `read` unless there is one of its kind already. Takes its path, where NULL is `block`. */
void ms_bad_reads_add(MsBadReads *reads, MsBadRead read, MsBlockId block);
void ms_bad_reads_clear(MsBadReads *reads);

/* The members of a bundle read at once, and its head speaks for them. */
static inline bool ms_operand_needs_value(const MsInstr *instr, const MsOperand *operand) {
  return ms_operand_is_use(operand) && !instr->bundled &&
         !(operand->flags & (MS_OPERAND_UNDEF | MS_OPERAND_INTERNAL | MS_OPERAND_DEBUG_USE)) &&
         !ms_instr_is(instr, MS_OPCODE_DEBUG);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsBadReads, ms_bad_reads_clear)
