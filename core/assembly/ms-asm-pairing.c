/* llc prints the instructions of a block in order, nearly all as one row each. So the two lists are
 * aligned as sequences, by dynamic programming within a band around the diagonal. */
#include "assembly/ms-asm-pairing.h"

#include "mir/debug/ms-debug-loc.h"

#include <string.h>

enum {
  SLACK = 4,           /* The band is this much wider than the lengths differ. */
  MAX_CELLS = 4 << 20, /* Past this, rows are paired in turn. */
  MAX_COMPARED = 8,    /* Operands of an instruction. */
  SCORE_OF_OPCODE = 4,
  SCORE_OF_DESTINATION = 3,
  SCORE_OF_CONTROL = 3,
};

/* These print nothing, or only what the reader leaves out. */
static bool is_silent(const MsInstr *instr) {
  return ms_instr_is(instr, MS_OPCODE_DEBUG) || g_str_equal(instr->opcode, "BUNDLE") ||
         g_str_equal(instr->opcode, "CFI_INSTRUCTION") || g_str_has_suffix(instr->opcode, "_LABEL");
}

static uint32_t score_registers(const MsArch *arch, const MsInstr *instr, const MsInstr *row) {
  uint32_t score = 0;
  for (uint32_t r = 0; r < MIN(row->n_operands, MAX_COMPARED); r++) {
    const MsOperand *printed = &row->operands[r];
    if (printed->kind != MS_OPERAND_REG || (printed->flags & MS_OPERAND_IMPLICIT))
      continue;
    for (uint32_t i = 0; i < MIN(instr->n_operands, MAX_COMPARED); i++) {
      const MsOperand *operand = &instr->operands[i];
      if (operand->kind == MS_OPERAND_REG && ms_reg_is_physical(operand->reg) &&
          ms_operand_is_def(operand) == ms_operand_is_def(printed) &&
          (operand->reg == printed->reg ||
           ms_arch_registers_overlap(arch, operand->reg, printed->reg))) {
        score += ms_operand_is_def(printed) ? SCORE_OF_DESTINATION : 1;
        break;
      }
    }
  }
  return score;
}

/* 0 if the row cannot be the instruction's. */
static uint32_t score(const MsArch *arch, const MsInstr *instr, const MsInstr *row) {
  const MsOpcodeFlags control = MS_OPCODE_BRANCH | MS_OPCODE_CALL | MS_OPCODE_RETURN;
  bool is_note = ms_instr_is(row, MS_OPCODE_META);
  if (g_str_has_prefix(instr->opcode, "INLINEASM"))
    return is_note ? SCORE_OF_OPCODE : 1;
  if (ms_instr_is(instr, MS_OPCODE_META) != is_note && instr->desc)
    return 0;
  bool same_opcode = row->desc && g_str_equal(instr->opcode, ms_opcode_name(row->desc));
  return 1 + (same_opcode ? SCORE_OF_OPCODE : 0) + score_registers(arch, instr, row) +
         (ms_instr_is(instr, control) && ms_instr_is(row, control) ? SCORE_OF_CONTROL : 0) +
         (instr->loc && row->loc && ms_debug_loc_same_line(instr->loc, row->loc));
}

typedef struct {
  const MsArch *arch;
  const MsBlock *mir, *assembly;
  const uint32_t *printed; /* The indices of the instructions that are not silent. */
  uint32_t n_printed;
  uint32_t reach, width; /* Instruction i may be row i - reach and the next, `width` in all. */
  uint32_t *best;        /* The best score for the instructions from i and the rows from j. */
} Band;

static uint32_t *cell(const Band *band, uint32_t i, uint32_t j) {
  uint32_t column = j + band->reach - i;
  return i < band->n_printed && j < band->assembly->n_instrs && column < band->width
             ? &band->best[(size_t)i * band->width + column]
             : NULL;
}

static uint32_t best_from(const Band *band, uint32_t i, uint32_t j) {
  const uint32_t *best = cell(band, i, j);
  return best ? *best : 0;
}

static uint32_t best_if_paired(const Band *band, uint32_t i, uint32_t j) {
  uint32_t own = score(band->arch, band->mir->instrs[band->printed[i]], band->assembly->instrs[j]);
  return own ? own + best_from(band, i + 1, j + 1) : 0;
}

static void align(const Band *band, uint32_t *partners) {
  for (uint32_t i = band->n_printed; i-- > 0;) {
    for (uint32_t column = band->width; column-- > 0;) {
      uint32_t j = i + column - band->reach, *best = cell(band, i, j);
      uint32_t paired = best ? best_if_paired(band, i, j) : 0;
      if (best)
        *best = MAX(paired, MAX(best_from(band, i + 1, j), best_from(band, i, j + 1)));
    }
  }
  for (uint32_t i = 0, j = 0; best_from(band, i, j) > 0;) {
    if (best_from(band, i, j) == best_if_paired(band, i, j))
      partners[j++] = band->printed[i++];
    else if (best_from(band, i, j) == best_from(band, i + 1, j))
      i++;
    else
      j++;
  }
}

uint32_t *ms_asm_pair_rows(const MsArch *arch, const MsBlock *mir, const MsBlock *assembly) {
  g_autofree uint32_t *printed = g_new(uint32_t, mir->n_instrs + 1);
  uint32_t n_printed = 0, n_rows = assembly->n_instrs;
  for (uint32_t i = 0; i < mir->n_instrs; i++)
    if (!is_silent(mir->instrs[i]))
      printed[n_printed++] = i;
  uint32_t *partners = g_new(uint32_t, n_rows + 1);
  memset(partners, 0xff, n_rows * sizeof *partners);

  uint32_t n_extra = n_printed > n_rows ? n_printed - n_rows : 0;
  Band band = {arch, mir, assembly, printed, n_printed, .reach = n_extra + SLACK};
  band.width = MAX(n_printed, n_rows) - MIN(n_printed, n_rows) + 2 * SLACK + 1;
  if ((uint64_t)n_printed * band.width > MAX_CELLS) {
    memcpy(partners, printed, MIN(n_printed, n_rows) * sizeof *partners);
    return partners;
  }
  g_autofree uint32_t *best = g_new0(uint32_t, (size_t)n_printed * band.width + 1);
  band.best = best;
  align(&band, partners);
  return partners;
}
