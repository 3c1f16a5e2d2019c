/* Says in words what happened to an instruction. */
#pragma once

#include "mir/ms-instr.h"

/* A translated sentence, for the caller to free. `old` is NULL for an instruction that was added,
 * and `new` for one that was removed. Otherwise the two must agree on identities. */
char *ms_describe_change(const MsInstr *old, const MsInstr *new);

/* "%3 = COPY", for the caller to free: in a list, the opcode alone does not tell one copy from the
 * next. */
char *ms_name_with_result(const MsInstr *instr);

/* Whether a physical register stands where a virtual one stood. */
bool ms_change_assigns_registers(const MsInstr *old, const MsInstr *new);
