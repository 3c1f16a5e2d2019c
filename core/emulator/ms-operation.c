#include "emulator/ms-operation.h"

#include "emulator/ms-input.h"

#include <string.h>

/* `spellings` and `letters` list what a name may have before its type, and as its type. */
static const struct {
  const char *spellings, *letters;
  MsVerb verb;
  uint8_t n_sources;
  bool takes_mask;
} verbs[] = {
    {"MOV MOVK ACCVGPR_READ ACCVGPR_WRITE ACCVGPR_MOV", "BI", MS_VERB_MOVE, 1},
    {"NOT", "B", MS_VERB_NOT, 1},
    {"AND", "B", MS_VERB_AND, 2},
    {"OR", "B", MS_VERB_OR, 2},
    {"OR3", "B", MS_VERB_OR, 3},
    {"XOR", "B", MS_VERB_XOR, 2},
    {"XOR3", "B", MS_VERB_XOR, 3},
    {"NAND", "B", MS_VERB_NAND, 2},
    {"NOR", "B", MS_VERB_NOR, 2},
    {"XNOR", "B", MS_VERB_XNOR, 2},
    {"ANDN1", "B", MS_VERB_AND_NOT0, 2},
    {"ANDN2", "B", MS_VERB_AND_NOT1, 2},
    {"ORN1", "B", MS_VERB_OR_NOT0, 2},
    {"ORN2", "B", MS_VERB_OR_NOT1, 2},
    {"AND_OR", "B", MS_VERB_AND_OR, 3},
    {"BFI", "B", MS_VERB_BIT_INSERT, 3},
    {"CNDMASK CSELECT", "B", MS_VERB_SELECT, 3, true},
    {"ADD ADD_CO ADDK", "UIF", MS_VERB_ADD, 2},
    {"ADD3", "U", MS_VERB_ADD, 3},
    {"ADDC", "U", MS_VERB_ADD, 3, true},
    {"SUB SUB_CO", "UIF", MS_VERB_SUB, 2},
    {"SUBB", "U", MS_VERB_SUB, 3, true},
    {"MUL MUL_LO MULK", "UIF", MS_VERB_MUL, 2},
    {"MUL_HI", "UI", MS_VERB_MUL_HIGH, 2},
    {"MAD MAC MADAK MADMK", "UIF", MS_VERB_MAD, 3},
    {"FMA FMAC FMAAK FMAMK", "F", MS_VERB_FMA, 3},
    {"MIN", "UIF", MS_VERB_MIN, 2},
    {"MIN3", "UIF", MS_VERB_MIN, 3},
    {"MAX", "UIF", MS_VERB_MAX, 2},
    {"MAX3", "UIF", MS_VERB_MAX, 3},
    {"LSHL", "B", MS_VERB_SHIFT_LEFT, 2},
    {"LSHR ASHR", "BI", MS_VERB_SHIFT_RIGHT, 2},
    {"LSHL_ADD", "U", MS_VERB_SHIFT_ADD, 3},
    {"LSHL_OR", "B", MS_VERB_SHIFT_OR, 3},
    {"ADD_LSHL", "U", MS_VERB_ADD_SHIFT, 3},
    {"BFE", "UI", MS_VERB_BIT_EXTRACT, 3},
    {"BITSET0", "B", MS_VERB_BIT_CLEAR, 2},
    {"BITSET1", "B", MS_VERB_BIT_SET, 2},
    {"BITCMP0", "B", MS_VERB_BIT_IS_CLEAR, 2},
    {"BITCMP1", "B", MS_VERB_BIT_IS_SET, 2},
    {"BREV BFREV", "B", MS_VERB_BIT_REVERSE, 1},
    {"BCNT", "U", MS_VERB_BIT_COUNT, 2},
    {"MBCNT_LO", "U", MS_VERB_COUNT_LOW_LANES, 2},
    {"MBCNT_HI", "U", MS_VERB_COUNT_HIGH_LANES, 2},
    {"FLOOR", "F", MS_VERB_FLOOR, 1},
    {"CVT", "UIF", MS_VERB_CONVERT, 1},
};

/* By their set of outcomes. */
static const char *const predicates[] = {
    "F", "LT",  "EQ",  "LE",  "GT",  "LG NE", "GE",  "O T",
    "U", "NGE", "NLG", "NGT", "NLE", "NEQ",   "NLT", "TRU",
};

static bool has_word(const char *words, const char *word) {
  size_t length = strlen(word);
  for (const char *at = words; length > 0 && (at = strstr(at, word)); at++)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return true;
  return false;
}

/* Drops trailing words of `name` for as long as they are among `words`. */
static void strip_words(GString *name, const char *words) {
  const char *last;
  while ((last = strrchr(name->str, '_')) && has_word(words, last + 1))
    g_string_truncate(name, last - name->str);
}

static bool strip_type(GString *name, MsNumberType *type) {
  const char *last = strrchr(name->str, '_');
  if (!last || !last[1] || !strchr("BUIF", last[1]) || !has_word("16 24 32 64", last + 2))
    return false;
  *type = (MsNumberType){last[1], (last[2] - '0') * 10 + last[3] - '0'};
  g_string_truncate(name, last - name->str);
  return true;
}

static const MsOpcode *full_form(const char *stem, const MsOpcode *opcode) {
  g_autofree char *name = g_strconcat(stem, "_e64", NULL);
  if (ms_amdgpu_opcode(name))
    return ms_amdgpu_opcode(name);
  return ms_amdgpu_opcode(stem) ? ms_amdgpu_opcode(stem) : opcode;
}

static bool remove_reversal(GString *name) {
  static const char *const forms[][2] = {
      {"SUBREV_", "SUB_"},   {"SUBBREV_", "SUBB_"}, {"LSHLREV_", "LSHL_"},
      {"LSHRREV_", "LSHR_"}, {"ASHRREV_", "ASHR_"},
  };
  for (size_t i = 0; strstr(name->str, "REV_") && i < G_N_ELEMENTS(forms); i++)
    if (g_string_replace(name, forms[i][0], forms[i][1], 1))
      return true;
  return false;
}

static void find_comparison(MsOperation *operation, const char *verb) {
  const char *predicate = strchr(verb, '_');
  for (size_t i = 0; predicate && i < G_N_ELEMENTS(predicates); i++) {
    if (has_word(predicates[i], predicate + 1)) {
      operation->verb = MS_VERB_COMPARE;
      operation->predicate = i;
      operation->n_sources = 2;
    }
  }
}

static void find_verb(MsOperation *operation, const char *verb) {
  if (g_str_has_prefix(verb, "CMP"))
    find_comparison(operation, verb);
  for (size_t i = 0; !operation->verb && i < G_N_ELEMENTS(verbs); i++) {
    if (has_word(verbs[i].spellings, verb) && strchr(verbs[i].letters, operation->result.letter)) {
      operation->verb = verbs[i].verb;
      operation->n_sources = verbs[i].n_sources;
      operation->takes_mask = verbs[i].takes_mask;
    }
  }
  /* S_CSELECT takes its first source when SCC is set, and S_BITSET names the bit first. */
  operation->reversed |= has_word("CSELECT BITSET0 BITSET1", verb);
}

/* Conversions between floats are left out, since they round as MODE says. */
static bool types_are_modelled(const MsOperation *operation) {
  MsNumberType result = operation->result, source = operation->source;
  if (operation->verb == MS_VERB_CONVERT)
    return (result.letter == 'F') != (source.letter == 'F') && source.bits != 24 &&
           result.bits != 24;
  return result.bits != 24 && (result.bits == source.bits || source.bits == 24);
}

static void read_meaning(MsOperation *operation, GString *name) {
  if (!strip_type(name, &operation->source))
    return;
  if (!strip_type(name, &operation->result))
    operation->result = operation->source;
  operation->saves_exec = g_str_has_suffix(name->str, "_SAVEEXEC");
  strip_words(name, "SAVEEXEC");
  const char *verb = strchr(name->str, '_');
  if (!verb)
    return;
  if (strstr(verb, "_PK") || strstr(verb, "PACK") || strstr(verb, "MIX"))
    operation->result = (MsNumberType){0};
  else
    find_verb(operation, verb + 1);
  if (!types_are_modelled(operation))
    operation->verb = MS_VERB_UNKNOWN;
}

MsOperation ms_operation_parse(const char *name, const MsOpcode *opcode) {
  g_autoptr(GString) stem = g_string_new(name);
  strip_words(stem, "e32 e64 dpp dpp8 sdwa");
  MsOperation operation = {.full = full_form(stem->str, opcode)};
  strip_words(stem, "t16 fake16 term nosdst gfx9 gfx11 PSEUDO pseudo IMM DPP");
  if (g_str_has_prefix(name, "FPTRUNC_ROUND"))
    g_string_replace(stem, "FPTRUNC_ROUND", "V_CVT", 1);
  if (g_str_equal(name, "S_SETPC_B64_return"))
    g_string_assign(stem, "SI_RETURN");
  operation.reversed = remove_reversal(stem);
  operation.name_hash = ms_seed_from_text(stem->str);

  /* LLVM also calls an opcode commutable if it commutes into another one. */
  operation.commutes = ms_opcode_flags(operation.full) & MS_OPCODE_COMMUTABLE &&
                       !strstr(name, "SUB") && !strstr(name, "SH") && !strstr(name, "CMP");
  if (ms_amdgpu_is(opcode, MS_AMDGPU_VALU) || ms_amdgpu_is(opcode, MS_AMDGPU_SALU))
    read_meaning(&operation, stem);
  return operation;
}
