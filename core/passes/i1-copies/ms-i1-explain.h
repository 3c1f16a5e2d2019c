/* The steps of si-i1-copies that show its analyses. Without MS_RECORD_STEPS they cost nothing. */
#pragma once

#include "passes/i1-copies/ms-i1-lowering.h"

/* Begins a step about `instr`, and tints its row. */
void ms_i1_step(const MsI1Lowering *lowering, MsStepKind kind, const char *rule,
                const MsInstr *instr);

/* Each of these begins a step, from the members of `lowering` for the value being lowered. */
void ms_i1_explain_incomings(const MsI1Lowering *lowering, const MsInstr *phi);
void ms_i1_explain_bound(const MsI1Lowering *lowering, const MsInstr *def, uint32_t bound,
                         uint32_t loop_level);
void ms_i1_explain_sources(const MsI1Lowering *lowering, const MsInstr *phi);
void ms_i1_explain_entries(const MsI1Lowering *lowering, MsReg reg);

/* Adds to the current step that llc 22 crashes on `instr`, for the reason in `sentence`. In a
 * revision that stands for llc, the first such is a finding. The pass goes on either way. */
void ms_i1_llc_crashes(MsI1Lowering *lowering, const MsInstr *instr, const char *sentence);
