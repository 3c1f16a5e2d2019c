/* The steps of phase 2: statuses that travel along edges and meet. */
#include "passes/mode-register/ms-mode-explain.h"

#include <glib/gi18n-lib.h>

/* A step shows no more predecessors or worklist entries than this, so its cost is bounded. */
enum {
  MAX_SHOWN = 6
};
enum {
  SLOT_IN,
  SLOT_OUT
};

/* What the predecessors that are shown have sent. */
typedef struct {
  uint32_t n_sent;
  uint32_t first;     /* Each of these may be MS_NO_NODE. */
  uint32_t dissenter; /* One whose status is not that of `first`. */
  uint32_t unvisited;
} Arrivals;

static bool is_visited(const MsModePlan *plan, const MsModeVisit *visit, uint32_t node) {
  return node == visit->node ? !visit->first : plan->blocks[node].has_exit;
}

/* A block's own Exit has been updated since it was read. */
static MsModeStatus sent_by(const MsModePlan *plan, const MsModeVisit *visit, uint32_t node) {
  return node == visit->node ? visit->old_exit : plan->blocks[node].exit;
}

static void show_arrival(const MsModePlan *plan, const MsModeVisit *visit, uint32_t from,
                         Arrivals *arrivals) {
  g_autofree char *label = g_strdup_printf(_("From %s"), ms_mode_label(plan, from));
  MsModeStatus status = sent_by(plan, visit, from);
  if (!is_visited(plan, visit, from)) {
    arrivals->unvisited = from;
    if (!(plan->switches & MS_MODE_MEETS_UNVISITED)) {
      ms_recorder_fact(plan->steps, label, MS_TONE_MUTED, _("nothing yet"));
      return;
    }
  }
  ms_mode_fact(plan, label, status);
  ms_recorder_mark(plan->steps, &(MsMark){MS_MARK_EDGE, ms_mode_tone(status),
                                          .block = ms_mode_block_id(plan, from),
                                          .to = ms_mode_block_id(plan, visit->node),
                                          .text = ms_mode_name(status).text});
  if (arrivals->n_sent++ == 0)
    arrivals->first = from;
  else if (!ms_mode_same_rounding(status, sent_by(plan, visit, arrivals->first)))
    arrivals->dissenter = from;
}

static uint32_t count_preds(const MsModePlan *plan, uint32_t node) {
  return plan->cfg->pred_start[node + 1] - plan->cfg->pred_start[node];
}

static Arrivals show_arrivals(const MsModePlan *plan, const MsModeVisit *visit) {
  Arrivals arrivals = {0, MS_NO_NODE, MS_NO_NODE, MS_NO_NODE};
  const uint32_t *preds = plan->cfg->preds + plan->cfg->pred_start[visit->node];
  uint32_t n_preds = count_preds(plan, visit->node);
  if (visit->from_default)
    ms_mode_fact(plan, _("On entry"), ms_mode_rounding(MS_ROUND_NEAREST_EVEN));
  if (visit->from_default && !ms_mode_is_default(plan))
    return arrivals;
  for (uint32_t i = 0; i < MIN(n_preds, MAX_SHOWN); i++)
    show_arrival(plan, visit, preds[i], &arrivals);
  if (n_preds > MAX_SHOWN)
    ms_recorder_fact(plan->steps, _("Other predecessors"), MS_TONE_NEUTRAL, "%u",
                     n_preds - MAX_SHOWN);
  return arrivals;
}

static void show_worklist(const MsModePlan *plan, const MsModeWorklist *list) {
  g_autoptr(GString) text = g_string_new(list->length ? NULL : _("empty"));
  for (uint32_t i = 0; i < MIN(list->length, MAX_SHOWN); i++)
    g_string_append_printf(text, "%s%s", i ? ", " : "",
                           ms_mode_label(plan, ms_mode_worklist_nth(list, i)));
  if (list->length > MAX_SHOWN)
    g_string_append_printf(text, ", … (%u)", list->length);
  ms_recorder_fact(plan->steps, _("Worklist"), MS_TONE_NEUTRAL, "%s", text->str);
}

static void show_badge(const MsModePlan *plan, uint32_t node, uint8_t slot, MsModeStatus status) {
  g_autofree char *text =
      g_strdup_printf(slot == SLOT_IN ? _("in %s") : _("out %s"), ms_mode_name(status).text);
  ms_recorder_mark(plan->steps,
                   &(MsMark){MS_MARK_BADGE, ms_mode_tone(status), .lasting = true, .slot = slot,
                             .block = ms_mode_block_id(plan, node), .text = text});
}

/* The kinds of visit */

typedef enum {
  STARTS,
  WAITS,
  SKIPS_MEET,
  MEETS_UNVISITED,
  RECEIVES,
  MEETS
} VisitKind;

static const char *const visit_rules[] = {"starts-in-default", "waits",    "meet-skipped",
                                          "meets-unvisited",   "receives", "meets"};

/* The predecessor whose lack of a visit has cost this one its knowledge, or MS_NO_NODE. */
static uint32_t harmful_unvisited(const MsModePlan *plan, const MsModeVisit *visit) {
  const uint32_t *preds = plan->cfg->preds + plan->cfg->pred_start[visit->node];
  if (plan->switches & MS_MODE_MEETS_UNVISITED)
    for (uint32_t i = 0; i < MIN(count_preds(plan, visit->node), MAX_SHOWN); i++)
      if (!is_visited(plan, visit, preds[i]) &&
          (sent_by(plan, visit, preds[i]).known & MS_ROUND_BITS) != MS_ROUND_BITS)
        return preds[i];
  return MS_NO_NODE;
}

static VisitKind classify(const MsModePlan *plan, const MsModeVisit *visit) {
  if (visit->from_default && (visit->first || !ms_mode_is_default(plan)))
    return STARTS;
  if (!plan->blocks[visit->node].has_exit)
    return WAITS;
  if (visit->dropped != MS_NO_NODE)
    return SKIPS_MEET;
  if (harmful_unvisited(plan, visit) != MS_NO_NODE)
    return MEETS_UNVISITED;
  return count_preds(plan, visit->node) == 1 && !visit->from_default ? RECEIVES : MEETS;
}

static void say_start(const MsModePlan *plan, uint32_t node) {
  const char *label = ms_mode_label(plan, node);
  ms_recorder_title(plan->steps, _("%s starts in the default, RNE"), label);
  if (node == 0)
    ms_recorder_say(plan->steps, _("%s is the entry, and a function is entered in RNE."), label);
  else
    ms_recorder_say(plan->steps,
                    _("No other block leads to %s, so it is treated as an entry, in RNE."), label);
}

static void say_wait(const MsModePlan *plan, uint32_t node) {
  const char *label = ms_mode_label(plan, node);
  ms_recorder_title(plan->steps, _("%s has nothing to go on yet"), label);
  ms_recorder_say(plan->steps, _("No predecessor of %s has an Exit yet, so it gets none."), label);
}

static void say_skipped_meet(const MsModePlan *plan, const MsModeVisit *visit) {
  const char *label = ms_mode_label(plan, visit->node);
  const char *taken = ms_mode_label(plan, visit->taken);
  MsModeName pred = ms_mode_name(plan->blocks[visit->node].pred);
  ms_recorder_title(plan->steps, _("%s takes %s from %s only"), label, pred.text, taken);
  ms_recorder_say(plan->steps,
                  _("%s takes %s from %s, its last predecessor with an Exit, and does not meet it "
                    "with %s from %s: on a first visit each one overwrites the one before."),
                  label, pred.text, taken, ms_mode_name(plan->blocks[visit->dropped].exit).text,
                  ms_mode_label(plan, visit->dropped));
}

static void say_unvisited(const MsModePlan *plan, const MsModeVisit *visit) {
  const char *label = ms_mode_label(plan, visit->node);
  const char *from = ms_mode_label(plan, harmful_unvisited(plan, visit));
  ms_recorder_title(plan->steps, _("%s meets with unvisited %s"), label, from);
  ms_recorder_say(plan->steps,
                  _("%s has not been visited, so its Exit is still its bare Change. %s meets with "
                    "that as if it were a result, and its Pred becomes %s. A loop that does not "
                    "set the mode never regains what is lost here."),
                  from, label, ms_mode_name(plan->blocks[visit->node].pred).text);
}

static void say_meet(const MsModePlan *plan, const MsModeVisit *visit, const Arrivals *arrivals) {
  MsRecorder *steps = plan->steps;
  const char *label = ms_mode_label(plan, visit->node);
  MsModeName pred = ms_mode_name(plan->blocks[visit->node].pred);
  bool all_shown = count_preds(plan, visit->node) <= MAX_SHOWN;
  if (visit->from_default) {
    ms_recorder_title(steps, _("%s meets its back edges: %s"), label, pred.text);
    ms_recorder_say(steps,
                    _("%s meets the function's initial RNE with what comes back to it, "
                      "which gives %s."),
                    label, pred.text);
  } else if (all_shown && arrivals->n_sent == 1) {
    const char *from = ms_mode_label(plan, arrivals->first);
    ms_recorder_title(steps, _("%s receives %s from %s"), label, pred.text, from);
    ms_recorder_say(steps, _("%s receives %s from %s."), label, pred.text, from);
  } else if (all_shown && arrivals->dissenter != MS_NO_NODE) {
    MsModeName a = ms_mode_name(sent_by(plan, visit, arrivals->first));
    MsModeName b = ms_mode_name(sent_by(plan, visit, arrivals->dissenter));
    ms_recorder_title(steps, _("%s meets %s with %s"), label, a.text, b.text);
    ms_recorder_say(steps,
                    _("%s meets %s from %s with %s from %s. Only the bits on which all "
                      "paths agree stay known, so its Pred is %s."),
                    label, a.text, ms_mode_label(plan, arrivals->first), b.text,
                    ms_mode_label(plan, arrivals->dissenter), pred.text);
  } else {
    ms_recorder_title(steps, _("%s's predecessors give %s"), label, pred.text);
    ms_recorder_say(steps, _("The meet of all that has reached %s is %s."), label, pred.text);
  }
  if (arrivals->unvisited != MS_NO_NODE && !(plan->switches & MS_MODE_MEETS_UNVISITED))
    ms_recorder_say(steps, _("%s has no Exit yet, so it takes no part in the meet."),
                    ms_mode_label(plan, arrivals->unvisited));
}

static void say_consequence(const MsModePlan *plan, const MsModeVisit *visit) {
  MsModeStatus exit = plan->blocks[visit->node].exit;
  MsModeName name = ms_mode_name(exit);
  if (plan->cfg->succ_start[visit->node] == plan->cfg->succ_start[visit->node + 1] ||
      !plan->blocks[visit->node].has_exit)
    return;
  if (!visit->spreads && visit->first)
    ms_recorder_say(plan->steps,
                    _("Its Exit, %s, is what phase 1 had left there, so no successor is queued."),
                    name.text);
  else if (!visit->spreads)
    ms_recorder_say(plan->steps, _("Its Exit stays %s, so no successor is queued."), name.text);
  else if (!visit->first && ms_mode_same_rounding(exit, visit->old_exit) &&
           !ms_mode_is_default(plan))
    ms_recorder_say(plan->steps,
                    _("Its Exit changes in other fields of MODE, so its successors are queued."));
  else
    ms_recorder_say(plan->steps, _("Its Exit is now %s, so its successors are queued."), name.text);
}

/* Whether this visit gives the block a Pred that the other revision never has for it. That takes
 * a comparison of results, as the two visit in different orders. */
static bool departs_from_other(const MsModePlan *plan, const MsModeVisit *visit, VisitKind kind) {
  const MsModeBlock *theirs = &plan->other->blocks[visit->node];
  MsModeStatus pred = plan->blocks[visit->node].pred;
  if (!plan->other->solved || !theirs->has_exit || ms_mode_same_rounding(pred, theirs->pred))
    return false;
  if (!ms_mode_is_default(plan))
    return kind == SKIPS_MEET || kind == MEETS_UNVISITED;
  return kind == MEETS && (theirs->pred.known & ~pred.known & MS_ROUND_BITS) &&
         (visit->first || !ms_mode_same_rounding(pred, visit->old_pred));
}

static void say_visit(const MsModePlan *plan, const MsModeVisit *visit, VisitKind kind,
                      const Arrivals *arrivals) {
  if (kind == STARTS)
    say_start(plan, visit->node);
  else if (kind == WAITS)
    say_wait(plan, visit->node);
  else if (kind == SKIPS_MEET)
    say_skipped_meet(plan, visit);
  else if (kind == MEETS_UNVISITED)
    say_unvisited(plan, visit);
  else
    say_meet(plan, visit, arrivals);
  if (kind != MEETS_UNVISITED)
    say_consequence(plan, visit);
  if (visit->awaited != MS_NO_NODE)
    ms_recorder_say(plan->steps, _("It goes back on the worklist to wait for %s."),
                    ms_mode_label(plan, visit->awaited));
}

void ms_mode_explain_visit(const MsModePlan *plan, const MsModeVisit *visit,
                           const MsModeWorklist *list) {
  const MsModeBlock *block = &plan->blocks[visit->node];
  MsBlockId id = ms_mode_block_id(plan, visit->node);
  VisitKind kind = classify(plan, visit);
  ms_recorder_step(plan->steps, MS_STEP_ANALYSIS, visit_rules[kind], id, MS_NO_ID);
  ms_recorder_mark(plan->steps, &(MsMark){MS_MARK_BLOCK, MS_TONE_FOCUS, .block = id});
  Arrivals arrivals = show_arrivals(plan, visit);
  if (block->has_exit) {
    show_badge(plan, visit->node, SLOT_IN, block->pred);
    show_badge(plan, visit->node, SLOT_OUT, block->exit);
  }
  ms_mode_block_facts(plan, visit->node);
  show_worklist(plan, list);
  say_visit(plan, visit, kind, &arrivals);

  if (departs_from_other(plan, visit, kind)) {
    ms_mode_offer_comparison(plan);
    if (ms_mode_is_default(plan))
      ms_recorder_say(plan->steps, _("LLVM 22 ends up believing %s here."),
                      ms_mode_name(plan->other->blocks[visit->node].pred).text);
  }
}

void ms_mode_report_hang(const MsModePlan *plan, MsRecorder *recorder) {
  const MsModePlan *stuck = plan->solved ? plan->other : plan;
  const char *label = ms_mode_label(plan, stuck->stuck);
  MsBlockId path[] = {ms_mode_block_id(plan, stuck->stuck_on),
                      ms_mode_block_id(plan, stuck->stuck)};
  g_autofree char *message = g_strdup_printf(
      _("llc 22 never finishes: %s returns to the worklist until %s has an Exit, but Exits spread "
        "only from blocks that no other block leads to, and none of those reaches it."),
      label, ms_mode_label(plan, stuck->stuck_on));

  ms_recorder_step(recorder, MS_STEP_ANALYSIS, plan->solved ? "finishes" : "never-finishes",
                   path[1], MS_NO_ID);
  if (plan->steps)
    ms_mode_offer_comparison(plan);
  if (plan->solved) {
    ms_recorder_title(recorder, _("The worklist is empty"));
    ms_recorder_say(recorder, _("The worklist is empty."));
  } else {
    ms_recorder_title(recorder, _("%s waits for ever"), label);
    ms_recorder_mark(recorder, &(MsMark){MS_MARK_BLOCK, MS_TONE_BAD, .block = path[1]});
    ms_recorder_mark(recorder,
                     &(MsMark){MS_MARK_EDGE, MS_TONE_BAD, .block = path[0], .to = path[1]});
    ms_recorder_finding(recorder, &(MsFinding){.rule = "hang",
                                               .title = _("Endless worklist"),
                                               .message = message,
                                               .block = path[1],
                                               .instr = MS_NO_ID,
                                               .n_path = G_N_ELEMENTS(path),
                                               .path = path});
  }
  ms_recorder_say(recorder, "%s", message);
}
