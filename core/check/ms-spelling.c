#include "check/ms-spelling.h"

#include "mir/ms-printer.h"

#include <glib/gi18n-lib.h>
#include <inttypes.h>
#include <string.h>

MsNumberText ms_number_text(uint64_t bits) {
  enum {
    SMALL = 1000
  };
  MsNumberText number;
  if (bits < SMALL || (bits <= UINT32_MAX && bits > UINT32_MAX - SMALL))
    g_snprintf(number.text, sizeof number.text, "%d", (int32_t)bits);
  else
    g_snprintf(number.text, sizeof number.text, "0x%" PRIx64, bits);
  return number;
}

char *ms_place_name(MsSpace space, uint64_t address) {
  static const char *const formats[] = {
      [MS_SPACE_GLOBAL] = N_("global memory at %s"),
      [MS_SPACE_LDS] = N_("LDS at %s"),
      [MS_SPACE_PRIVATE] = N_("private memory at %s"),
      [MS_SPACE_ARGUMENTS] = N_("the call's stack argument at %s"),
  };
  g_autofree char *number = g_strdup_printf("0x%" PRIx64, address);
  return g_strdup_printf(_(formats[space]), number);
}

uint32_t ms_operand_first_word(const MsOperand *operand) {
  const char *name = operand->subreg ? operand->subreg : "";
  return ms_subreg_offset(ms_amdgpu_find_subreg(name, strlen(name))) / 32;
}

static char *word_name(MsOperand operand, uint32_t word) {
  const MsSubreg *part = ms_amdgpu_subreg_at(32 * (ms_operand_first_word(&operand) + word), 32);
  if (ms_reg_is_physical(operand.reg))
    operand =
        ms_operand_physical(ms_amdgpu_arch(), ms_amdgpu_register_subreg(operand.reg, part), 0);
  else
    operand.subreg = ms_subreg_name(part);
  return ms_operand_to_string(&operand);
}

char *ms_location_name(const MsStorage *storage, const MsLocation *location, uint32_t word) {
  const MsOperand *operand = location->operand;
  if (operand && operand->kind == MS_OPERAND_REG && ms_location_has_words(location))
    return word_name(*operand, word);
  if (operand)
    return ms_operand_to_string(operand);
  if (location->cell == storage->exec.cell)
    return g_strdup("$exec");
  if (location->cell == storage->vcc.cell)
    return g_strdup("$vcc");
  if (location->cell == storage->scc.cell)
    return g_strdup("$scc");
  return g_strdup(location->cell == storage->mode.cell ? "$mode" : "$m0");
}
