/* Decodes the 16-bit field of AMDGPU's scalar control instructions. */
#include "target/ms-decode-private.h"
#include "target/ms-target-private.h"

/* A counter to wait for. All ones means not to wait. */
typedef struct {
  const char *name;
  uint16_t mask; /* Its bits, which need not be next to each other. */
} Counter;

static uint32_t gather_bits(uint32_t value, uint32_t mask) {
  uint32_t result = 0;
  for (int bit = 15; bit >= 0; bit--)
    if (mask >> bit & 1)
      result = result << 1 | (value >> bit & 1);
  return result;
}

static bool decode_counters(const Counter *counters, uint32_t value, GString *out) {
  size_t start = out->len;
  for (const Counter *counter = counters; counter->name; counter++)
    if ((value & counter->mask) != counter->mask)
      g_string_append_printf(out, "%s%s(%u)", out->len > start ? " " : "", counter->name,
                             gather_bits(value, counter->mask));
  return out->len > start;
}

static bool decode_waitcnt(const MsTarget *target, uint32_t value, GString *out) {
  static const Counter gfx6[] = {{"vmcnt", 0x000f}, {"expcnt", 0x70}, {"lgkmcnt", 0x0f00}, {0}};
  static const Counter gfx9[] = {{"vmcnt", 0xc00f}, {"expcnt", 0x70}, {"lgkmcnt", 0x0f00}, {0}};
  static const Counter gfx10[] = {{"vmcnt", 0xc00f}, {"expcnt", 0x70}, {"lgkmcnt", 0x3f00}, {0}};
  static const Counter gfx11[] = {{"vmcnt", 0xfc00}, {"expcnt", 0x07}, {"lgkmcnt", 0x03f0}, {0}};
  if (target->generation >= MS_GFX10)
    return decode_counters(target->generation == MS_GFX10 ? gfx10 : gfx11, value, out);
  return decode_counters(target->generation == MS_GFX9 ? gfx9 : gfx6, value, out);
}

static bool decode_depctr(const MsTarget *target, uint32_t value, GString *out) {
  static const Counter counters[] = {
      {"depctr_hold_cnt", 0x0080}, {"depctr_sa_sdst", 0x0001},
      {"depctr_va_vdst", 0xf000},  {"depctr_va_sdst", 0x0e00},
      {"depctr_va_ssrc", 0x0100},  {"depctr_va_vcc", 0x0002},
      {"depctr_vm_vsrc", 0x001c},  {0},
  };
  bool has_hold = ms_amdgpu_has_feature(target, "gfx10_b-encoding");
  return decode_counters(counters + !has_hold, value, out);
}

static bool decode_load_ds(const MsTarget *target, uint32_t value, GString *out) {
  return decode_counters((const Counter[]){{"loadcnt", 0x3f00}, {"dscnt", 0x3f}, {0}}, value, out);
}

static bool decode_store_ds(const MsTarget *target, uint32_t value, GString *out) {
  return decode_counters((const Counter[]){{"storecnt", 0x3f00}, {"dscnt", 0x3f}, {0}}, value, out);
}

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

static bool decode_delay(const MsTarget *target, uint32_t value, GString *out) {
  static const char *const sources[] = {
      "NO_DEP",        "VALU_DEP_1",    "VALU_DEP_2",    "VALU_DEP_3",        "VALU_DEP_4",
      "TRANS32_DEP_1", "TRANS32_DEP_2", "TRANS32_DEP_3", "FMA_ACCUM_CYCLE_1", "SALU_CYCLE_1",
      "SALU_CYCLE_2",  "SALU_CYCLE_3",
  };
  static const char *const skips[] = {"SAME", "NEXT", "SKIP_1", "SKIP_2", "SKIP_3", "SKIP_4"};
  uint32_t first = value & 15, skip = value >> 4 & 7, second = value >> 7;
  if (value == 0 || MAX(first, second) >= G_N_ELEMENTS(sources) || skip >= G_N_ELEMENTS(skips))
    return false;
  if (first)
    g_string_append_printf(out, "instid0(%s)", sources[first]);
  if (skip)
    g_string_append_printf(out, "%sinstskip(%s)", first ? " | " : "", skips[skip]);
  if (second)
    g_string_append_printf(out, "%sinstid1(%s)", first || skip ? " | " : "", sources[second]);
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
      {"S_WAITCNT", decode_waitcnt},
      {"S_WAITCNT_soft", decode_waitcnt},
      {"S_WAITCNT_DEPCTR", decode_depctr},
      {"S_WAIT_LOADCNT_DSCNT", decode_load_ds},
      {"S_WAIT_STORECNT_DSCNT", decode_store_ds},
      {"S_SETREG_*", decode_hwreg},
      {"S_GETREG_*", decode_hwreg},
      {"S_SENDMSG*", decode_message},
      {"S_DELAY_ALU", decode_delay},
      {"S_ROUND_MODE", decode_rounding},
      {"S_DENORM_MODE", decode_denormals},
  };
  if (value < INT16_MIN || value > UINT16_MAX)
    return false;
  for (size_t i = 0; i < G_N_ELEMENTS(decoders); i++)
    if (g_pattern_match_simple(decoders[i].pattern, opcode))
      return decoders[i].decode(target, (uint16_t)value, out);
  return false;
}
