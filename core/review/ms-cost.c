#include "review/ms-cost.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>

MsCost ms_cost_new(const char *target, const MsResources *base, const MsResources *head) {
  MsCost cost = {.target = target};
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    cost.base[figure] = base ? base->figures[figure] : MS_UNKNOWN_FIGURE;
    cost.head[figure] = head ? head->figures[figure] : MS_UNKNOWN_FIGURE;
  }
  return cost;
}

void ms_cost_add(MsCost *total, const MsCost *cost) {
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    if (!ms_cost_knows(cost, figure))
      continue;
    total->base[figure] = MAX(total->base[figure], 0) + cost->base[figure];
    total->head[figure] = MAX(total->head[figure], 0) + cost->head[figure];
  }
}

MsBalance ms_cost_balance(const MsCost *cost) {
  if (ms_cost_loss(cost, MS_FIGURE_OCCUPANCY) > 0 || ms_cost_loss(cost, MS_FIGURE_SPILLS) > 0)
    return MS_BALANCE_WORSE;
  bool knows = false, loses = false, gains = false;
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    knows |= ms_cost_knows(cost, figure);
    loses |= ms_cost_loss(cost, figure) > 0;
    gains |= ms_cost_loss(cost, figure) < 0;
  }
  if (loses)
    return gains ? MS_BALANCE_MIXED : MS_BALANCE_WORSE;
  return gains ? MS_BALANCE_BETTER : knows ? MS_BALANCE_EVEN : MS_BALANCE_UNKNOWN;
}

int64_t ms_cost_severity(const MsCost *cost) {
  /* In bytes of code, roughly. They only order a list, and no verdict rests on them. */
  static const int64_t weights[MS_N_FIGURES] = {
      [MS_FIGURE_INSTRUCTIONS] = 4, [MS_FIGURE_LOOP_INSTRUCTIONS] = 32,
      [MS_FIGURE_BYTES] = 1,        [MS_FIGURE_VGPRS] = 16,
      [MS_FIGURE_AGPRS] = 16,       [MS_FIGURE_SGPRS] = 2,
      [MS_FIGURE_REGISTERS] = 2,    [MS_FIGURE_SPILLS] = 64,
      [MS_FIGURE_RELOADS] = 64,     [MS_FIGURE_WAITS] = 8,
      [MS_FIGURE_SCRATCH] = 4,      [MS_FIGURE_LDS] = 1,
      [MS_FIGURE_OCCUPANCY] = 4096};
  int64_t severity = 0;
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
    severity += CLAMP(ms_cost_loss(cost, figure), 0, INT32_MAX) * weights[figure];
  return severity;
}

const char *ms_balance_word(MsBalance balance) {
  static const char *const words[MS_N_BALANCES] = {[MS_BALANCE_WORSE] = N_("worse"),
                                                   [MS_BALANCE_MIXED] = N_("mixed"),
                                                   [MS_BALANCE_BETTER] = N_("better"),
                                                   [MS_BALANCE_EVEN] = N_("even")};
  return words[balance];
}

const char *ms_balance_name(MsBalance balance) {
  return ms_balance_word(balance) ? _(ms_balance_word(balance)) : "";
}

char *ms_cost_format_delta(const MsCost *cost, MsFigure figure) {
  int64_t delta = ms_cost_delta(cost, figure);
  return delta == 0 ? g_strdup("")
                    : g_strdup_printf("%s%" PRId64, delta > 0 ? "+" : "−", ABS(delta));
}

char *ms_cost_describe(const MsCost *cost) {
  GString *text = g_string_new(NULL);
  for (int sign = 1; sign >= -1; sign -= 2)
    for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++)
      if (sign * ms_cost_loss(cost, figure) > 0)
        g_string_append_printf(text, "%s%s %" PRId64 " → %" PRId64, text->len ? ", " : "",
                               ms_figure_name(figure), cost->base[figure], cost->head[figure]);
  return g_string_free(text, false);
}

const char *ms_figure_short_name(MsFigure figure) {
  static const char *const names[MS_N_FIGURES] = {[MS_FIGURE_INSTRUCTIONS] = N_("Instrs"),
                                                  [MS_FIGURE_LOOP_INSTRUCTIONS] = N_("In Loops"),
                                                  [MS_FIGURE_BYTES] = N_("Bytes"),
                                                  [MS_FIGURE_REGISTERS] = N_("Regs"),
                                                  [MS_FIGURE_OCCUPANCY] = N_("Waves")};
  return names[figure] ? _(names[figure]) : ms_figure_name(figure);
}
