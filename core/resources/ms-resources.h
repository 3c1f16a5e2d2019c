/* What a function costs: one plain value, in which any figure may be unknown.
 *
 * There are two ways to get one: ms_resources_count() looks at a function's rows, and an
 * MsResourceReport reads what llc printed. ms_resources_complete() joins them. */
#pragma once

#include "mir/ms-function.h"

typedef enum {
  MS_FIGURE_INSTRUCTIONS,      /* Rows that become code: no labels, debug rows or bundle heads. */
  MS_FIGURE_LOOP_INSTRUCTIONS, /* Those of them that are in a loop. */
  MS_FIGURE_BYTES,             /* Of code. */
  MS_FIGURE_VGPRS,
  MS_FIGURE_AGPRS,
  MS_FIGURE_SGPRS,
  MS_FIGURE_REGISTERS, /* On other targets than AMDGPU: how many different ones are used. */
  MS_FIGURE_SPILLS,    /* As ms-spills.h counts them. */
  MS_FIGURE_RELOADS,
  MS_FIGURE_WAITS,     /* AMDGPU's s_waitcnt, s_wait_* and s_nop. */
  MS_FIGURE_SCRATCH,   /* Bytes of stack; on AMDGPU, for each lane. */
  MS_FIGURE_LDS,       /* Bytes for each work-group. */
  MS_FIGURE_OCCUPANCY, /* Waves on each SIMD. */
  MS_N_FIGURES,
} MsFigure;

#define MS_UNKNOWN_FIGURE INT64_C(-1)

/* The kinds of the instruction mix. AMDGPU has the first seven, other targets the next three. */
typedef enum {
  MS_MIX_VALU,
  MS_MIX_SALU,
  MS_MIX_MATRIX,
  MS_MIX_VMEM,
  MS_MIX_SMEM,
  MS_MIX_LDS,
  MS_MIX_WAIT,
  MS_MIX_COMPUTE,
  MS_MIX_LOAD,
  MS_MIX_STORE,
  MS_MIX_BRANCH,
  MS_MIX_CALL,
  MS_MIX_OTHER,
  MS_N_MIX_KINDS,
} MsMixKind;

/* What keeps occupancy below the processor's most. */
typedef enum {
  MS_LIMITED_BY_VGPRS = 1 << 0,
  MS_LIMITED_BY_SGPRS = 1 << 1,
  MS_LIMITED_BY_LDS = 1 << 2,
  MS_LIMITED_BY_GROUP_SIZE = 1 << 3,
  MS_LIMITED_BY_ATTRIBUTE = 1 << 4, /* "amdgpu-waves-per-eu" */
} MsOccupancyLimits;

/* In place of a callee's name: one that llc cannot see, for which it assumes the module's most. */
#define MS_UNSEEN_CALLEE ""

/* Owns nothing. Its strings belong to the report that it came from. */
typedef struct {
  int64_t figures[MS_N_FIGURES];
  /* The function called, directly or not, whose need sets the figure; otherwise NULL. */
  const char *callees[MS_N_FIGURES];
  uint32_t mix[MS_N_MIX_KINDS]; /* Sums to the instructions, where those are known. */
  uint32_t most_waves;          /* The processor's highest occupancy, or 0. */
  MsOccupancyLimits limits;     /* None at the highest occupancy, or if the cause is unknown. */
  bool scratch_may_grow;        /* By recursion, an unseen callee or an object of variable size. */
  bool is_reported;             /* By llc, at least in part. */
} MsResources;

/* Every figure unknown. */
MsResources ms_resources_unknown(void);

static inline bool ms_resources_has(const MsResources *resources, MsFigure figure) {
  return resources->figures[figure] != MS_UNKNOWN_FIGURE;
}

/* Counts what the rows of a function in MIR or assembly show, with no llc. Registers are known once
 * none is virtual, and are those of this function alone. Occupancy is what they allow, on a known
 * processor. Takes time linear in the function, on any thread. */
MsResources ms_resources_count(const MsFunction *function);

/* Fills what `resources` does not know from `other`. */
void ms_resources_complete(MsResources *resources, const MsResources *other);

/* For JSON and scripts: "vgprs", "loop_instructions". */
const char *ms_figure_key(MsFigure figure);
/* Translated: "VGPRs". */
const char *ms_figure_name(MsFigure figure);
/* True of occupancy alone. */
static inline bool ms_figure_is_better_high(MsFigure figure) {
  return figure == MS_FIGURE_OCCUPANCY;
}

const char *ms_mix_kind_key(MsMixKind kind);
const char *ms_mix_kind_name(MsMixKind kind);
