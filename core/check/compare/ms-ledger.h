/* Which blocks of a change have run in trials where the two sides agreed. Private to this folder.
 */
#pragma once

#include "analysis/ms-dfs.h"
#include "check/compare/ms-changes.h"
#include "check/compare/ms-experiment.h"
#include "check/search/ms-reach.h"

/* How much such a trial shows. Each grade includes those before it. */
typedef enum {
  MS_GRADE_ANY,
  MS_GRADE_WHOLE, /* It ran to its end, where all that it computed shows. */
  MS_GRADE_SOUND, /* No undefined value decided its path. */
  MS_N_GRADES
} MsGrade;

typedef struct {
  const MsExperiment *experiment;
  const MsChanges *changes;
  MsDfs *dfs[MS_N_SIDES];
  MsReach reach[MS_N_SIDES][MS_N_GRADES];
  MsGrade needed;       /* For a trial to count. */
  bool *agrees_alone;   /* By block. */
  bool *follows_change; /* By block: whether it may use what a changed block computes. */
} MsLedger;

typedef enum {
  MS_BLOCK_NOT_WANTED,
  MS_BLOCK_COVERED,
  MS_BLOCK_NOT_COVERED,
} MsBlockStatus;

MsLedger ms_ledger_new(const MsExperiment *experiment, const MsChanges *changes);
void ms_ledger_clear(MsLedger *ledger);
/* Enters the experiment's latest runs. */
void ms_ledger_credit(MsLedger *ledger);

/* Of any block that control can reach, at a grade. */
MsBlockStatus ms_ledger_reach(const MsLedger *ledger, MsTrialSide side, MsBlockId block,
                              MsGrade grade);
/* Of a changed block, as far as it counts. */
MsBlockStatus ms_ledger_status_on(const MsLedger *ledger, MsTrialSide side, MsBlockId block);
MsBlockStatus ms_ledger_status(const MsLedger *ledger, MsBlockId block);
/* The verdict does not depend on such a block, but a wrong value may show only there. */
bool ms_ledger_is_unseen_user(const MsLedger *ledger, MsBlockId block);
