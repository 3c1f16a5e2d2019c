/* The steps of phase 3: each write, or why there is none. */
#include "passes/mode-register/ms-mode-explain.h"

#include <glib/gi18n-lib.h>

/* One instruction's decision, with the words that its sentences share. */
typedef struct {
  const MsModePlan *plan;
  const MsModeBlock *block;
  const MsModeUse *use;
  MsModeStatus write;
  MsModeStatus here; /* The mode ahead of the write, as the pass has it. */
  const char *label;
  const char *opcode;
  MsModeName need;
} Decision;

static const char *rule_for(const Decision *d) {
  if (ms_mode_is_default(d->plan) && !d->block->has_exit)
    return "unreachable";
  if (d->use->site == MS_SITE_IGNORED)
    return d->use->instr->bundled ? "in-bundle" : "call-ignored";
  if (!d->write.known)
    return d->here.chosen & MS_ROUND_BITS ? "own-mode" : "already-set";
  if (d->use->site == MS_SITE_BOUNDARY)
    return "restore";
  return d->use->site == MS_SITE_ENTRY ? "entry-write" : "local-write";
}

static void say_local_write(const Decision *d) {
  MsRecorder *steps = d->plan->steps;
  if (!ms_mode_same_rounding(d->use->to, d->use->effect.status))
    ms_recorder_say(steps,
                    _("%s needs %s, but after a write from a register this revision loses track "
                      "and uses its write for a later need, %s."),
                    d->opcode, d->need.text, ms_mode_name(d->use->to).text);
  else if ((d->use->before.known & MS_ROUND_BITS) == MS_ROUND_BITS)
    ms_recorder_say(steps, _("%s needs %s where %s itself has left %s, so it gets a write."),
                    d->opcode, d->need.text, d->label, ms_mode_name(d->use->before).text);
  else
    ms_recorder_say(steps,
                    _("%s needs %s. Next to an explicit write of MODE in %s the pass does not "
                      "consult Pred, so it gets a write."),
                    d->opcode, d->need.text, d->label);
}

static void say_write(const Decision *d) {
  MsRecorder *steps = d->plan->steps;
  MsModeName here = ms_mode_name(d->here);
  if (d->use->site == MS_SITE_BOUNDARY) {
    ms_recorder_title(steps, _("Restore RNE before %s"), d->opcode);
    ms_recorder_say(steps,
                    _("The mode at %s in %s is %s, and the code at the other end assumes RNE, so "
                      "a write restores it."),
                    d->opcode, d->label, here.text);
  } else {
    ms_recorder_title(steps, _("Write %s in %s"), ms_mode_name(d->use->to).text, d->label);
    if (d->use->site == MS_SITE_ENTRY)
      ms_recorder_say(steps, _("%s in %s needs %s and the mode there is %s, so it gets a write."),
                      d->opcode, d->label, d->need.text, here.text);
    else
      say_local_write(d);
  }
  if (d->write.known != MS_ROUND_BITS)
    ms_recorder_say(steps, _("Only bit %d of MODE has to change."),
                    g_bit_nth_lsf(d->write.known, -1));
}

static void say_no_write(const Decision *d) {
  MsRecorder *steps = d->plan->steps;
  if (ms_mode_is_default(d->plan) && !d->block->has_exit) {
    ms_recorder_title(steps, _("No write in %s: unreachable"), d->label);
    ms_recorder_say(steps, _("No path from the entry reaches %s, so %s never runs."), d->label,
                    d->opcode);
  } else if (d->use->site == MS_SITE_IGNORED) {
    ms_recorder_title(steps, _("No write for %s: not looked at"), d->opcode);
    ms_recorder_say(steps,
                    d->use->instr->bundled
                        ? _("%s in %s is inside a bundle, where this revision does not look.")
                        : _("%s in %s leaves the function, and this revision does not restore the "
                            "mode for that."),
                    d->opcode, d->label);
  } else if (d->here.chosen & MS_ROUND_BITS) {
    ms_recorder_title(steps, _("No write in %s: the program's own mode"), d->label);
    ms_recorder_say(steps,
                    _("%s in %s may run in a mode that the program has set for itself. That "
                      "choice stands, and no other path calls for a write."),
                    d->opcode, d->label);
  } else if (ms_mode_is_default(d->plan)) {
    ms_recorder_title(steps, _("No write in %s: already %s"), d->label, d->need.text);
    ms_recorder_say(steps, _("%s in %s needs %s, which every path to it has set."), d->opcode,
                    d->label, d->need.text);
  } else {
    ms_recorder_title(steps, _("No write in %s: %s believed set"), d->label, d->need.text);
    ms_recorder_say(steps, _("%s in %s needs %s, which the pass believes to be set already."),
                    d->opcode, d->label, d->need.text);
  }
}

static void compare_writes(const MsModePlan *plan, MsModeStatus ours, MsModeStatus theirs) {
  if (ms_mode_same_belief(ours, theirs))
    return;
  bool is_default = ms_mode_is_default(plan);
  ms_mode_offer_comparison(plan);
  if (!theirs.known)
    ms_recorder_say(plan->steps, "%s",
                    is_default ? _("LLVM 22 has no write here.")
                               : _("The default revision needs no write here."));
  else if (!ours.known)
    ms_recorder_say(plan->steps, "%s",
                    is_default ? _("LLVM 22 has a redundant write here.")
                               : _("The default revision has a write here."));
  else
    ms_recorder_say(plan->steps, "%s",
                    is_default ? _("LLVM 22 writes other bits here.")
                               : _("The default revision writes other bits here."));
}

void ms_mode_explain_write(const MsModePlan *plan, uint32_t node, uint32_t use_index) {
  const MsModeUse *use = ms_mode_use(plan, use_index);
  const MsModeBlock *block = &plan->blocks[node];
  Decision d = {.plan = plan,
                .block = block,
                .use = use,
                .write = ms_mode_write_for(plan, node, use),
                .here = ms_mode_then(block->pred, use->before),
                .label = ms_mode_label(plan, node),
                .opcode = use->instr->opcode,
                .need = ms_mode_name(use->effect.status)};
  if (use->site == MS_SITE_ENTRY && (plan->switches & MS_MODE_STALE_REQUIRE)) {
    d.here.known = block->pred.known;
    d.here.value = block->pred.value;
  }
  MsModeStatus theirs = plan->other->solved ? ms_mode_write_for(plan->other, node,
                                                                ms_mode_use(plan->other, use_index))
                                            : d.write;
  if ((use->site == MS_SITE_NONE || use->site == MS_SITE_IGNORED) && !theirs.known)
    return;

  ms_recorder_step(plan->steps, d.write.known ? MS_STEP_REWRITE : MS_STEP_DECLINE, rule_for(&d),
                   ms_mode_block_id(plan, node), use->instr->id);
  g_autofree char *note = g_strdup_printf(_("needs %s"), d.need.text);
  ms_recorder_mark(plan->steps,
                   &(MsMark){MS_MARK_ROW, MS_TONE_FOCUS, .instr = use->instr->id, .text = note});
  if (d.write.known)
    say_write(&d);
  else
    say_no_write(&d);
  compare_writes(plan, d.write, theirs);
  if (block->has_exit)
    ms_mode_fact(plan, _("Mode here"), d.here);
  ms_mode_fact(plan, _("Needed"), use->effect.status);
  ms_mode_block_facts(plan, node);
}

void ms_mode_explain_stray_write(const MsModePlan *plan, uint32_t node) {
  MsModeStatus ours = ms_mode_stray_write(plan, node);
  MsModeStatus theirs = plan->other->solved ? ms_mode_stray_write(plan->other, node) : ours;
  if (!ours.known && !theirs.known)
    return;

  MsRecorder *steps = plan->steps;
  const char *label = ms_mode_label(plan, node);
  ms_recorder_step(steps, ours.known ? MS_STEP_REWRITE : MS_STEP_DECLINE,
                   ours.known ? "stray-write" : "no-stray-write", ms_mode_block_id(plan, node),
                   MS_NO_ID);
  if (ours.known) {
    ms_recorder_title(steps, _("Write at the top of %s"), label);
    ms_recorder_say(steps,
                    _("After a write from a register, this revision takes %s's Change, %s, for its "
                      "Require, and writes it at the top for no instruction."),
                    label, ms_mode_name(plan->blocks[node].change).text);
  } else {
    ms_recorder_title(steps, _("No write at the top of %s"), label);
    ms_recorder_say(steps, _("Every instruction of %s already has the mode that it needs."), label);
  }
  compare_writes(plan, ours, theirs);
  ms_mode_block_facts(plan, node);
}

void ms_mode_explain_lowering(const MsModePlan *plan, uint32_t node, const MsModeUse *use) {
  const char *conversion = ms_opcode_name(use->effect.lowers_to);
  ms_recorder_step(plan->steps, MS_STEP_REWRITE, "lower-pseudo", ms_mode_block_id(plan, node),
                   use->instr->id);
  ms_recorder_title(plan->steps, _("The pseudo becomes %s"), conversion);
  ms_recorder_say(plan->steps,
                  _("%s carried %s as an operand. That is now MODE's business, so it becomes a "
                    "plain %s."),
                  use->instr->opcode, ms_mode_name(use->effect.status).text, conversion);
  if (use->instr->bundled) {
    ms_recorder_say(plan->steps, _("LLVM 22 does not look inside the bundle, and leaves it."));
    ms_mode_offer_comparison(plan);
  }
}
