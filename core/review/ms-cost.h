/* Better or worse: what a function, or all those of a target, cost before and after. */
#pragma once

#include "resources/ms-resources.h"

/* From the least welcome on. */
typedef enum {
  MS_BALANCE_WORSE,
  MS_BALANCE_MIXED,
  MS_BALANCE_BETTER,
  MS_BALANCE_EVEN,
  MS_BALANCE_UNKNOWN, /* No figure is known of both sides. */
  MS_N_BALANCES,
} MsBalance;

/* Owns nothing. Any figure may be MS_UNKNOWN_FIGURE. */
typedef struct {
  const char *target; /* Its label. */
  int64_t base[MS_N_FIGURES];
  int64_t head[MS_N_FIGURES];
} MsCost;

/* Either side may be NULL. */
MsCost ms_cost_new(const char *target, const MsResources *base, const MsResources *head);
/* Adds the figures that both sides of `cost` know. */
void ms_cost_add(MsCost *total, const MsCost *cost);

static inline bool ms_cost_knows(const MsCost *cost, MsFigure figure) {
  return cost->base[figure] != MS_UNKNOWN_FIGURE && cost->head[figure] != MS_UNKNOWN_FIGURE;
}

/* 0 if it is not known. */
static inline int64_t ms_cost_delta(const MsCost *cost, MsFigure figure) {
  return ms_cost_knows(cost, figure) ? cost->head[figure] - cost->base[figure] : 0;
}

/* The delta, with the sign that makes a regression positive. */
static inline int64_t ms_cost_loss(const MsCost *cost, MsFigure figure) {
  return ms_figure_is_better_high(figure) ? -ms_cost_delta(cost, figure)
                                          : ms_cost_delta(cost, figure);
}

/* Better only if no figure is worse. Lost occupancy or a new spill is worse whatever is gained. */
MsBalance ms_cost_balance(const MsCost *cost);
/* For ordering regressions among themselves: the losses, weighed. */
int64_t ms_cost_severity(const MsCost *cost);

/* Untranslated: "worse". NULL for MS_BALANCE_UNKNOWN. */
const char *ms_balance_word(MsBalance balance);
/* Translated, and empty for that. */
const char *ms_balance_name(MsBalance balance);
/* These are for the caller to free. "+3" or "−1"; empty for no change. */
char *ms_cost_format_delta(const MsCost *cost, MsFigure figure);
/* The figures that change, losses first: "VGPRs 33 → 49, Instructions 1732 → 1577". */
char *ms_cost_describe(const MsCost *cost);
/* A heading for a narrow column, translated. */
const char *ms_figure_short_name(MsFigure figure);
