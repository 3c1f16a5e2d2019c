/* Finds meanings by name, and spells out the comparisons. */
#include "emulator/isa/ms-meaning.h"

#include <glib.h>
#include <string.h>

static MsWide compare_integers(MsWide s0, MsWide s1, MsWide s2, MsAlu *alu) {
  return (alu->meaning->predicate & (s0 < s1 ? MS_LESS : s0 == s1 ? MS_EQUAL : MS_GREATER)) != 0;
}

static double compare_floats(double s0, double s1, double s2, MsAlu *alu) {
  int outcome = s0 < s1 ? MS_LESS : s0 == s1 ? MS_EQUAL : s0 > s1 ? MS_GREATER : MS_UNORDERED;
  return (alu->meaning->predicate & outcome) != 0;
}

static void add_comparison(GHashTable *table, const char *predicate, uint8_t outcomes,
                           const char *type_name, MsNumberType type) {
  static const char *const units[] = {"V_CMP", "V_CMPX", "S_CMP", "S_CMPK"};
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
    char *name = g_strjoin("_", units[i], predicate, type_name, NULL);
    bool has_constant = g_str_equal(units[i], "S_CMPK");
    MsMeaning meaning = {
        .names = name,
        .result = MS_B1,
        .sources = {type, has_constant ? MS_U16 | (type & MS_TYPE_SIGNED) : type},
        .traits = g_str_equal(units[i], "V_CMPX") ? MS_WRITES_EXEC : 0,
        .integer = type & MS_TYPE_FLOAT ? NULL : compare_integers,
        .real = type & MS_TYPE_FLOAT ? compare_floats : NULL,
        .predicate = outcomes,
    };
    g_hash_table_insert(table, name, g_memdup2(&meaning, sizeof meaning));
  }
}

static void add_comparisons(GHashTable *table) {
  static const struct {
    const char *name;
    MsNumberType type;
  } types[] = {{"I16", MS_I16}, {"I32", MS_I32}, {"I64", MS_I64}, {"U16", MS_U16}, {"U32", MS_U32},
               {"U64", MS_U64}, {"F16", MS_F16}, {"F32", MS_F32}, {"F64", MS_F64}};
  /* By their set of outcomes. */
  static const char *const predicates[] = {"F", "LT",  "EQ",  "LE",  "GT",  "LG",  "GE",  "O",
                                           "U", "NGE", "NLG", "NGT", "NLE", "NEQ", "NLT", "TRU"};
  for (size_t t = 0; t < G_N_ELEMENTS(types); t++) {
    size_t count = types[t].type & MS_TYPE_FLOAT ? G_N_ELEMENTS(predicates) : MS_UNORDERED - 1;
    for (size_t outcomes = 0; outcomes < count; outcomes++)
      add_comparison(table, predicates[outcomes], outcomes, types[t].name, types[t].type);
    if (!(types[t].type & MS_TYPE_FLOAT)) {
      add_comparison(table, "NE", MS_LESS | MS_GREATER, types[t].name, types[t].type);
      add_comparison(table, "T", MS_LESS | MS_EQUAL | MS_GREATER, types[t].name, types[t].type);
    }
  }
}

void ms_index_by_names(GHashTable *table, const char *names, const void *row) {
  g_autofree char **list = g_strsplit(names, " ", -1);
  for (char **name = list; *name; name++)
    g_hash_table_insert(table, *name, (void *)row);
}

static void *make_table(void *unused) {
  const MsMeaning *const lists[] = {ms_bit_meanings, ms_integer_meanings, ms_float_meanings};
  GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (const MsMeaning *meaning = lists[i]; meaning->names; meaning++)
      ms_index_by_names(table, meaning->names, meaning);
  add_comparisons(table);
  return table;
}

const MsMeaning *ms_meaning_find(const char *name) {
  static GOnce once = G_ONCE_INIT;
  return g_hash_table_lookup(g_once(&once, make_table, NULL), name);
}

/* `word` starts with its underscore. _V4 and the like give the size of a tuple. */
static bool is_encoding(const char *word, size_t length) {
  static const char *const words[] = {
      "e32",    "e64",    "e96",     "dpp",       "sdwa",  "t16",   "fake16",
      "nosdst", "opsel",  "term",    "gfx9",      "gfx11", "gfx12", "gfx1250",
      "pseudo", "vgprcd", "twoaddr", "threeaddr", "mac",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    if (strncmp(word + 1, words[i], length - 1) == 0 && !words[i][length - 1])
      return true;
  return length > 2 && word[1] == 'V' && strspn(word + 2, "0123456789") == length - 2;
}

size_t ms_opcode_stem_length(const char *name) {
  size_t length = strlen(name);
  for (size_t at = length; at-- > 0;) {
    if (name[at] != '_')
      continue;
    if (!is_encoding(name + at, length - at))
      break;
    length = at;
  }
  return length;
}
