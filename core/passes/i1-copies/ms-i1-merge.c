/* The merge (previous & ~exec) | (current & exec), folded where a mask is constant. */
#include "mir/ms-printer.h"
#include "passes/common/ms-access.h"
#include "passes/common/ms-amdgpu-instr.h"
#include "passes/common/ssa/ms-block-places.h"
#include "passes/i1-copies/ms-i1-explain.h"

#include <glib/gi18n-lib.h>

typedef enum {
  MASK_VARIES,
  MASK_ZERO,
  MASK_ONES
} MaskKind;

typedef struct {
  MsOperand operand;
  MaskKind kind;
  bool undefined;    /* It then counts as zero. */
  const char *crash; /* Why LLVM's search for a constant fails on it, or NULL. */
} Mask;

typedef struct {
  MsI1Lowering *lowering;
  const MsMerge *merge;
  MsPosition position;
  Mask previous;
  Mask current;
} Builder;

/* Constants */

static MaskKind kind_of_move(const MsI1Lowering *lowering, const MsInstr *def) {
  if (!ms_instr_has_opcode(def, lowering->wave->mov) || def->n_operands < 2 ||
      def->operands[1].kind != MS_OPERAND_IMM)
    return MASK_VARIES;
  int64_t value = def->operands[1].imm;
  return value == 0 ? MASK_ZERO : value == -1 ? MASK_ONES : MASK_VARIES;
}

static bool has_one_def(const MsI1Lowering *lowering, MsReg physical) {
  g_autoptr(GArray) refs = ms_i1_find_physical(lowering, physical);
  uint32_t n_defs = 0;
  for (uint32_t i = 0; i < refs->len; i++) {
    const MsOperandRef *ref = &g_array_index(refs, MsOperandRef, i);
    n_defs += ms_operand_is_def(&ref->instr->operands[ref->operand]);
  }
  return n_defs == 1;
}

static Mask examine(const MsI1Lowering *lowering, MsReg reg) {
  Mask mask = {ms_i1_use(lowering, reg), MASK_VARIES};
  if (!ms_reg_is_virtual(reg) && !lowering->crashed && !has_one_def(lowering, reg))
    mask.crash = _("Looking for a constant, it asks for the definition of a physical register.");
  /* Copies can form a cycle in unreachable code. */
  for (uint32_t left = ms_editor_n_regs(lowering->editor); left && ms_reg_is_virtual(reg); left--) {
    const MsInstr *def = ms_editor_unique_def(lowering->editor, reg);
    if (def && ms_i1_note(lowering, reg)->merged_copy &&
        ms_i1_node_of(lowering, def) == lowering->finder->start)
      mask.crash = _("Looking for a constant, it meets a mask of the same block that has two "
                     "definitions: its merge, and the COPY that is yet to be erased.");
    if (!def) {
      mask.crash = _("Looking for a constant, it meets a mask that has no definition.");
      break;
    }
    if (!ms_i1_is_copy(def)) {
      mask.undefined = ms_instr_has_opcode(def, "IMPLICIT_DEF");
      mask.kind = mask.undefined ? MASK_ZERO : kind_of_move(lowering, def);
      break;
    }
    reg = def->operands[1].reg;
    if (!ms_i1_is_mask(lowering, reg))
      break;
  }
  return mask;
}

/* Where it goes. The scalar operations clobber SCC, which a terminator may read. */

static bool terminators_read_scc(const MsEditor *editor, const MsInstr *first, MsReg scc) {
  for (const MsInstr *instr = first; instr; instr = ms_bundle_next(editor, instr)) {
    if (ms_instr_reads(instr, scc))
      return true;
    if (ms_instr_defines(instr, scc))
      break;
  }
  return false;
}

typedef struct {
  const MsInstr *terminator; /* The first, or NULL. */
  bool scc_is_live;
  const MsInstr *scc_def; /* The one that the terminators read; NULL if it is in another block. */
  bool current_is_later;  /* The current mask is not defined until `scc_def` or after it. */
} BlockEnd;

static BlockEnd examine_end(const MsI1Lowering *lowering, const MsMerge *merge) {
  const MsEditor *editor = lowering->editor;
  MsReg scc = ms_amdgpu_register("scc");
  BlockEnd end = {ms_first_terminator(editor, ms_i1_block(lowering, merge->node)->id)};
  end.scc_is_live = terminators_read_scc(editor, end.terminator, scc);
  for (const MsInstr *instr = end.scc_is_live ? ms_bundle_prev(editor, end.terminator) : NULL;
       instr && !end.scc_def; instr = ms_bundle_prev(editor, instr)) {
    end.current_is_later |= ms_instr_defines(instr, merge->current);
    if (ms_instr_defines(instr, scc))
      end.scc_def = instr;
  }
  return end;
}

/* Instructions */

static void emit(Builder *b, const char *opcode, const MsOperand *operands, uint32_t n_operands,
                 MsTone tone, const char *note) {
  MsRecorder *recorder = b->lowering->recorder;
  const MsInstr *instr =
      ms_recorder_insert(recorder, b->position,
                         ms_i1_build(b->lowering, opcode, operands, n_operands, b->merge->copy));
  ms_recorder_mark(recorder, &(MsMark){MS_MARK_ROW, tone, .instr = instr->id, .text = note});
}

static MsOperand exec_operand(const Builder *b) {
  return ms_i1_use(b->lowering, ms_amdgpu_register(b->lowering->wave->exec));
}

static MsOperand emit_masked(Builder *b, const char *opcode, const Mask *mask, MsTone tone,
                             const char *note) {
  MsReg reg = ms_i1_new_mask(b->lowering);
  emit(b, opcode, (MsOperand[]){ms_i1_def(b->lowering, reg), mask->operand, exec_operand(b)}, 3,
       tone, note);
  return ms_i1_use(b->lowering, reg);
}

static void emit_result(Builder *b, const char *opcode, MsOperand first, MsOperand second) {
  emit(b, opcode, (MsOperand[]){ms_i1_def(b->lowering, b->merge->result), first, second}, 3,
       MS_TONE_PURPLE, _("merged"));
}

static void emit_copy(Builder *b, MsOperand source) {
  emit(b, "COPY", (MsOperand[]){ms_i1_def(b->lowering, b->merge->result), source}, 2,
       MS_TONE_PURPLE, _("merged"));
}

static MsOperand emit_kept(Builder *b) {
  return emit_masked(b, b->lowering->wave->op_andn2, &b->previous, MS_TONE_BLUE,
                     _("previous & ~exec"));
}

static MsOperand emit_taken(Builder *b) {
  return emit_masked(b, b->lowering->wave->op_and, &b->current, MS_TONE_ORANGE,
                     _("current & exec"));
}

/* An undefined mask counts as zero, but a copy of it is no zero for the lanes that are off. */
static bool copy_would_lose_zeros(const Builder *b) {
  return b->current.undefined && b->previous.kind == MASK_ZERO && !b->previous.undefined;
}

static void emit_constant_merge(Builder *b) {
  if (copy_would_lose_zeros(b) && ms_i1_repairs(b->lowering)) {
    ms_recorder_say(
        b->lowering->recorder,
        _("It copies the zero. LLVM 22 copies the undefined mask, so the inactive lanes "
          "lose their bit."));
    ms_recorder_differs_from(b->lowering->recorder, "llvm-22");
    emit_copy(b, b->previous.operand);
  } else if (b->previous.kind == b->current.kind) {
    emit_copy(b, b->current.operand);
  } else if (b->current.kind == MASK_ONES) {
    emit_copy(b, exec_operand(b));
  } else {
    emit_result(b, b->lowering->wave->op_xor, exec_operand(b), ms_operand_imm(-1));
  }
}

static void emit_merge(Builder *b) {
  const MsMaskOpcodes *wave = b->lowering->wave;
  if (b->previous.kind != MASK_VARIES && b->current.kind != MASK_VARIES) {
    emit_constant_merge(b);
  } else if (b->previous.kind == MASK_ZERO) {
    emit_copy(b, emit_taken(b));
  } else if (b->previous.kind == MASK_ONES) {
    emit_result(b, wave->op_orn2, b->current.operand, exec_operand(b));
  } else if (b->current.kind == MASK_ZERO) {
    emit_copy(b, emit_kept(b));
  } else if (b->current.kind == MASK_ONES) {
    emit_result(b, wave->op_or, b->previous.operand, exec_operand(b));
  } else {
    MsOperand kept = emit_kept(b);
    emit_result(b, wave->op_or, kept, emit_taken(b));
  }
}

static void emit_merge_keeping_scc(Builder *b) {
  MsI1Lowering *lowering = b->lowering;
  MsReg saved = ms_editor_new_reg(lowering->editor, "sreg_32");
  emit(b, "S_CSELECT_B32",
       (MsOperand[]){ms_i1_def(lowering, saved), ms_operand_imm(1), ms_operand_imm(0)}, 3,
       MS_TONE_TEAL, _("saves SCC"));
  emit_merge(b);
  emit(b, "S_CMP_LG_U32", (MsOperand[]){ms_i1_use(lowering, saved), ms_operand_imm(0)}, 2,
       MS_TONE_TEAL, _("restores SCC"));
}

/* Steps */

static void show_mask(const Builder *b, const char *label, MsTone tone, const Mask *mask) {
  MsRecorder *recorder = b->lowering->recorder;
  g_autofree char *name = ms_operand_to_string(&mask->operand);
  if (mask->undefined)
    ms_recorder_fact(recorder, label, tone, _("%s, undefined"), name);
  else if (mask->kind == MASK_VARIES)
    ms_recorder_fact(recorder, label, tone, "%s", name);
  else
    ms_recorder_fact(recorder, label, tone, "%s = %d", name, mask->kind == MASK_ONES ? -1 : 0);
  ms_recorder_mark(recorder, &(MsMark){MS_MARK_REGISTER, tone, .reg = mask->operand.reg});
}

static void explain_merge(const Builder *b) {
  /* By the kind of the previous mask, then of the current one. */
  static const char *const folds[3][3] = {
      {NULL, N_("The current mask is zero or undefined, which leaves previous & ~exec."),
       N_("The current mask is all ones, which leaves previous | exec.")},
      {N_("The previous mask is zero or undefined, which leaves current & exec."),
       N_("Both masks are zero or undefined, so a COPY will do."),
       N_("The previous mask is zero or undefined and the current one all ones, which leaves exec "
          "itself.")},
      {N_("The previous mask is all ones, which leaves current | ~exec."),
       N_("The previous mask is all ones and the current one zero or undefined, which leaves "
          "~exec."),
       N_("Both masks are all ones, so a COPY will do.")},
  };
  MsRecorder *recorder = b->lowering->recorder;
  const MsBlock *block = ms_i1_block(b->lowering, b->merge->node);
  const char *fold = folds[b->previous.kind][b->current.kind];
  g_autofree char *previous = ms_operand_to_string(&b->previous.operand);
  g_autofree char *current = ms_operand_to_string(&b->current.operand);
  ms_recorder_step(recorder, MS_STEP_REWRITE, fold ? "merge-folded" : "merge", block->id, MS_NO_ID);
  ms_recorder_title(recorder, _("Merge %s into %%%s in %s"), current,
                    ms_i1_name(b->lowering, b->merge->name), block->label);
  ms_recorder_say(recorder,
                  _("In %s the active lanes take their bit from %s and the others keep theirs from "
                    "%s: (previous & ~exec) | (current & exec)."),
                  block->label, current, previous);
  if (fold)
    ms_recorder_say(recorder, "%s", _(fold));
  show_mask(b, _("Previous"), MS_TONE_BLUE, &b->previous);
  show_mask(b, _("Current"), MS_TONE_ORANGE, &b->current);
  ms_recorder_fact(recorder, _("Merged"), MS_TONE_PURPLE, "%%%s",
                   ms_i1_name(b->lowering, b->merge->result));
}

static const MsInstr *lowered_instr(const Builder *b) {
  return b->merge->copy ? b->merge->copy
                        : ms_editor_unique_def(b->lowering->editor, b->merge->name);
}

static void merge_at_end(Builder *b) {
  MsI1Lowering *lowering = b->lowering;
  MsRecorder *recorder = lowering->recorder;
  BlockEnd end = examine_end(lowering, b->merge);
  bool keeps_scc =
      end.scc_is_live && (!end.scc_def || (end.current_is_later && ms_i1_repairs(lowering)));
  b->position = ms_position_at(ms_i1_block(lowering, b->merge->node)->id,
                               end.scc_def && !keeps_scc ? end.scc_def : end.terminator);
  if (keeps_scc) {
    ms_recorder_say(recorder, _("The branch reads SCC, and the merge cannot go ahead of its "
                                "definition, so SCC is saved and restored around it."));
    if (end.scc_def) {
      ms_recorder_say(recorder, _("LLVM 22 puts it there all the same, before the current mask "
                                  "is defined."));
      ms_recorder_differs_from(recorder, "llvm-22");
    } else {
      ms_i1_llc_crashes(lowering, lowered_instr(b), _("The block does not define SCC."));
    }
    emit_merge_keeping_scc(b);
    return;
  }
  if (end.scc_def) {
    ms_recorder_say(recorder, _("It goes ahead of %s, whose SCC the branch reads."),
                    end.scc_def->opcode);
    ms_recorder_mark(recorder, &(MsMark){MS_MARK_ROW, MS_TONE_TEAL, .instr = end.scc_def->id,
                                         .text = _("SCC for the branch")});
  }
  emit_merge(b);
}

void ms_i1_merge(MsI1Lowering *lowering, const MsMerge *merge) {
  MsReg previous = ms_ssa_updater_value_in(lowering->ssa, merge->node);
  Builder b = {.lowering = lowering,
               .merge = merge,
               .previous = examine(lowering, previous),
               .current = examine(lowering, merge->current)};
  if (ms_recorder_explains(lowering->recorder))
    explain_merge(&b);
  const char *crash = b.previous.crash ? b.previous.crash : b.current.crash;
  if (crash)
    ms_i1_llc_crashes(lowering, lowered_instr(&b), crash);

  if (!merge->copy) {
    merge_at_end(&b);
    return;
  }
  b.current.operand.flags = merge->copy->operands[1].flags & MS_OPERAND_UNDEF;
  b.position = ms_position_before(lowering->editor, merge->copy);
  emit_merge(&b);
  ms_recorder_remove(lowering->recorder, merge->copy->id);
}
