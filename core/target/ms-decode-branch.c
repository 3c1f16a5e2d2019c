/* Condition codes, and labels for the taken edges of conditional branches. */
#include "target/ms-decode-private.h"

#include <string.h>

static const char *const x86_codes[] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                        "s", "ns", "p", "np", "l", "ge", "le", "g"};
static const char *const arm_codes[] = {"eq", "ne", "hs", "lo", "mi", "pl", "vs",
                                        "vc", "hi", "ls", "ge", "lt", "gt", "le"};
/* The low two bits of PowerPC's predicate are a hint, and are left out here. */
static const char *const ppc_codes[] = {[1] = "ge",  [3] = "lt",  [9] = "le",  [11] = "gt",
                                        [17] = "ne", [19] = "eq", [25] = "nu", [27] = "un"};

enum {
  LAST = -1
};

static const struct {
  const char *arch, *pattern;
  int index;
} condition_operands[] = {
    {"X86", "JCC_?", LAST},
    {"X86", "SETCC?", LAST},
    {"X86", "CMOV??r?", LAST},
    {"AArch64", "Bcc", 0},
    {"AArch64", "CSEL?r", LAST},
    {"AArch64", "CSINC?r", LAST},
    {"AArch64", "CSINV?r", LAST},
    {"AArch64", "CSNEG?r", LAST},
    {"AArch64", "FCSEL?rrr", LAST},
    {"AArch64", "CCM???", LAST},
    {"ARM", "Bcc", 1},
    {"ARM", "tBcc", 1},
    {"ARM", "t2Bcc", 1},
    {"PPC", "BCC", 0},
};

/* Branches whose condition is neither an operand nor spelt out in their name. */
static const struct {
  const char *pattern, *label;
} fixed_labels[] = {
    {"SI_IF", "execz"},     {"SI_ELSE", "execz"},
    {"SI_LOOP", "execnz"},  {"SI_WATERFALL_LOOP", "execnz"},
    {"G_BRCOND", "true"},   {"CBZ?", "zero"},
    {"tCBZ", "zero"},       {"CBNZ?", "nonzero"},
    {"tCBNZ", "nonzero"},   {"TBZ?", "bit clear"},
    {"TBNZ?", "bit set"},   {"BDNZ*", "ctr nonzero"},
    {"BDZ*", "ctr zero"},   {"BR_IF", "true"},
    {"BR_UNLESS", "false"},
};

int ms_decode_condition_index(const MsArch *arch, const MsOpcode *opcode) {
  for (size_t i = 0; opcode && i < G_N_ELEMENTS(condition_operands); i++) {
    int index = condition_operands[i].index;
    if (strcmp(condition_operands[i].arch, ms_arch_name(arch)) == 0 &&
        g_pattern_match_simple(condition_operands[i].pattern, ms_opcode_name(opcode)))
      return index == LAST ? (int)ms_opcode_n_operands(opcode) - 1 : index;
  }
  return -1;
}

bool ms_decode_condition(const MsArch *arch, const MsOpcode *opcode, uint32_t index, int64_t value,
                         GString *out) {
  if (ms_decode_condition_index(arch, opcode) != (int)index)
    return false;
  if (strcmp(ms_arch_name(arch), "X86") == 0)
    return MS_DECODE_NAME(x86_codes, value, out);
  if (strcmp(ms_arch_name(arch), "PPC") == 0)
    return MS_DECODE_NAME(ppc_codes, value >> 2, out);
  return MS_DECODE_NAME(arm_codes, value, out);
}

/* Where the comparison starts in a name such as S_CBRANCH_VCCZ, BLTU or C_BEQZ; or NULL. */
static const char *comparison_in_name(const char *name) {
  static const char *const stems[] = {"B", "C_B", "PseudoLongB", "J", "BR"};
  static const char *const comparisons[] = {"EQ", "NE", "LT", "LE", "GT", "GE"};
  if (g_str_has_prefix(name, "S_CBRANCH_"))
    return name + strlen("S_CBRANCH_");
  for (size_t i = 0; i < G_N_ELEMENTS(stems); i++)
    for (size_t j = 0; g_str_has_prefix(name, stems[i]) && j < G_N_ELEMENTS(comparisons); j++)
      if (g_str_has_prefix(name + strlen(stems[i]), comparisons[j]))
        return name + strlen(stems[i]);
  return NULL;
}

bool ms_decode_branch(const MsArch *arch, const MsOpcode *opcode, int64_t condition, GString *out) {
  if (!(ms_opcode_flags(opcode) & MS_OPCODE_TERMINATOR))
    return false;
  int index = ms_decode_condition_index(arch, opcode);
  if (index >= 0)
    return ms_decode_condition(arch, opcode, index, condition, out);

  const char *name = ms_opcode_name(opcode);
  for (size_t i = 0; i < G_N_ELEMENTS(fixed_labels); i++)
    if (g_pattern_match_simple(fixed_labels[i].pattern, name))
      return g_string_append(out, fixed_labels[i].label);

  const char *comparison = comparison_in_name(name);
  if (!comparison)
    return false;
  /* Digits belong to "scc1", but in "BEQ64" they give the operands' size. */
  for (const char *c = comparison; g_ascii_isupper(*c) || (c[-1] == 'C' && g_ascii_isdigit(*c));
       c++)
    g_string_append_c(out, g_ascii_tolower(*c));
  return true;
}

bool ms_decode_branch_mnemonic(const char *mnemonic, GString *out) {
  static const char *const whole[][2] = {
      {"cbz", "zero"}, {"cbnz", "nonzero"}, {"tbz", "bit clear"}, {"tbnz", "bit set"}};
  static const char *const stems[] = {"s_cbranch_", "b.", "c.b", "b", "j"};
  for (size_t i = 0; i < G_N_ELEMENTS(whole); i++)
    if (g_str_equal(mnemonic, whole[i][0]))
      return g_string_append(out, whole[i][1]);
  for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
    const char *condition = g_str_has_prefix(mnemonic, stems[i]) ? mnemonic + strlen(stems[i]) : "";
    if (g_ascii_islower(*condition))
      return g_string_append_len(out, condition, (gssize)strcspn(condition, "."));
  }
  return false;
}

const char *ms_decode_branch_not_taken(const MsOpcode *opcode, const char *taken) {
  /* These jump past their region when no lane enters it, so the other edge is the way in. */
  static const char *const regions[][2] = {
      {"SI_IF", "then"}, {"SI_ELSE", "else"}, {"SI_LOOP", "done"}};
  static const char *const opposites[][2] = {{"execz", "execnz"},
                                             {"vccz", "vccnz"},
                                             {"scc0", "scc1"},
                                             {"eq", "ne"},
                                             {"lt", "ge"},
                                             {"gt", "le"},
                                             {"ltu", "geu"},
                                             {"gtu", "leu"},
                                             {"eqz", "nez"},
                                             {"ltz", "gez"},
                                             {"gtz", "lez"},
                                             {"hs", "lo"},
                                             {"hi", "ls"},
                                             {"mi", "pl"},
                                             {"vs", "vc"},
                                             {"nu", "un"},
                                             {"true", "false"},
                                             {"zero", "nonzero"},
                                             {"bit clear", "bit set"},
                                             {"ctr zero", "ctr nonzero"}};
  const char *name = ms_opcode_name(opcode);
  for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
    if (g_str_equal(name, regions[i][0]))
      return regions[i][1];
  for (size_t i = 0; g_str_has_prefix(name, "JCC_") && i < G_N_ELEMENTS(x86_codes); i++)
    if (g_str_equal(taken, x86_codes[i]))
      return x86_codes[i ^ 1];
  for (size_t i = 0; i < 2 * G_N_ELEMENTS(opposites); i++)
    if (g_str_equal(taken, opposites[i / 2][i % 2]))
      return opposites[i / 2][1 - i % 2];
  return NULL;
}
