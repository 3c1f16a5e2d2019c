/* Decodes the 16-bit field of AMDGPU's scalar control instructions. */
#include "target/ms-decode-private.h"
#include "target/ms-target-private.h"

static bool decode_hwreg(const MsTarget *target, uint32_t value, GString *out) {
  uint32_t id = value & 63, offset = value >> 6 & 31, width = (value >> 11) + 1;
  const char *name = ms_amdgpu_symbol(target, MS_SYMBOL_HWREG, id);
  if (!name)
    g_string_append_printf(out, "hwreg(%u", id);
  else
    g_string_append_printf(out, "hwreg(%s",
                           name + (g_str_has_prefix(name, "HW_REG_") ? strlen("HW_REG_") : 0));
  if (offset != 0 || width != 32)
    g_string_append_printf(out, ", %u, %u", offset, width);
  g_string_append_c(out, ')');
  return true;
}

static bool decode_message(const MsTarget *target, uint32_t value, GString *out) {
  uint32_t id = target->generation >= MS_GFX11 ? value : value & 15;
  const char *name = ms_amdgpu_symbol(target, MS_SYMBOL_MESSAGE, id);
  const char *operation = ms_amdgpu_symbol(target, MS_SYMBOL_OPERATION, value & 0x7f);
  bool takes_operation = ms_amdgpu_symbol(target, MS_SYMBOL_OPERATION, 1 << 4 | id) != NULL;
  if (!name || (!operation && (takes_operation || value != id)))
    return false;
  g_string_append_printf(out, "sendmsg(%s", name);
  if (operation)
    g_string_append_printf(out, ", %s", operation);
  if (operation && g_str_has_prefix(operation, "GS_OP_") && !g_str_has_suffix(operation, "NOP"))
    g_string_append_printf(out, ", %u", value >> 8 & 3);
  g_string_append_c(out, ')');
  return true;
}

static bool decode_rounding(const MsTarget *target, uint32_t value, GString *out) {
  g_string_append_printf(out, "f32:%s f64:%s", ms_decode_round_mode(value),
                         ms_decode_round_mode(value >> 2));
  return true;
}

static bool decode_denormals(const MsTarget *target, uint32_t value, GString *out) {
  static const char *const modes[] = {"flush", "flush_out", "flush_in", "keep"};
  g_string_append_printf(out, "f32:%s f64:%s", modes[value & 3], modes[value >> 2 & 3]);
  return true;
}

bool ms_decode_simm16(const MsTarget *target, const char *opcode, int64_t value, GString *out) {
  static const struct {
    const char *pattern;
    bool (*decode)(const MsTarget *target, uint32_t value, GString *out);
  } decoders[] = {
      {"S_SETREG_*", decode_hwreg},        {"S_GETREG_*", decode_hwreg},
      {"S_SENDMSG*", decode_message},      {"S_ROUND_MODE", decode_rounding},
      {"S_DENORM_MODE", decode_denormals},
  };
  if (value < INT16_MIN || value > UINT16_MAX)
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(decoders); i++)
    if (g_pattern_match_simple(decoders[i].pattern, opcode))
      return decoders[i].decode(target, (uint16_t)value, out);
  return ms_decode_wait(target, opcode, (uint16_t)value, out);
}
