/* Where in a timeline registers are allocated, and what each entry leaves for the allocator. */
#pragma once

#include "resources/ms-spills.h"
#include "target/pools/ms-pools.h"
#include "timeline/ms-timeline.h"

bool ms_entry_allocates(const MsEntry *entry);
/* Which registers the entry allocates ("SGPR"), where several runs share the work; or NULL. */
const char *ms_timeline_allocated_kind(const MsTimeline *timeline, size_t entry);

/* The entry whose pressure decides what is spilled: the last to change the code before the first
 * allocator, or without one the last of machine code. MS_NO_ENTRY if there is only LLVM IR. */
size_t ms_timeline_find_peak_entry(const MsTimeline *timeline);

/* Of one entry's result. Owns nothing. */
typedef struct {
  bool is_known; /* Not for LLVM IR, or a result that cannot be read. */
  MsLoad peak;
  MsLoad budget;
  MsSpillCount added;           /* By an allocator, in instructions. */
  MsSpillCount added_registers; /* The same as ms_count_spills() has it. */
  MsRegPool spilled_pool;       /* If it adds spills: where most are from, or MS_NO_POOL. */
} MsEntryLoad;

/* Blocks. */
MsEntryLoad ms_timeline_measure(const MsTimeline *timeline, size_t entry);
