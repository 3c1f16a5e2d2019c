/* Which of llc's passes over LLVM IR to have it print.
 *
 * -print-changed leaves those out, and llc prints IR a token at a time, so printing after all of
 * them takes many times as long as compiling. A first run therefore finds the few that change
 * anything. After a pass over loops or regions llc prints only a part of the function, so that
 * result is had from ahead of the next pass. A plan is immutable, and owns its strings. */
#pragma once

#include "llc/ms-llc-job.h"

typedef struct MsIrPlan MsIrPlan;

typedef struct {
  const char *title;
  const char *argument; /* NULL if it is not known. */
  bool is_hidden;       /* llc cannot be made to print the function after it. */
} MsPlannedPass;

/* For one function, or (NULL) all. NULL if llc does not list its passes. Blocks while llc runs as
 * far as instruction selection. */
MsIrPlan *ms_ir_plan_new(const MsLlcJob *job, const char *function, GCancellable *cancellable);
void ms_ir_plan_free(MsIrPlan *plan);

/* `command` with the options that print what the plan needs, to free. `plan` may be NULL. */
char **ms_ir_plan_extend_command(const MsIrPlan *plan, char **command);

/* The passes in their order, then NULL. */
const MsPlannedPass *ms_ir_plan_nth(const MsIrPlan *plan, size_t index);
/* Whether any run of the pass says that it changes the function. */
bool ms_ir_plan_changes(const MsIrPlan *plan, const MsPlannedPass *pass, const char *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsIrPlan, ms_ir_plan_free)
