/* Which physical registers a function reads, and where one of them is live.
 *
 * The answers are about the function that was given, which must outlive this. Each is worked out
 * for the whole function when it is first asked for. */
#pragma once

#include "mir/ms-function.h"

typedef struct MsPhysicalReads MsPhysicalReads;

MsPhysicalReads *ms_physical_reads_new(const MsFunction *function);
void ms_physical_reads_free(MsPhysicalReads *reads);

/* Whether an operand reads exactly `reg`: what LLVM's use list of a physical register knows. */
bool ms_physical_reads_name(MsPhysicalReads *reads, MsReg reg);
/* Whether an operand reads any part of `reg`. */
bool ms_physical_reads_touch(MsPhysicalReads *reads, MsReg reg);
/* Whether the wave's $vcc holds a value that is still wanted just after the instruction. */
bool ms_physical_reads_vcc_after(MsPhysicalReads *reads, MsInstrId instr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsPhysicalReads, ms_physical_reads_free)
