#include "check/compare/ms-changes.h"

#include "emulator/isa/ms-mode-write.h"
#include "target/ms-amdgpu.h"

/* The rounding check judges these, as long as they come and go with the pseudos. */
static bool is_about_rounding(const MsInstr *instr, bool lowers_pseudos) {
  return ms_mode_write_only_rounds(instr) || (lowers_pseudos && ms_is_rounding_conversion(instr));
}

/* The first seeds try the smallest numbers anyway. */
static void note_comparison(MsChanges *changes, const MsInstr *instr) {
  changes->alters_comparison = true;
  for (uint32_t i = 0; i < ms_instr_n_explicit(instr); i++) {
    uint32_t bound = instr->operands[i].kind == MS_OPERAND_IMM ? instr->operands[i].imm : 0;
    bool is_new = bound > 2 && changes->n_bounds < MS_MAX_BOUNDS;
    for (uint32_t k = 0; k < changes->n_bounds; k++)
      is_new &= changes->bounds[k] != bound;
    if (is_new)
      changes->bounds[changes->n_bounds++] = bound;
  }
}

static void note_instr(MsChanges *changes, const MsInstr *instr, MsBlockId block,
                       bool lowers_pseudos) {
  if (!instr || ms_instr_is(instr, MS_OPCODE_DEBUG))
    return;
  if (g_str_has_prefix(instr->opcode, "V_CMP") || g_str_has_prefix(instr->opcode, "S_CMP"))
    note_comparison(changes, instr);
  if (is_about_rounding(instr, lowers_pseudos))
    changes->has_mode_edits = true;
  else
    changes->any_must_run = changes->must_run[block] = true;
}

/* LLVM has these permute src0 like any other. Hardware is reported to permute src1. */
static bool is_reversed_dpp(const MsInstr *instr, const MsTarget *target) {
  if (!ms_amdgpu_is(instr->desc, MS_AMDGPU_DPP) || !strstr(instr->opcode, "REV_"))
    return false;
  if (g_str_has_prefix(instr->opcode, "V_SUB"))
    return !strstr(instr->opcode, "REV_F");
  return strstr(instr->opcode, "SH") && ms_amdgpu_generation(target) < MS_GFX11;
}

/* An edit may be undone by a later one, so this looks at what is there in the end. */
static const MsInstr *find_reversed_dpp(const MsStage *stage) {
  g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
  for (const MsEdit *edit = stage->edits; edit < stage->edits + stage->n_edits; edit++) {
    if (edit->of_block)
      continue;
    const MsInstr *old = edit->instr.old, *new = edit->instr.new;
    bool was_made = g_hash_table_remove(made, old);
    if (new &&is_reversed_dpp(new, stage->after->target) &&
        (was_made || !old || old->desc != new->desc))
      g_hash_table_add(made, (void *)new);
  }
  for (const MsEdit *edit = stage->edits; edit < stage->edits + stage->n_edits; edit++)
    if (!edit->of_block && g_hash_table_contains(made, edit->instr.new))
      return edit->instr.new;
  return NULL;
}

static bool lowers_pseudos(const MsStage *stage) {
  for (const MsEdit *edit = stage->edits; edit < stage->edits + stage->n_edits; edit++)
    if (!edit->of_block && edit->instr.old && ms_is_rounding_pseudo(edit->instr.old) &&
        !(edit->instr.new &&ms_is_rounding_pseudo(edit->instr.new)))
      return true;
  return false;
}

/* Whether the edit only swaps a pseudo for its conversion, and drops the mode operand. */
static bool only_lowers(const MsInstrEdit *edit) {
  const MsInstr *old = edit->old, *new = edit->new;
  if (!old || !new || ms_instr_edit_moves(edit) || !ms_is_rounding_pseudo(old) ||
      old->n_operands != new->n_operands + 1 || !ms_is_rounding_conversion(new) ||
      !strstr(old->opcode, "_F64") != !strstr(new->opcode, "_F64"))
    return false;
  uint32_t dropped = ms_amdgpu_operand_index(old->desc, MS_OPNAME_ROUND);
  for (uint32_t i = 0; i < new->n_operands; i++)
    if (!ms_operand_equal(&old->operands[i + (i >= dropped)], &new->operands[i]))
      return false;
  return true;
}

static bool only_sets_mode(const MsEdit *edit) {
  return !edit->of_block &&
         (edit->instr.old ? only_lowers(&edit->instr) : ms_mode_write_only_rounds(edit->instr.new));
}

static bool is_implicit_vcc(const MsOperand *operand) {
  return operand->kind == MS_OPERAND_REG && operand->flags & MS_OPERAND_IMPLICIT &&
         (g_str_equal(operand->text, "vcc") || g_str_equal(operand->text, "vcc_lo"));
}

/* On wave32, llc turns an implicit $vcc into $vcc_lo as it reads a file. */
static bool only_respells_vcc(const MsInstrEdit *edit) {
  const MsInstr *old = edit->old, *new = edit->new;
  if (!old || !new || ms_instr_edit_moves(edit) || old->desc != new->desc ||
      old->n_operands != new->n_operands)
    return false;
  bool respells = false;
  for (uint32_t i = 0; i < old->n_operands; i++) {
    const MsOperand *a = &old->operands[i], *b = &new->operands[i];
    bool has_identity =
        a->kind == MS_OPERAND_BLOCK || (ms_operand_is_virtual(a) && !a->subreg && !b->subreg);
    if (is_implicit_vcc(a) && is_implicit_vcc(b))
      respells |= a->reg != b->reg;
    else if (has_identity ? a->kind != b->kind || a->reg != b->reg : !ms_operand_equal(a, b))
      return false;
  }
  return respells;
}

bool ms_pass_must_add(const char *pass) {
  return g_strcmp0(pass, "si-insert-waitcnts") == 0;
}

MsChanges ms_changes_find(const MsStage *stage) {
  uint32_t n_block_ids = MAX(stage->before->n_block_ids, stage->after->n_block_ids);
  MsChanges changes = {true, n_block_ids, g_new0(bool, n_block_ids),
                       .reversed_dpp = find_reversed_dpp(stage)};
  bool lowers = lowers_pseudos(stage);
  for (const MsEdit *edit = stage->edits; edit < stage->edits + stage->n_edits; edit++) {
    changes.only_sets_modes = changes.only_sets_modes && only_sets_mode(edit);
    if (edit->weight != MS_WEIGHT_REAL)
      continue;
    if (edit->of_block) {
      const MsBlock *block = edit->block.new ? edit->block.new : edit->block.old;
      changes.any_must_run = changes.must_run[block->id] = true;
    } else if (!only_respells_vcc(&edit->instr)) {
      changes.alters_replay_mode |=
          edit->instr.old && ms_sets_replay_mode(edit->instr.old, stage->after->target);
      note_instr(&changes, edit->instr.old, edit->instr.from.block, lowers);
      note_instr(&changes, edit->instr.new, edit->instr.to.block, lowers);
    }
  }
  /* A stack object or a table has no block, and what uses it need not have changed. */
  if (ms_pass_must_add(stage->pass) || (stage->counts.objects > 0 && !changes.any_must_run)) {
    memset(changes.must_run, true, n_block_ids);
    changes.any_must_run = true;
    changes.only_sets_modes = false;
  }
  return changes;
}

void ms_changes_clear(MsChanges *changes) {
  g_clear_pointer(&changes->must_run, g_free);
}
