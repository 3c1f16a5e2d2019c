/* The steps of phase 1, and what the steps of every phase show of a block. */
#include "passes/mode-register/ms-mode-explain.h"

#include <glib/gi18n-lib.h>

void ms_mode_fact(const MsModePlan *plan, const char *label, MsModeStatus status) {
  ms_recorder_fact(plan->steps, label, ms_mode_tone(status), "%s", ms_mode_name(status).text);
}

static bool concerns_rounding(MsModeStatus status) {
  return ((status.known | status.chosen) & MS_ROUND_BITS) != 0;
}

static void optional_fact(const MsModePlan *plan, const char *label, MsModeStatus status) {
  if (concerns_rounding(status))
    ms_mode_fact(plan, label, status);
  else
    ms_recorder_fact(plan->steps, label, MS_TONE_MUTED, _("none"));
}

/* The labels are the names of LLVM's members, so they are not translated. */
void ms_mode_block_facts(const MsModePlan *plan, uint32_t node) {
  const MsModeBlock *block = &plan->blocks[node];
  if (block->has_exit)
    ms_mode_fact(plan, "Pred", block->pred);
  optional_fact(plan, "Require", block->require);
  optional_fact(plan, "Change", block->change);
  if (block->has_exit)
    ms_mode_fact(plan, "Exit", block->exit);
}

void ms_mode_offer_comparison(const MsModePlan *plan) {
  ms_recorder_differs_from(plan->steps, ms_mode_is_default(plan) ? "llvm-22" : MS_DEFAULT_REVISION);
}

/* NULL where the instruction has no bearing on MODE.round_dp. */
static char *row_note(const MsModeUse *use) {
  MsModeStatus status = use->effect.status;
  if (use->effect.role == MS_ROLE_UNKNOWN)
    return g_strdup(_("effect unknown"));
  if (!concerns_rounding(status))
    return NULL;
  if (status.chosen)
    return g_strdup(_("the program's own mode"));
  if (use->effect.role == MS_ROLE_SETS)
    return g_strdup_printf(_("sets %s"), ms_mode_name(status).text);
  return g_strdup_printf(_("needs %s"), ms_mode_name(status).text);
}

/* The first use of each sort that deserves a sentence. */
typedef struct {
  const MsModeUse *require;

  const MsModeUse *own;
  const MsModeUse *unknown;
  const MsModeUse *ignored;
  uint32_t n_local;
} Highlights;

static void keep_first(const MsModeUse **slot, const MsModeUse *use, bool matches) {
  if (matches && !*slot)
    *slot = use;
}

static Highlights mark_uses(const MsModePlan *plan, const MsModeBlock *block) {
  Highlights found = {0};
  for (uint32_t i = block->first_use; i < block->end_use; i++) {
    const MsModeUse *use = ms_mode_use(plan, i);
    g_autofree char *note = row_note(use);
    if (note)
      ms_recorder_mark(plan->steps, &(MsMark){MS_MARK_ROW, MS_TONE_MUTED, .lasting = true,
                                              .instr = use->instr->id, .text = note});
    keep_first(&found.require, use, use->site == MS_SITE_ENTRY || use->site == MS_SITE_BOUNDARY);

    keep_first(&found.own, use, use->effect.status.chosen & MS_ROUND_BITS);
    keep_first(&found.unknown, use, use->effect.role == MS_ROLE_UNKNOWN);
    keep_first(&found.ignored, use, use->site == MS_SITE_IGNORED);
    found.n_local += use->site == MS_SITE_LOCAL && !ms_mode_satisfies(use->from, use->to);
  }
  return found;
}

static void title_block(MsRecorder *steps, const char *label, const MsModeBlock *block) {
  MsModeName change = ms_mode_name(block->change);
  if (concerns_rounding(block->require))
    ms_recorder_title(steps, _("%s needs %s and leaves %s"), label,
                      ms_mode_name(block->require).text, change.text);
  else if (concerns_rounding(block->change))
    ms_recorder_title(steps, _("%s leaves %s"), label, change.text);
  else
    ms_recorder_title(steps, _("%s keeps the mode"), label);
}

static void say_require(MsRecorder *steps, const char *label, const MsModeBlock *block,
                        const MsModeUse *use) {
  MsModeName require = ms_mode_name(block->require);
  if (!concerns_rounding(block->require) || !use || block->stray_require)
    ms_recorder_say(steps, _("%s asks nothing of the mode that it is entered with."), label);
  else if (use->effect.role == MS_ROLE_ROUNDS)
    ms_recorder_say(steps, _("%s needs %s for %s; whether that takes a write depends on Pred."),
                    label, require.text, use->instr->opcode);
  else if (ms_instr_is(use->instr, MS_OPCODE_CALL))
    ms_recorder_say(steps, _("%s needs %s for %s, since the callee assumes it."), label,
                    require.text, use->instr->opcode);
  else
    ms_recorder_say(steps, _("%s needs %s for %s, since the code that follows assumes it."), label,
                    require.text, use->instr->opcode);
}

static void say_highlights(MsRecorder *steps, const Highlights *found) {
  if (found->n_local > 0)
    ms_recorder_say(steps,
                    g_dngettext(GETTEXT_PACKAGE, "%u write inside it is settled without Pred.",
                                "%u writes inside it are settled without Pred.", found->n_local),
                    found->n_local);
  if (found->own)
    ms_recorder_say(steps, _("%s sets a mode of the program's own, which the pass looks past."),
                    found->own->instr->opcode);
  if (found->unknown)
    ms_recorder_say(steps, _("%s does not fit the opcode table, so its effect is not counted."),
                    found->unknown->instr->opcode);
  if (found->ignored && found->ignored->instr->bundled)
    ms_recorder_say(steps, _("This revision does not see %s, which is inside a bundle."),
                    found->ignored->instr->opcode);
  else if (found->ignored)
    ms_recorder_say(steps, _("This revision does not count %s as needing a mode."),
                    found->ignored->instr->opcode);
}

void ms_mode_explain_block(const MsModePlan *plan, uint32_t node) {
  const MsModeBlock *block = &plan->blocks[node];
  const char *label = ms_mode_label(plan, node);
  MsBlockId id = ms_mode_block_id(plan, node);
  MsRecorder *steps = plan->steps;
  ms_recorder_step(steps, MS_STEP_ANALYSIS, "requirements", id, MS_NO_ID);
  ms_recorder_mark(steps, &(MsMark){MS_MARK_BLOCK, MS_TONE_FOCUS, .block = id});
  Highlights found = mark_uses(plan, block);
  title_block(steps, label, block);
  say_require(steps, label, block, found.require);
  say_highlights(steps, &found);
  if (concerns_rounding(block->change))
    ms_recorder_say(steps, _("Its Change is %s."), ms_mode_name(block->change).text);
  ms_mode_block_facts(plan, node);
}
