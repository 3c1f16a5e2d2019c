#include "timeline/ms-explanation.h"

#include "base/ms-error.h"
#include "diff/ms-diff.h"
#include "diff/ms-text-diff.h"

#include <glib/gi18n-lib.h>

const MsPass *ms_source_entry_built_in(const MsSourceEntry *entry) {
  const MsPass *pass = NULL;
  for (size_t i = 0; entry->pass && entry->language == MS_LANGUAGE_MIR && (pass = ms_pass_nth(i));
       i++) {
    if (g_strcmp0(pass->llc_pass, entry->pass) == 0)
      break;
  }
  return pass;
}

static bool is_same_register(const MsOperand *a, const MsOperand *b) {
  return a->kind == MS_OPERAND_REG && b->kind == MS_OPERAND_REG && a->reg == b->reg &&
         a->flags == b->flags && g_strcmp0(a->subreg, b->subreg) == 0;
}

static bool is_reordered_phi(const MsInstr *old, const MsInstr *new) {
  if (!ms_instr_is(old, MS_OPCODE_PHI) || old->desc != new->desc || old->n_operands < 3 ||
      old->n_operands != new->n_operands || !is_same_register(old->operands, new->operands) ||
      g_strcmp0(old->operands[0].klass, new->operands[0].klass) != 0)
    return false;
  g_autoptr(GHashTable) values = g_hash_table_new(NULL, NULL);
  for (uint32_t i = 2; i < old->n_operands; i += 2)
    g_hash_table_insert(values, GUINT_TO_POINTER(old->operands[i].block),
                        (void *)&old->operands[i - 1]);
  for (uint32_t i = 2; i < new->n_operands; i += 2) {
    const MsOperand *value = g_hash_table_lookup(values, GUINT_TO_POINTER(new->operands[i].block));
    if (!value || !is_same_register(value, &new->operands[i - 1]))
      return false;
  }
  return true;
}

/* Counts what sets a built-in pass's result apart from llc's. A new PHI follows the order in which
 * llc holds the block's predecessors, which means nothing and which the passes here do not know. */
static uint32_t count_differences(const MsStage *ours, const MsFunction *theirs) {
  g_autoptr(MsStage) gap = ms_diff(ours->after, theirs, NULL, MS_RECORD_EDITS_ONLY);
  const MsChangeCounts *counts = &gap->counts;
  uint32_t count =
      counts->added + counts->removed + counts->changed + counts->moved + counts->blocks;
  g_autoptr(GArray) lines = ms_text_diff_lines(gap, false);
  for (uint32_t i = 0; i < lines->len; i++) {
    const MsDiffLine *line = &g_array_index(lines, MsDiffLine, i);
    count -= line->kind == MS_LINE_CHANGED && line->old &&
             line->new &&is_reordered_phi(line->old, line->new);
  }
  return count;
}

static const MsRevision *find_agreeing_revision(MsPassChoice choice, MsFunction *input,
                                                const MsFunction *theirs) {
  for (const MsRevision *revision = choice.pass->revisions; revision->name; revision++) {
    if (revision == choice.revision)
      continue;
    g_autoptr(MsStage) stage =
        ms_stage_of_pass((MsPassChoice){choice.pass, revision}, input, MS_DETAIL_EDITS);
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

bool ms_timeline_explain(const MsTimeline *timeline, size_t entry, MsExplanation *explanation,
                         GError **error) {
  if (entry == 0)
    return ms_fail(error, MS_ERROR_USAGE,
                   _("the timeline starts after this pass, so its input is not known"));
  g_autoptr(MsFunction) input = ms_timeline_read(timeline, entry - 1, error);
  g_autoptr(MsFunction) theirs = input ? ms_timeline_read(timeline, entry, error) : NULL;
  if (!theirs)
    return false;
  const MsPass *pass = ms_source_entry_built_in(&timeline->entries[entry].about);
  MsPassChoice choice = {.pass = pass, .revision = pass->revisions};
  MsStage *ours = ms_stage_of_pass(choice, input, MS_DETAIL_FINDINGS);
  *explanation = (MsExplanation){.stage = ours};
  MsFailureKind failure = timeline->entries[entry].about.failure_kind;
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
