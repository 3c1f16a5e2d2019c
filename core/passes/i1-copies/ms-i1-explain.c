#include "passes/i1-copies/ms-i1-explain.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

/* A step shows no more edges, uses or blocks than these, so its cost is bounded. */
enum {
  MAX_LISTED = 6,
  MAX_OUTLINED = 48
};

static void mark_block(const MsI1Lowering *lowering, uint32_t node, MsTone tone, const char *role) {
  ms_recorder_mark(lowering->recorder, &(MsMark){MS_MARK_BLOCK, tone, .text = role,
                                                 .block = ms_i1_block(lowering, node)->id});
}

static void mark_edge(const MsI1Lowering *lowering, uint32_t from, uint32_t to, MsTone tone,
                      const char *text) {
  ms_recorder_mark(lowering->recorder,
                   &(MsMark){MS_MARK_EDGE, tone, .block = ms_i1_block(lowering, from)->id,
                             .to = ms_i1_block(lowering, to)->id, .text = text});
}

static const char *label_of(const MsI1Lowering *lowering, uint32_t node) {
  return ms_i1_block(lowering, node)->label;
}

/* Block names for a sentence, cut short. */
typedef struct {
  GString *text;
  uint32_t count;
} BlockList;

static void list_block(const MsI1Lowering *lowering, BlockList *list, uint32_t node) {
  if (list->count <= MAX_LISTED)
    g_string_append_printf(list->text, "%s%s", list->count ? ", " : "",
                           list->count < MAX_LISTED ? label_of(lowering, node) : "…");
  list->count++;
}

void ms_i1_step(const MsI1Lowering *lowering, MsStepKind kind, const char *rule,
                const MsInstr *instr) {
  ms_recorder_step(lowering->recorder, kind, rule,
                   ms_editor_position(lowering->editor, instr->id).block, instr->id);
  if (kind != MS_STEP_REWRITE)
    ms_recorder_mark(lowering->recorder, &(MsMark){MS_MARK_ROW, MS_TONE_FOCUS, .instr = instr->id});
}

/* Incoming values */

static void show_incoming(const MsI1Lowering *lowering, const MsInstr *phi, uint32_t index) {
  static const MsTone tones[] = {MS_TONE_BLUE, MS_TONE_ORANGE, MS_TONE_TEAL, MS_TONE_PURPLE};
  MsTone tone = tones[index % G_N_ELEMENTS(tones)];
  const MsIncoming *incoming = ms_i1_incoming(lowering, index);
  MsOperand operand = ms_i1_use(lowering, incoming->value);
  g_autofree char *value = ms_operand_to_string(&operand);
  g_autofree char *label = g_strdup_printf(_("From %s"), label_of(lowering, incoming->node));
  ms_recorder_fact(lowering->recorder, label, tone, "%s", value);
  mark_edge(lowering, incoming->node, ms_i1_node_of(lowering, phi), tone, value);
  ms_recorder_mark(lowering->recorder, &(MsMark){MS_MARK_OPERAND, tone, .instr = phi->id,
                                                 .operand = incoming->operand});
  ms_recorder_mark(lowering->recorder, &(MsMark){MS_MARK_REGISTER, tone, .reg = incoming->value});
}

static void say_looked_through(const MsI1Lowering *lowering, const MsInstr *phi) {
  for (uint32_t i = 0; i < lowering->incomings->len; i++) {
    const MsIncoming *incoming = ms_i1_incoming(lowering, i);
    const MsOperand *written = &phi->operands[incoming->operand];
    if (written->reg != incoming->value) {
      MsOperand source = ms_i1_use(lowering, incoming->value);
      g_autofree char *value = ms_operand_to_string(&source);
      ms_recorder_say(lowering->recorder, _("Copies are looked through: %%%s stands for %s."),
                      written->text, value);
      return;
    }
  }
}

void ms_i1_explain_incomings(const MsI1Lowering *lowering, const MsInstr *phi) {
  MsRecorder *recorder = lowering->recorder;
  if (!ms_recorder_explains(recorder))
    return;
  const char *name = phi->operands[0].text;
  uint32_t count = lowering->incomings->len;
  uint32_t n_undefined = (phi->n_operands - 1) / 2 - count;
  ms_i1_step(lowering, MS_STEP_ANALYSIS, "incoming-values", phi);
  ms_recorder_title(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "PHI %%%s has %u incoming value",
                                "PHI %%%s has %u incoming values", count),
                    name, count);
  ms_recorder_say(recorder,
                  _("The PHI %%%s in %s gives each lane the bit from the edge that this lane took. "
                    "It becomes one %s mask for the whole wave."),
                  name, label_of(lowering, ms_i1_node_of(lowering, phi)),
                  lowering->wave->mask_class);
  say_looked_through(lowering, phi);
  if (n_undefined > 0)
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE, "%u undefined value is left out.",
                                "%u undefined values are left out.", n_undefined),
                    n_undefined);
  for (uint32_t i = 0; i < MIN(count, MAX_LISTED); i++)
    show_incoming(lowering, phi, i);
  if (count > MAX_LISTED)
    ms_recorder_fact(recorder, _("Other values"), MS_TONE_NEUTRAL, "%u", count - MAX_LISTED);
}

/* The bound and the loop */

static void show_uses(const MsI1Lowering *lowering, MsReg reg) {
  uint32_t count = 0;
  const MsOperandRef *uses = ms_editor_uses(lowering->editor, reg, &count);
  for (uint32_t i = 0; i < MIN(count, MAX_LISTED); i++)
    ms_recorder_mark(lowering->recorder, &(MsMark){MS_MARK_ROW, MS_TONE_TEAL, .text = _("use"),
                                                   .instr = uses[i].instr->id});
  ms_recorder_mark(lowering->recorder, &(MsMark){MS_MARK_REGISTER, MS_TONE_TEAL, .reg = reg});
  ms_recorder_fact(lowering->recorder, _("Uses"), MS_TONE_NEUTRAL, "%u", count);
}

static void show_loop(const MsI1Lowering *lowering, uint32_t bound, uint32_t level) {
  const MsLoopFinder *finder = lowering->finder;
  const MsLoopForest *cycles = finder->cycles;
  uint32_t loop = cycles->loop_of[finder->start];
  while (!ms_loop_contains(cycles, loop, finder->latch))
    loop = cycles->loops[loop].parent;
  for (uint32_t i = 0; i < MIN(finder->levels.count, MAX_OUTLINED); i++) {
    uint32_t node = finder->levels.keys[i];
    if (node != bound && ms_loop_finder_covers(finder, level, node) &&
        ms_loop_contains(cycles, loop, node))
      mark_block(lowering, node, MS_TONE_ORANGE, _("repeats"));
  }
  mark_edge(lowering, finder->latch, finder->start, MS_TONE_ORANGE, NULL);
  ms_recorder_fact(lowering->recorder, _("Way back"), MS_TONE_ORANGE, "%s → %s",
                   label_of(lowering, finder->latch), label_of(lowering, finder->start));
  ms_recorder_fact(lowering->recorder, _("Loop level"), MS_TONE_NEUTRAL, "%u", level);
}

static void show_bound(const MsI1Lowering *lowering, const char *name, uint32_t bound) {
  MsRecorder *recorder = lowering->recorder;
  if (bound == lowering->finder->post_dominators->root) {
    ms_recorder_say(recorder,
                    _("No block post-dominates %%%s and all its uses, so its bound is the "
                      "function's end."),
                    name);
    ms_recorder_fact(recorder, _("Bound"), MS_TONE_PURPLE, _("the function's end"));
    return;
  }
  ms_recorder_say(recorder,
                  _("The bound of %%%s is %s, the nearest post-dominator of it and its uses."),
                  name, label_of(lowering, bound));
  ms_recorder_fact(recorder, _("Bound"), MS_TONE_PURPLE, "%s", label_of(lowering, bound));
  mark_block(lowering, bound, MS_TONE_PURPLE, _("bound"));
}

void ms_i1_explain_bound(const MsI1Lowering *lowering, const MsInstr *def, uint32_t bound,
                         uint32_t loop_level) {
  MsRecorder *recorder = lowering->recorder;
  if (!ms_recorder_explains(recorder))
    return;
  const char *name = def->operands[0].text;
  const char *label = label_of(lowering, lowering->finder->start);
  bool stays_copy = loop_level == 0 && !ms_instr_is(def, MS_OPCODE_PHI);
  ms_i1_step(lowering, stays_copy ? MS_STEP_DECLINE : MS_STEP_ANALYSIS,
             loop_level   ? "loop"
             : stays_copy ? "plain-copy"
                          : "no-loop",
             def);
  show_bound(lowering, name, bound);
  show_uses(lowering, def->operands[0].reg);
  if (loop_level > 0) {
    ms_recorder_title(recorder, _("%%%s is seen from outside a loop"), name);
    ms_recorder_say(recorder,
                    _("The wave can come back along %s → %s before it passes the bound, so lanes "
                      "that have left the loop need their bit kept through the later iterations."),
                    label_of(lowering, lowering->finder->latch), label);
    show_loop(lowering, bound, loop_level);
    return;
  }
  ms_recorder_title(recorder, stays_copy ? _("%%%s needs no merge") : _("No loop around %%%s"),
                    name);
  ms_recorder_say(recorder,
                  stays_copy ? _("The wave cannot return to %s before it passes the bound, so a "
                                 "plain COPY of the whole mask will do.")
                             : _("The wave cannot return to %s before it passes the bound, so no "
                                 "bit has to outlive an iteration."),
                  label);
}

/* Sources */

static void show_region(const MsI1Lowering *lowering) {
  const MsNodeMap *region = &lowering->region;
  /* The first is the PHI's own block. */
  for (uint32_t i = 0; i < MIN(region->count, MAX_OUTLINED); i++) {
    uint32_t node = region->keys[i];
    if (ms_node_map_has(&lowering->incoming_nodes, node))
      mark_block(lowering, node, region->value[node] ? MS_TONE_GOOD : MS_TONE_ORANGE,
                 region->value[node] ? _("source") : _("must merge"));
    else if (i > 0)
      mark_block(lowering, node, MS_TONE_MUTED, _("on the way"));
  }
}

void ms_i1_explain_sources(const MsI1Lowering *lowering, const MsInstr *phi) {
  MsRecorder *recorder = lowering->recorder;
  if (!ms_recorder_explains(recorder))
    return;
  g_autoptr(GString) source_names = g_string_new(NULL);
  g_autoptr(GString) merge_names = g_string_new(NULL);
  BlockList sources = {source_names};
  BlockList merges = {merge_names};
  for (uint32_t i = 0; i < lowering->incoming_nodes.count; i++) {
    uint32_t node = lowering->incoming_nodes.keys[i];
    list_block(lowering, lowering->region.value[node] ? &sources : &merges, node);
  }

  const char *name = phi->operands[0].text;
  ms_i1_step(lowering, merges.count ? MS_STEP_ANALYSIS : MS_STEP_DECLINE,
             merges.count ? "sources" : "all-sources", phi);
  show_region(lowering);
  if (merges.count == 0) {
    ms_recorder_title(recorder, _("%%%s needs no merge"), name);
    ms_recorder_say(recorder,
                    _("A wave runs only one incoming block on its way to %%%s, so each "
                      "mask can be taken whole."),
                    name);
    return;
  }
  ms_recorder_title(recorder, _("%%%s must merge in %s"), name, merge_names->str);
  if (sources.count > 0) {
    ms_recorder_say(recorder,
                    g_dngettext(GETTEXT_PACKAGE,
                                "%s is a source: no other value of %%%s comes before it, so its "
                                "mask is taken whole.",
                                "%s are sources: no other value of %%%s comes before them, so "
                                "their masks are taken whole.",
                                sources.count),
                    source_names->str, name);
    ms_recorder_fact(recorder, _("Sources"), MS_TONE_GOOD, "%s", source_names->str);
  }
  ms_recorder_say(recorder,
                  _("The wave may come to %s with other lanes' bits already set, so a merge there "
                    "must keep them."),
                  merge_names->str);
  ms_recorder_fact(recorder, _("Merges"), MS_TONE_ORANGE, "%s", merge_names->str);
}

void ms_i1_explain_entries(const MsI1Lowering *lowering, MsReg reg) {
  MsRecorder *recorder = lowering->recorder;
  if (!ms_recorder_explains(recorder))
    return;
  const uint32_t *entries = lowering->entries->nodes;
  ms_recorder_step(recorder, MS_STEP_REWRITE, "starts-undefined",
                   ms_i1_block(lowering, entries[0])->id, MS_NO_ID);
  g_autoptr(GString) names = g_string_new(NULL);
  BlockList list = {names};
  for (uint32_t i = 0; i < MIN(lowering->entries->len, MAX_OUTLINED); i++) {
    list_block(lowering, &list, entries[i]);
    mark_block(lowering, entries[i], MS_TONE_BLUE, _("way in"));
  }
  ms_recorder_title(recorder, _("%%%s starts undefined in %s"), ms_i1_name(lowering, reg),
                    names->str);
  ms_recorder_say(recorder,
                  _("On the way in through %s no lane has its bit of %%%s yet. An IMPLICIT_DEF "
                    "says so, and stops the search for an earlier mask."),
                  names->str, ms_i1_name(lowering, reg));
}

void ms_i1_llc_crashes(MsI1Lowering *lowering, const MsInstr *instr, const char *sentence) {
  MsRecorder *recorder = lowering->recorder;
  g_autofree char *message =
      g_strdup_printf(_("llc 22 crashes on %%%s. %s"), instr->operands[0].text, sentence);
  ms_recorder_say(recorder, "%s", message);
  if (ms_i1_repairs(lowering)) {
    ms_recorder_differs_from(recorder, "llvm-22");
  } else if (!lowering->crashed) {
    ms_recorder_differs_from(recorder, MS_DEFAULT_REVISION);
    ms_recorder_finding(recorder,
                        &(MsFinding){.rule = "crash",
                                     .title = _("Crash in llc"),
                                     .message = message,
                                     .note = _("llc crashes here"),
                                     .block = ms_editor_position(lowering->editor, instr->id).block,
                                     .instr = instr->id});
  }
  lowering->crashed = true;
}
