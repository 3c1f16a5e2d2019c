#include "check/pipeline/ms-verdict-summary.h"

#include <glib/gi18n-lib.h>

struct MsVerdictSummary {
  MsVerdict *worst;
  uint32_t n_verdicts, n_cleared;
  GPtrArray *undecided; /* The passes' names, as far as the first that is wrong. */
  GPtrArray *out_of_scope;
};

MsVerdictSummary *ms_verdict_summary_new(void) {
  MsVerdictSummary *summary = g_new0(MsVerdictSummary, 1);
  summary->undecided = g_ptr_array_new_null_terminated(0, g_free, true);
  summary->out_of_scope = g_ptr_array_new_null_terminated(0, g_free, true);
  return summary;
}

void ms_verdict_summary_free(MsVerdictSummary *summary) {
  g_clear_pointer(&summary->worst, ms_verdict_unref);
  g_ptr_array_unref(summary->undecided);
  g_ptr_array_unref(summary->out_of_scope);
  g_free(summary);
}

typedef enum {
  UNCHANGED,
  OUT_OF_SCOPE,
  CLEARED,
  UNDECIDED,
  WRONG
} Rank;

static Rank rank(const MsVerdict *verdict) {
  if (verdict->kind == MS_VERDICT_OK)
    return ms_stage_changes(verdict->stage) ? CLEARED : UNCHANGED;
  if (verdict->kind == MS_VERDICT_WRONG)
    return WRONG;
  return ms_verdict_is_out_of_scope(verdict) ? OUT_OF_SCOPE : UNDECIDED;
}

static void add_name(GPtrArray *names, const char *name) {
  if (name && !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
    g_ptr_array_add(names, g_strdup(name));
}

void ms_verdict_summary_add(MsVerdictSummary *summary, MsVerdict *verdict) {
  summary->n_verdicts++;
  summary->n_cleared += rank(verdict) == CLEARED;
  if (rank(verdict) == OUT_OF_SCOPE)
    add_name(summary->out_of_scope, verdict->stage->pass);
  if (rank(verdict) == UNDECIDED && !(summary->worst && rank(summary->worst) == WRONG))
    add_name(summary->undecided, verdict->stage->pass);
  if (!summary->worst || rank(verdict) > rank(summary->worst)) {
    g_clear_pointer(&summary->worst, ms_verdict_unref);
    summary->worst = ms_verdict_ref(verdict);
  }
}

MsVerdict *ms_verdict_summary_worst(const MsVerdictSummary *summary) {
  return summary->worst;
}

static void append_names(GString *line, const char *format, const GPtrArray *names, guint first) {
  if (names->len <= first)
    return;
  g_autofree char *list = g_strjoinv(", ", (char **)names->pdata + first);
  g_string_append_c(line, ' ');
  g_string_append_printf(line, format, list);
}

char *ms_verdict_summary_line(const MsVerdictSummary *summary) {
  const MsVerdict *worst = summary->worst;
  if (summary->n_verdicts == 1 || rank(worst) == UNCHANGED ||
      !ms_arch_is_amdgpu(ms_target_arch(worst->stage->after->target)))
    return g_strdup(worst->summary);
  GString *line = g_string_new(NULL);
  /* One pass's coverage would pass for that of them all. */
  if (rank(worst) == CLEARED && summary->n_cleared > 1)
    g_string_printf(line,
                    g_dngettext(GETTEXT_PACKAGE,
                                "No difference after the %u pass that was checked.",
                                "No difference after any of the %u passes that were checked.",
                                summary->n_cleared),
                    summary->n_cleared);
  else if (worst->stage->pass)
    g_string_printf(line, "%s: %s", worst->stage->pass, worst->summary);
  else
    g_string_assign(line, worst->summary);
  if (rank(worst) == WRONG)
    append_names(line, _("Undecided ahead of it: %s."), summary->undecided, 0);
  else
    append_names(line, _("Also undecided: %s."), summary->undecided, 1);
  g_string_append_printf(line, " %s",
                         _("The check starts after instruction selection, and does not cover "
                           "hazards, caches or other waves."));
  append_names(line, _("Not judged: %s."), summary->out_of_scope, 0);
  return g_string_free(line, false);
}
