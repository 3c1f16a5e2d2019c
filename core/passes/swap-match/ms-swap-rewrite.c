/* Puts swaps in the place of the middle move, and accounts for the moves' implicit operands. */
#include "passes/swap-match/ms-swap.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

bool ms_swap_part(const MsSwapMatcher *matcher, const MsOperand *whole, uint32_t offset,
                  MsOperand *part) {
  const MsOperand reg = {.kind = MS_OPERAND_REG, .reg = whole->reg};
  *part = *whole;
  part->flags = 0;
  if (ms_operand_bits(matcher->editor, &reg) == 32)
    return offset == 0;
  const MsSubreg *index =
      ms_amdgpu_subreg_at(ms_subreg_offset(ms_operand_subreg(whole)) + offset, 32);
  if (!index)
    return false;
  if (ms_operand_is_virtual(whole)) {
    part->subreg = ms_subreg_name(index);
    return true;
  }
  MsPhysReg half = ms_amdgpu_register_subreg(whole->reg, index);
  if (half)
    *part = ms_operand_physical(ms_amdgpu_arch(), half, 0);
  return half != 0;
}

static bool ignores_liveness(const MsSwapMatcher *matcher) {
  return matcher->switches & MS_SWAP_IGNORE_LIVENESS;
}

static bool mends_defects(const MsSwapMatcher *matcher) {
  return !(matcher->switches & MS_SWAP_KEEP_DEFECTS);
}

static bool is_exec_use(const MsOperand *operand) {
  return ms_operand_is_use(operand) && g_str_equal(operand->text, "exec");
}

/* What becomes of an implicit operand. Each sentence takes the operand's name. */
typedef enum {
  FATE_CARRIED,
  FATE_RESCUED,
  FATE_IMPLICIT_DEF,
  FATE_DROPPED,
  FATE_LOST,
  FATE_KILL_REMOVED,
  FATE_UNDEF_KEPT,
} Fate;

static void tell(const MsSwapMatcher *matcher, const MsInstr *instr, const MsOperand *operand,
                 Fate fate) {
  static const struct {
    const char *sentence;
    const char *outcome;
    MsTone tone;
  } fates[] = {
      [FATE_CARRIED] = {N_("The implicit operand %s passes to the swap."), N_("on the swap"),
                        MS_TONE_GOOD},
      [FATE_RESCUED] = {N_("The implicit definition of %s passes to the swap; LLVM 22 loses it."),
                        N_("on the swap"), MS_TONE_GOOD},
      [FATE_IMPLICIT_DEF] = {N_("The implicit definition of %s stays, as an IMPLICIT_DEF."),
                             "IMPLICIT_DEF", MS_TONE_GOOD},
      [FATE_DROPPED] = {N_("The implicit use of %s goes with its move."), N_("dropped"),
                        MS_TONE_MUTED},
      [FATE_LOST] = {N_("The implicit operand %s is lost."), N_("lost"), MS_TONE_BAD},
      [FATE_KILL_REMOVED] = {N_("The first move no longer kills %s, since the swap reads X."),
                             N_("kill removed"), MS_TONE_GOOD},
      [FATE_UNDEF_KEPT] =
          {N_("The swap reads %s as undef, as the move did; LLVM 22 drops the flag."),
           N_("still undef"), MS_TONE_GOOD},
  };
  MsRecorder *recorder = matcher->recorder;
  if (!ms_recorder_explains(recorder) || is_exec_use(operand))
    return;
  g_autofree char *name = ms_operand_to_string(operand);
  ms_recorder_say(recorder, _(fates[fate].sentence), name);
  ms_recorder_fact(recorder, name, fates[fate].tone, "%s", _(fates[fate].outcome));
  ms_mark_operand(recorder, instr, operand, fates[fate].tone);
  if (fate == FATE_RESCUED || fate == FATE_LOST || fate == FATE_UNDEF_KEPT)
    ms_swap_note_difference(matcher);
}

static Fate fate_in_middle(const MsSwapMatcher *matcher, const MsOperand *operand, bool carries) {
  if (carries)
    return ignores_liveness(matcher) ? FATE_LOST : FATE_CARRIED;
  bool needed =
      ms_operand_is_def(operand) && !(operand->flags & MS_OPERAND_DEAD) &&
      (ms_operand_is_virtual(operand) || ms_physical_reads_touch(matcher->physical, operand->reg));
  if (!needed)
    return FATE_DROPPED;
  return matcher->switches ? FATE_LOST : FATE_RESCUED;
}

/* A move that reads EXEC hands all its implicit operands to the swap. A COPY hands over none. */
static GArray *inherit_implicit_operands(const MsSwapMatcher *matcher, const MsInstr *middle) {
  bool carries = false;
  for (uint32_t i = 2; i < middle->n_operands; i++)
    carries |= is_exec_use(&middle->operands[i]);

  GArray *operands = g_array_new(false, false, sizeof(MsOperand));
  MsOperand exec =
      ms_operand_physical(ms_amdgpu_arch(), ms_amdgpu_register("exec"), MS_OPERAND_IMPLICIT);
  if (!carries || ignores_liveness(matcher))
    g_array_append_val(operands, exec);
  for (uint32_t i = 2; i < middle->n_operands; i++) {
    Fate fate = fate_in_middle(matcher, &middle->operands[i], carries);
    tell(matcher, middle, &middle->operands[i], fate);
    if (fate == FATE_CARRIED || fate == FATE_RESCUED)
      g_array_append_val(operands, middle->operands[i]);
  }
  return operands;
}

static MsOperand swap_operand(const MsSwapMatcher *matcher, const MsSwapMatch *match,
                              const MsOperand *whole, uint32_t offset, MsOperandFlags flags) {
  MsOperand part = *whole;
  if (match->bits != 16)
    ms_swap_part(matcher, whole, offset, &part);
  MsOperand operand = ms_editor_operand(matcher->editor, part.reg, flags);
  operand.subreg = match->bits == 16 ? NULL : part.subreg;
  return operand;
}

static MsOperandFlags source_flags(const MsSwapMatcher *matcher, const MsInstr *move) {
  const MsOperand *source = &move->operands[1];
  if (!(source->flags & MS_OPERAND_UNDEF))
    return 0;
  if (!mends_defects(matcher)) {
    ms_swap_note_difference(matcher);
    return 0;
  }
  tell(matcher, move, source, FATE_UNDEF_KEPT);
  return MS_OPERAND_UNDEF;
}

static void insert_swaps(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  MsRecorder *recorder = matcher->recorder;
  const MsOpcode *opcode = ms_amdgpu_opcode(match->bits == 16 ? "V_SWAP_B16" : "V_SWAP_B32");
  MsOperandFlags x_flags = source_flags(matcher, match->first);
  MsOperandFlags y_flags = source_flags(matcher, match->middle);
  g_autoptr(GArray) implicit = inherit_implicit_operands(matcher, match->middle);
  for (uint32_t offset = 0; offset < match->bits; offset += 32) {
    const MsOperand explicit[] = {swap_operand(matcher, match, match->x, offset, MS_OPERAND_DEF),
                                  swap_operand(matcher, match, match->y, offset, MS_OPERAND_DEF),
                                  swap_operand(matcher, match, match->y, offset, y_flags),
                                  swap_operand(matcher, match, match->x, offset, x_flags)};
    g_autoptr(GArray) operands = g_array_copy(implicit);
    g_array_prepend_vals(operands, explicit, G_N_ELEMENTS(explicit));
    MsInstr *swap = ms_instr_new(ms_recorder_arena(recorder), opcode,
                                 &g_array_index(operands, MsOperand, 0), operands->len);
    ms_instr_take_location(swap, match->first);
    if (offset + 32 >= match->bits)
      ms_recorder_replace(recorder, match->middle->id, swap);
    else
      ms_recorder_insert(recorder, ms_position_before(matcher->editor, match->middle), swap);
  }
}

static void remove_move(const MsSwapMatcher *matcher, const MsInstr *move) {
  MsRecorder *recorder = matcher->recorder;
  for (uint32_t i = 2; i < move->n_operands; i++) {
    const MsOperand *operand = &move->operands[i];
    if (!ms_operand_is_def(operand) || ignores_liveness(matcher)) {
      tell(matcher, move, operand, ms_operand_is_def(operand) ? FATE_LOST : FATE_DROPPED);
      continue;
    }
    tell(matcher, move, operand, FATE_IMPLICIT_DEF);
    MsOperand result = ms_editor_operand(matcher->editor, operand->reg, MS_OPERAND_DEF);
    MsInstr *instr =
        ms_amdgpu_build(ms_recorder_arena(recorder), ms_amdgpu_opcode("IMPLICIT_DEF"), &result, 1);
    ms_instr_take_location(instr, move);
    ms_recorder_insert(recorder, ms_position_before(matcher->editor, move), instr);
  }
  ms_recorder_remove(recorder, move->id);
}

/* X used to die at the first move, and now lives on to the swap. */
static void keep_first_move(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  const MsInstr *first = match->first;
  MsInstr *kept = ms_instr_copy(ms_recorder_arena(matcher->recorder), first);
  kept->n_operands = 2;
  kept->operands[1].flags &= ~MS_OPERAND_KILLED;
  for (uint32_t i = 2; i < first->n_operands; i++) {
    const MsOperand *operand = &first->operands[i];
    bool kills_x = ms_operand_is_use(operand) && (operand->flags & MS_OPERAND_KILLED) &&
                   ms_regs_overlap(operand->reg, match->x->reg);
    if (kills_x && !ignores_liveness(matcher)) {
      tell(matcher, first, operand, FATE_KILL_REMOVED);
      continue;
    }
    kept->operands[kept->n_operands++] = *operand;
    if (kills_x) {
      MsObjection stale = ms_swap_object(MS_SWAP_X_KILLED, first, operand);
      ms_swap_explain_defect(matcher, match, &stale);
      ms_swap_report_illegal(matcher, match, &stale);
    }
  }
  if (!ms_instr_equal(kept, first))
    ms_recorder_replace(matcher->recorder, first->id, kept);
}

/* Going through the uses after every swap would be quadratic where one register serves as T for
 * many. The last reader is the last to be removed, so remembering it nearly always spares that. */
static bool is_still_read(const MsSwapMatcher *matcher, MsReg t) {
  void *known = NULL;
  if (g_hash_table_lookup_extended(matcher->readers, GUINT_TO_POINTER(t), NULL, &known)) {
    const MsInstr *reader = ms_editor_instr(matcher->editor, GPOINTER_TO_UINT(known));
    if (reader && ms_instr_reads(reader, t))
      return true;
  }
  const MsInstr *reader = ms_last_reader(matcher->editor, t);
  if (reader)
    g_hash_table_insert(matcher->readers, GUINT_TO_POINTER(t), GUINT_TO_POINTER(reader->id));
  return reader;
}

const MsInstr *ms_swap_rewrite(const MsSwapMatcher *matcher, const MsSwapMatch *match) {
  MsRecorder *recorder = matcher->recorder;
  insert_swaps(matcher, match);
  remove_move(matcher, match->last);
  const MsInstr *next = ms_editor_next(matcher->editor, match->first);

  g_autofree char *t = ms_recorder_explains(recorder) ? ms_operand_to_string(match->t) : NULL;
  if (!ms_operand_is_virtual(match->t)) {
    ms_recorder_say(recorder,
                    _("The first move stays: %s is physical, and its readers are not tracked."), t);
    keep_first_move(matcher, match);
  } else if (is_still_read(matcher, match->t->reg)) {
    ms_recorder_say(recorder, _("The first move stays, since the register of %s has other uses."),
                    t);
    keep_first_move(matcher, match);
  } else {
    ms_recorder_say(recorder, _("Nothing reads %s any more, so the first move goes too."), t);
    remove_move(matcher, match->first);
  }
  return next;
}
