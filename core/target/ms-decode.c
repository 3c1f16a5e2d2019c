#include "target/ms-decode-private.h"

#include <inttypes.h>
#include <string.h>

bool ms_decode_name(const char *const *names, size_t n_names, int64_t value, GString *out) {
  if ((uint64_t)value >= n_names || !names[value])
    return false;
  g_string_append(out, names[value]);
  return true;
}

const char *ms_decode_round_mode(uint32_t mode) {
  static const char *const names[] = {"RNE", "RTP", "RTN", "RTZ"};
  return names[mode & 3];
}

enum {
  N_FLAG_BITS = 5
};
typedef const char *const FlagNames[N_FLAG_BITS];

/* Says nothing unless every bit that is set has a name. */
static bool decode_flags(FlagNames names, int64_t value, GString *out) {
  size_t start = out->len;
  for (int bit = 0; bit < 64; bit++) {
    if (!((uint64_t)value >> bit & 1))
      continue;
    if (bit >= N_FLAG_BITS || !names[bit]) {
      g_string_truncate(out, start);
      break;
    }
    g_string_append_printf(out, "%s%s", out->len > start ? " " : "", names[bit]);
  }
  return out->len > start;
}

static bool decode_modifiers(const MsOpcode *opcode, MsOpName name, int64_t value, GString *out) {
  static FlagNames packed = {"neg_lo", "neg_hi", "op_sel", "op_sel_hi"};
  static FlagNames first = {"neg", "abs", "op_sel", "dst_op_sel", "sext"};
  static FlagNames other = {"neg", "abs", "op_sel", NULL, "sext"};
  static FlagNames mixed = {"neg", "abs", "op_sel", "op_sel_hi"};
  if (ms_amdgpu_is(opcode, MS_AMDGPU_VOP3P))
    return decode_flags(strstr(ms_opcode_name(opcode), "_MIX") ? mixed : packed, value, out);
  return decode_flags(name == MS_OPNAME_SRC0_MODIFIERS ? first : other, value, out);
}

static bool decode_cache_policy(const MsTarget *target, int64_t value, GString *out) {
  static FlagNames classic = {"glc", "slc", "dlc", "swz", "scc"};
  static FlagNames gfx940 = {"sc0", "nt", NULL, "swz", "sc1"};
  static const char *const scopes[] = {NULL, "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"};
  if (ms_amdgpu_generation(target) < MS_GFX12)
    return decode_flags(ms_amdgpu_has_feature(target, "gfx940-insts") ? gfx940 : classic, value,
                        out);
  if (value <= 0 || value >= 32)
    return false;
  if (value & 7)
    g_string_append_printf(out, "th:%d%s", (int)value & 7, value >> 3 ? " " : "");
  if (value >> 3)
    g_string_append_printf(out, "scope:%s", scopes[value >> 3]);
  return true;
}

static bool decode_export_target(int64_t value, GString *out) {
  static const struct {
    const char *name;
    int first, count;
  } targets[] = {
      {"mrt", 0, 8},     {"mrtz", 8, 1},  {"null", 9, 1},
      {"pos", 12, 5},    {"prim", 20, 1}, {"dual_src_blend", 21, 2},
      {"param", 32, 32},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
    if (value < targets[i].first || value >= targets[i].first + targets[i].count)
      continue;
    g_string_append(out, targets[i].name);
    if (targets[i].count > 1)
      g_string_append_printf(out, "%d", (int)value - targets[i].first);
    return true;
  }
  return false;
}

static bool decode_dpp8(int64_t value, GString *out) {
  g_string_append(out, "dpp8:");
  for (uint32_t lane = 0; lane < 8; lane++)
    g_string_append_printf(out, "%c%d", lane ? ',' : '[', ms_dpp8_source_lane(value, lane));
  g_string_append_c(out, ']');
  return true;
}

static bool decode_sdwa(MsOpName name, int64_t value, GString *out) {
  static const char *const parts[] = {"BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3",
                                      "WORD_0", "WORD_1", "DWORD"};
  static const char *const rests[] = {"UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"};
  size_t start = out->len;
  g_string_append_printf(out, "%s:", ms_opname_text(name));
  if (name == MS_OPNAME_DST_UNUSED ? MS_DECODE_NAME(rests, value, out)
                                   : MS_DECODE_NAME(parts, value, out))
    return true;
  g_string_truncate(out, start);
  return false;
}

/* Instruction selection sign-extends an intrinsic's i1, so true is -1 as often as 1. */
static bool decode_switch(const char *name, int64_t value, GString *out) {
  bool is_on = value == 1 || value == -1;
  if (is_on)
    g_string_append(out, name);
  return is_on;
}

static bool decode_named(const MsTarget *target, const MsOpcode *opcode, MsOpName name,
                         int64_t value, GString *out) {
  static const char *const scales[] = {NULL, "mul:2", "mul:4", "div:2"};
  switch (name) {
  case MS_OPNAME_SRC0_MODIFIERS:
  case MS_OPNAME_SRC1_MODIFIERS:
  case MS_OPNAME_SRC2_MODIFIERS:
    return decode_modifiers(opcode, name, value, out);
  case MS_OPNAME_CLAMP:
    return decode_switch("clamp", value, out);
  case MS_OPNAME_OMOD:
    return MS_DECODE_NAME(scales, value, out);
  case MS_OPNAME_BOUND_CTRL:
    return decode_switch("bound_ctrl:1", value, out);
  case MS_OPNAME_DPP_CTRL:
    return ms_dpp_describe(target, value, out);
  case MS_OPNAME_DPP8:
    return decode_dpp8(value, out);
  case MS_OPNAME_ROW_MASK:
  case MS_OPNAME_BANK_MASK:
  case MS_OPNAME_BITOP3:
    g_string_append_printf(out, "%s:0x%" PRIx64, ms_opname_text(name), (uint64_t)value);
    return true;
  case MS_OPNAME_DST_SEL:
  case MS_OPNAME_DST_UNUSED:
  case MS_OPNAME_SRC0_SEL:
  case MS_OPNAME_SRC1_SEL:
    return decode_sdwa(name, value, out);
  case MS_OPNAME_CPOL:
    return decode_cache_policy(target, value, out);
  case MS_OPNAME_ROUND:
    return (uint64_t)value < 4 && g_string_append(out, ms_decode_round_mode(value));
  default:
    return false;
  }
}

bool ms_decode_operand(const MsTarget *target, const MsOpcode *opcode, uint32_t index,
                       int64_t value, GString *out) {
  if (!opcode || index >= ms_opcode_n_operands(opcode))
    return false;
  if (!ms_arch_is_amdgpu(ms_target_arch(target)))
    return ms_decode_condition(ms_target_arch(target), opcode, index, value, out);

  const char *name = ms_opcode_name(opcode);
  MsSlot slot = ms_amdgpu_slot(opcode, index);
  bool is_message = g_str_has_prefix(name, "S_SENDMSG_RTN");
  if (slot.name == MS_OPNAME_SIMM16 || is_message || strcmp(name, "S_WAITCNT_soft") == 0)
    return ms_decode_simm16(target, name, value, out);
  if (index == 0 && ms_amdgpu_is(opcode, MS_AMDGPU_EXP))
    return decode_export_target(value, out);
  if (slot.type != MS_VALUE_UNTYPED)
    return ms_decode_constant(slot.type, value, out);
  return decode_named(target, opcode, slot.name, value, out);
}
