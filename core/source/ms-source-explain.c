#include "source/ms-source-explain.h"

#include "base/ms-error.h"
#include "check/ms-check.h"
#include "timeline/diff/ms-diff.h"

#include <glib/gi18n-lib.h>

const MsPass *ms_source_entry_built_in(const MsSourceEntry *entry) {
  const MsPass *pass = NULL;
  for (size_t i = 0; entry->pass && (pass = ms_pass_nth(i)); i++) {
    if (g_strcmp0(pass->llc_pass, entry->pass) == 0)
      break;
  }
  return pass;
}

/* Counts what sets a built-in pass's result apart from llc's. */
static uint32_t count_differences(const MsStage *ours, const MsFunction *theirs) {
  g_autoptr(MsStage) gap = ms_diff(ours->after, theirs, NULL, MS_RECORD_EDITS_ONLY);
  const MsChangeCounts *counts = &gap->counts;
  return counts->added + counts->removed + counts->changed + counts->moved + counts->blocks;
}

static const MsRevision *find_agreeing_revision(MsPassChoice choice, MsFunction *input,
                                                const MsFunction *theirs) {
  for (const MsRevision *revision = choice.pass->revisions; revision->name; revision++) {
    if (revision == choice.revision)
      continue;
    g_autoptr(MsStage) stage =
        ms_pass_run((MsPassChoice){choice.pass, revision}, input, MS_RECORD_EDITS_ONLY);
    if (count_differences(stage, theirs) == 0)
      return revision;
  }
  return NULL;
}

static char *describe_difference(MsPassChoice choice, MsFunction *input, const MsFunction *theirs,
                                 uint32_t count) {
  const MsRevision *revision = find_agreeing_revision(choice, input, theirs);
  if (revision)
    return g_strdup_printf(
        _("This llc did something else: its result is that of the revision “%s”."), revision->name);
  if (!g_str_equal(choice.pass->name, choice.pass->llc_pass))
    return g_strdup_printf(
        g_dngettext(
            GETTEXT_PACKAGE,
            "These steps are one part of %s. This llc’s result differs from theirs in %u place.",
            "These steps are one part of %s. This llc’s result differs from theirs in %u places.",
            count),
        choice.pass->llc_pass, count);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE,
                  "This llc did something else: its result differs from these steps’ in %u place.",
                  "This llc did something else: its result differs from these steps’ in %u places.",
                  count),
      count);
}

bool ms_source_explain(MsSource *source, size_t function, size_t entry, MsPassChoice choice,
                       MsExplanation *explanation, GError **error) {
  if (entry == 0) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_USAGE,
                        _("the timeline starts after this pass, so its input is not known"));
    return false;
  }
  g_autoptr(MsFunction) input = ms_source_read_function(source, function, entry - 1, error);
  g_autoptr(MsFunction) theirs =
      input ? ms_source_read_function(source, function, entry, error) : NULL;
  if (!theirs)
    return false;
  g_autoptr(MsStage) ours = ms_pass_run(choice, input, MS_RECORD_STEPS);
  *explanation = (MsExplanation){.stage = ms_check_statically(ours)};
  MsFailureKind failure = ms_source_entry(source, function, entry).failure_kind;
  bool has_result = failure == MS_FAILURE_NONE || failure == MS_FAILURE_REJECTED;
  uint32_t count = count_differences(ours, theirs);
  explanation->agrees = !ours->refusal && has_result && count == 0;
  if (ours->refusal)
    explanation->verdict = g_strdup(ours->refusal);
  else if (!has_result)
    explanation->verdict =
        g_strdup(_("This llc left no result of the pass to compare these steps with."));
  else if (count == 0)
    explanation->verdict = g_strdup(_("This llc came to the same result as these steps."));
  else
    explanation->verdict = describe_difference(choice, input, theirs, count);
  return true;
}

void ms_explanation_clear(MsExplanation *explanation) {
  g_clear_pointer(&explanation->stage, ms_stage_unref);
  g_clear_pointer(&explanation->verdict, g_free);
}
