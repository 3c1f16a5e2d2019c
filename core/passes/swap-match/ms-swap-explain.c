/* Tells a match as steps: T, X and Y in their colours, the search window, and the verdict. */
#include "passes/swap-match/ms-swap.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsTerm list[4];
} Terms;

static Terms terms_of(const MsSwapMatch *match) {
  return (Terms){{{"t", match->t}, {"x", match->x}, {"y", match->y}}};
}

void ms_swap_note_difference(const MsSwapMatcher *matcher) {
  ms_recorder_differs_from(matcher->recorder, matcher->switches ? MS_DEFAULT_REVISION : "llvm-22");
}

/* Operands are coloured one by one, since the three may be parts of one register. */
static void colour_moves(MsRecorder *recorder, const MsSwapMatch *match) {
  static const struct {
    const char *letter;
    MsTone tone;
  } roles[] = {{"T", MS_TONE_PURPLE}, {"X", MS_TONE_BLUE}, {"Y", MS_TONE_ORANGE}};
  const MsOperand *const places[] = {match->t, match->x, match->y};
  const MsInstr *const moves[] = {match->first, match->middle, match->last};
  for (size_t r = 0; r < G_N_ELEMENTS(roles); r++) {
    g_autofree char *name = ms_operand_to_string(places[r]);
    ms_recorder_fact(recorder, roles[r].letter, roles[r].tone, "%s", name);
    for (size_t m = 0; m < G_N_ELEMENTS(moves); m++) {
      for (uint32_t i = 0; i < 2; i++) {
        if (ms_operands_same_place(&moves[m]->operands[i], places[r]))
          ms_mark_operand(recorder, moves[m], &moves[m]->operands[i], roles[r].tone);
      }
    }
  }
}

static void show_window(MsRecorder *recorder, const MsSwapMatch *match) {
  if (!match->searched)
    return;
  g_autofree char *budget = g_strdup_printf(_("searched %u/%u"), match->n_searched, MS_SWAP_WINDOW);
  ms_mark_span(recorder, match->first, match->searched, MS_TONE_FOCUS, budget);
  ms_recorder_fact(recorder, _("Instructions searched"), MS_TONE_NEUTRAL, _("%u of at most %u"),
                   match->n_searched, MS_SWAP_WINDOW);
}

static void name_phase(const MsSwapMatcher *matcher, const MsInstr *instr) {
  MsBlockId block = ms_editor_position(matcher->editor, instr->id).block;
  ms_recorder_phase(matcher->recorder, ms_editor_block(matcher->editor, block)->label);
}

void ms_swap_explain_candidate(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  MsRecorder *recorder = matcher->recorder;
  g_autofree char *t = ms_operand_to_string(match->t);
  g_autofree char *x = ms_operand_to_string(match->x);
  g_autofree char *y = ms_operand_to_string(match->y);
  g_autofree char *source = ms_operand_to_string(&match->middle->operands[1]);
  name_phase(matcher, match->first);
  ms_step_at(recorder, MS_STEP_ANALYSIS, "candidate", match->first);
  ms_recorder_title(recorder, _("%s and %s through %s"), x, y, t);
  ms_recorder_say(recorder,
                  _("%s (T) saves %s (X), X is overwritten from %s, and %s (Y) gets the saved "
                    "value. One swap of X and Y may do for the last two moves."),
                  t, x, source, y);
  colour_moves(recorder, match);
  show_window(recorder, match);
  bool from_y = ms_operands_same_place(&match->middle->operands[1], match->y);
  ms_mark_row(recorder, match->first, MS_TONE_NEUTRAL, "T ← X");
  ms_mark_row(recorder, match->middle, MS_TONE_NEUTRAL, from_y ? "X ← Y" : "X ← …");
  ms_mark_row(recorder, match->last, MS_TONE_NEUTRAL, "Y ← T");
}

void ms_swap_explain_refusal(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                             const MsObjection *objection) {
  MsRecorder *recorder = matcher->recorder;
  ms_objection_decline(recorder, objection, terms_of(match).list);
  colour_moves(recorder, match);
  show_window(recorder, match);
  if (objection != &match->defect)
    return;
  ms_recorder_say(recorder, _("LLVM 22 swaps all the same."));
  ms_swap_note_difference(matcher);
}

void ms_swap_explain_rewrite(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  MsRecorder *recorder = matcher->recorder;
  g_autofree char *x = ms_operand_to_string(match->x);
  g_autofree char *y = ms_operand_to_string(match->y);
  ms_step_at(recorder, MS_STEP_REWRITE, "swap", match->middle);
  ms_recorder_title(recorder, _("%s and %s are swapped"), x, y);
  if (match->bits <= 32)
    ms_recorder_say(recorder,
                    _("%s exchanges %s and %s where the middle move was, and the last "
                      "move goes."),
                    match->bits == 16 ? "V_SWAP_B16" : "V_SWAP_B32", x, y);
  else
    ms_recorder_say(recorder,
                    _("%s and %s are %u bits wide, so one V_SWAP_B32 for every 32 takes "
                      "the place of the middle move, and the last move goes."),
                    x, y, match->bits);
  colour_moves(recorder, match);
}

void ms_swap_explain_defect(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                            const MsObjection *defect) {
  ms_objection_say(matcher->recorder, defect, terms_of(match).list);
  ms_recorder_say(matcher->recorder, _("This revision does not check for that; the default does."));
  ms_swap_note_difference(matcher);
}

void ms_swap_report_illegal(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                            const MsObjection *objection) {
  ms_objection_report(matcher->recorder, objection, terms_of(match).list, "illegal-code",
                      _("Illegal code"));
}

void ms_swap_explain_plain_copies(const MsSwapMatcher *matcher, const GArray *copies) {
  MsRecorder *recorder = matcher->recorder;
  const MsRule *rule = &ms_swap_rules[MS_SWAP_NO_CLOSING_MOVE];
  const MsInstr *first = ms_editor_instr(matcher->editor, g_array_index(copies, MsInstrId, 0));
  uint32_t count = copies->len;
  name_phase(matcher, first);
  ms_step_at(recorder, MS_STEP_DECLINE, rule->name, first);
  ms_recorder_title(recorder, "%s", _(rule->title));
  ms_recorder_say(
      recorder,
      g_dngettext(GETTEXT_PACKAGE, "%u copy of a VGPR, T = X, is not followed by X = Y and Y = T.",
                  "%u copies of a VGPR, T = X, are not followed by X = Y and Y = T.", count),
      count);
  for (uint32_t i = 0; i < count; i++)
    ms_mark_row(recorder, ms_editor_instr(matcher->editor, g_array_index(copies, MsInstrId, i)),
                MS_TONE_MUTED, NULL);
}
