/* The field of AMDGPU's waits and delays: decodes it, and encodes MIR's names for it. */
#include "target/ms-decode-private.h"
#include "target/ms-target-private.h"

/* A counter to wait for. All ones means not to wait. */
typedef struct {
  const char *name;     /* In assembly. */
  const char *mir_name; /* In `.Vmcnt_0_Lgkmcnt_0`. */
  uint16_t mask;        /* Its bits, which need not be next to each other. */
} Counter;

#define WAITCNT(vm, exp, lgkm)                                                         \
  {                                                                                    \
    {"vmcnt", "Vmcnt", vm}, {"expcnt", "Expcnt", exp}, {"lgkmcnt", "Lgkmcnt", lgkm}, { \
      0                                                                                \
    }                                                                                  \
  }

static const char *const delay_sources[] = {
    "NO_DEP",
    "VALU_DEP_1",
    "VALU_DEP_2",
    "VALU_DEP_3",
    "VALU_DEP_4",
    "TRANS32_DEP_1",
    "TRANS32_DEP_2",
    "TRANS32_DEP_3",
    "FMA_ACCUM_CYCLE_1",
    "SALU_CYCLE_1",
    "SALU_CYCLE_2",
    "SALU_CYCLE_3",
    NULL,
};
static const char *const delay_skips[] = {"SAME",   "NEXT",   "SKIP_1", "SKIP_2",
                                          "SKIP_3", "SKIP_4", NULL};

/* NULL if the opcode has none. */
static const Counter *counters_of(const MsTarget *target, const char *opcode) {
  static const Counter gfx6[] = WAITCNT(0x000f, 0x70, 0x0f00);
  static const Counter gfx9[] = WAITCNT(0xc00f, 0x70, 0x0f00);
  static const Counter gfx10[] = WAITCNT(0xc00f, 0x70, 0x3f00);
  static const Counter gfx11[] = WAITCNT(0xfc00, 0x07, 0x03f0);
  static const Counter loads[] = {{"loadcnt", "Loadcnt", 0x3f00}, {"dscnt", "Dscnt", 0x3f}, {0}};
  static const Counter stores[] = {{"storecnt", "Storecnt", 0x3f00}, {"dscnt", "Dscnt", 0x3f}, {0}};
  static const Counter depctr[] = {
      {"depctr_hold_cnt", "HoldCnt", 0x0080}, {"depctr_sa_sdst", "SaSdst", 0x0001},
      {"depctr_va_vdst", "VaVdst", 0xf000},   {"depctr_va_sdst", "VaSdst", 0x0e00},
      {"depctr_va_ssrc", "VaSsrc", 0x0100},   {"depctr_va_vcc", "VaVcc", 0x0002},
      {"depctr_vm_vsrc", "VmVsrc", 0x001c},   {0},
  };
  if (g_str_equal(opcode, "S_WAITCNT_DEPCTR"))
    return depctr + !ms_amdgpu_has_feature(target, "gfx10_b-encoding");
  if (g_str_equal(opcode, "S_WAIT_LOADCNT_DSCNT"))
    return loads;
  if (g_str_equal(opcode, "S_WAIT_STORECNT_DSCNT"))
    return stores;
  if (!g_str_equal(opcode, "S_WAITCNT") && !g_str_equal(opcode, "S_WAITCNT_soft"))
    return NULL;
  if (target->generation >= MS_GFX10)
    return target->generation == MS_GFX10 ? gfx10 : gfx11;
  return target->generation == MS_GFX9 ? gfx9 : gfx6;
}

static uint32_t gather_bits(uint32_t value, uint32_t mask) {
  uint32_t result = 0;
  for (int bit = 15; bit >= 0; bit--)
    if (mask >> bit & 1)
      result = result << 1 | (value >> bit & 1);
  return result;
}

static uint32_t scatter_bits(uint32_t value, uint32_t mask) {
  uint32_t result = 0;
  for (; mask; mask &= mask - 1, value >>= 1)
    result |= value & 1 ? mask & -mask : 0;
  return result;
}

static bool decode_delay(uint32_t value, GString *out) {
  uint32_t first = value & 15, skip = value >> 4 & 7, second = value >> 7;
  if (value == 0 || MAX(first, second) >= G_N_ELEMENTS(delay_sources) - 1 ||
      skip >= G_N_ELEMENTS(delay_skips) - 1)
    return false;
  if (first)
    g_string_append_printf(out, "instid0(%s)", delay_sources[first]);
  if (skip)
    g_string_append_printf(out, "%sinstskip(%s)", first ? " | " : "", delay_skips[skip]);
  if (second)
    g_string_append_printf(out, "%sinstid1(%s)", first || skip ? " | " : "", delay_sources[second]);
  return true;
}

bool ms_decode_wait(const MsTarget *target, const char *opcode, uint32_t value, GString *out) {
  if (g_str_equal(opcode, "S_DELAY_ALU"))
    return decode_delay(value, out);
  size_t start = out->len;
  for (const Counter *counter = counters_of(target, opcode); counter && counter->name; counter++)
    if ((value & counter->mask) != counter->mask)
      g_string_append_printf(out, "%s%s(%u)", out->len > start ? " " : "", counter->name,
                             gather_bits(value, counter->mask));
  return out->len > start;
}

static bool accept(const char **text, const char *word) {
  bool found = g_str_has_prefix(*text, word);
  *text += found ? strlen(word) : 0;
  return found;
}

/* Takes `lead` and one of `names` off the text, and puts that one's number in a field of `value`.
 */
static bool accept_field(const char **text, const char *lead, const char *const *names, int shift,
                         int64_t *value) {
  if (!accept(text, lead))
    return false;
  int64_t number = 0;
  while (names[number] && !accept(text, names[number]))
    number++;
  *value |= names[number] ? number << shift : 0;
  return names[number] || accept(text, "NONE");
}

/* `.id0_VALU_DEP_1_skip_NEXT_id1_NONE` */
static bool encode_delay(const char *text, int64_t *value) {
  return accept_field(&text, ".id0_", delay_sources, 0, value) &&
         (!*text || (accept_field(&text, "_skip_", delay_skips, 4, value) &&
                     accept_field(&text, "_id1_", delay_sources, 7, value) && !*text));
}

static bool encode_counters(const Counter *counters, const char *text, int64_t *value) {
  do {
    const Counter *counter = counters;
    while (counter->name && !accept(&text, counter->mir_name))
      counter++;
    if (!counter->name || !accept(&text, "_") || !g_ascii_isdigit(*text))
      return false;
    uint64_t count = g_ascii_strtoull(text, (char **)&text, 10);
    if (count >= gather_bits(counter->mask, counter->mask))
      return false;
    *value = (*value & ~counter->mask) | scatter_bits(count, counter->mask);
  } while (accept(&text, "_"));
  return !*text;
}

uint64_t ms_encode_wait(const MsTarget *target, const char *opcode, const char *text,
                        int64_t *value) {
  *value = 0;
  if (g_str_equal(opcode, "S_DELAY_ALU"))
    return encode_delay(text, value) ? UINT16_MAX : 0;
  const Counter *counters = counters_of(target, opcode);
  for (const Counter *counter = counters; counter && counter->name; counter++)
    *value |= counter->mask;
  uint64_t fields = (uint64_t)*value;
  return counters && (g_str_equal(text, ".AllOff") || encode_counters(counters, text + 1, value))
             ? fields
             : 0;
}
