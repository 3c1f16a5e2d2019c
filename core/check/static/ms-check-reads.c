/* Reports reads after a kill or before a definition, of a kind that the input did not have. */
#include "check/ms-findings.h"
#include "check/static/ms-bad-read.h"
#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>

void ms_bad_reads_add(MsBadReads *reads, MsBadRead read, MsBlockId block) {
  MsBadRead *first = &reads->first[read.killer ? MS_READ_AFTER_KILL : MS_READ_UNDEFINED];
  if (first->instr) {
    g_clear_pointer(&read.path, g_array_unref);
    return;
  }
  if (!read.path)
    read.path = g_array_append_val(g_array_new(false, false, sizeof block), block);
  *first = read;
}

void ms_bad_reads_clear(MsBadReads *reads) {
  for (MsBadReadKind kind = 0; kind < MS_N_BAD_READS; kind++)
    g_clear_pointer(&reads->first[kind].path, g_array_unref);
}

static void mark_registers(const MsInstr *instr, bool *touched) {
  for (uint32_t i = 0; instr && i < instr->n_operands; i++)
    if (ms_operand_is_virtual(&instr->operands[i]))
      touched[ms_reg_index(instr->operands[i].reg)] = true;
}

/* The virtual registers whose reads the stage may have spoilt. */
static bool *touched_registers(const MsStage *stage) {
  uint32_t n_regs = MAX(stage->before->n_regs, stage->after->n_regs) + 1;
  bool *touched = g_new0(bool, n_regs);
  for (uint32_t i = 0; i < stage->n_edits; i++) {
    const MsEdit *edit = &stage->edits[i];
    if (!edit->of_block) {
      mark_registers(edit->instr.old, touched);
      mark_registers(edit->instr.new, touched);
    } else if (edit->weight == MS_WEIGHT_REAL) {
      return memset(touched, true, n_regs);
    }
  }
  return touched;
}

static MsBadReads find_bad_reads(const MsFunction *function, const bool *touched) {
  MsBadReads reads = {0};
  ms_find_bad_virtual_reads(function, touched, &reads);
  ms_find_bad_physical_reads(function, &reads);
  return reads;
}

static void report(const MsStage *stage, const MsBadRead *read, MsFindings *findings) {
  g_autofree char *reg = ms_operand_to_string(read->operand);
  const char *route = ms_findings_path_text(findings, stage->after, read->path);
  MsFinding finding = {.step = MS_NO_STEP, .instr = read->instr->id};
  finding.block = g_array_index(read->path, MsBlockId, read->path->len - 1);
  if (read->killer) {
    finding.rule = "read-after-kill";
    finding.title = _("Read after a kill");
    finding.message =
        ms_arena_printf(findings->arena, _("On the path %s, %s reads %s after %s ended its life."),
                        route, read->instr->opcode, reg, read->killer->opcode);
    finding.note = ms_arena_printf(findings->arena, _("%s is dead here"), reg);
  } else {
    finding.rule = "read-before-definition";
    finding.title = _("Read before a definition");
    finding.message = ms_arena_printf(findings->arena,
                                      _("On the path %s, %s reads %s before anything defines it."),
                                      route, read->instr->opcode, reg);
    finding.note = ms_arena_printf(findings->arena, _("%s has no value here"), reg);
  }
  ms_findings_add(findings, finding, read->path);
}

void ms_check_reads(const MsStage *stage, MsFindings *findings) {
  if (stage->n_edits == 0)
    return;
  g_autofree bool *touched = touched_registers(stage);
  g_auto(MsBadReads) after = find_bad_reads(stage->after, touched);
  if (!after.first[MS_READ_AFTER_KILL].instr && !after.first[MS_READ_UNDEFINED].instr)
    return;

  /* A pass may turn one kind into the other, so either excuses both. */
  g_auto(MsBadReads) before = find_bad_reads(stage->before, touched);
  if (before.first[MS_READ_AFTER_KILL].instr || before.first[MS_READ_UNDEFINED].instr)
    return;
  for (MsBadReadKind kind = 0; kind < MS_N_BAD_READS; kind++)
    if (after.first[kind].instr)
      report(stage, &after.first[kind], findings);
}
