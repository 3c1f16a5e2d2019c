/* Chooses where links meet boxes. */
#pragma once

#include "layout/ms-plan.h"

/* The x coordinates of a link's ends. It is straight if they are equal. */
typedef struct {
  int64_t from;
  int64_t to;
} MsPins;

/* By link. The caller frees it. `x` and `half_widths` are by item. */
MsPins *ms_choose_ports(const MsPlan *plan, const int64_t *x, const int64_t *half_widths);

/* Whether a link is drawn. */
static inline bool ms_plan_draws(const MsPlan *plan, uint32_t link) {
  return plan->wiring->links[link].kind != MS_LINK_ABSENT &&
         !plan->flow->edges[ms_link_edge(link)].is_hidden;
}
