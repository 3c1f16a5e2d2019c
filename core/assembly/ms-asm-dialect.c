#include "assembly/ms-asm-dialect.h"

enum {
  MAX_NAME_BYTES = 64, /* Of a register or a mnemonic. */
  /* What each way in which a statement departs from a form costs. */
  COST_OF_VALUE = 1,
  COST_OF_MODIFIER = 4,
  COST_OF_SYMBOL = 16,
  COST_OF_DOUBT = 256, /* From here on, the form's roles may not be the statement's. */
};

MsAsmDialect ms_asm_dialect(const char *triple, bool is_intel) {
  static const char *const names[] = {[MS_ISA_AMDGPU] = "AMDGPU",
                                      [MS_ISA_X86] = "X86",
                                      [MS_ISA_AARCH64] = "AArch64",
                                      [MS_ISA_RISCV] = "RISCV"};
  MsAsmDialect dialect = {.arch = ms_arch_for_triple(triple) ?: ms_arch_generic()};
  for (MsIsa isa = MS_ISA_AMDGPU; isa < G_N_ELEMENTS(names); isa++)
    if (g_str_equal(ms_arch_name(dialect.arch), names[isa]))
      dialect.isa = isa;
  if (dialect.isa == MS_ISA_AMDGPU)
    dialect.syntax = MS_ASM_SYNTAX_AMDGPU;
  else if (dialect.isa == MS_ISA_X86)
    dialect.syntax = is_intel ? MS_ASM_SYNTAX_INTEL : MS_ASM_SYNTAX_ATT;
  const char *bits = triple ? strstr(triple, "64") : NULL;
  dialect.is_wide = bits && bits <= triple + strlen("aarch");
  return dialect;
}

/* Gives the length, which is 0 if the word is too long to be a name. */
static size_t copy_lower(char out[MAX_NAME_BYTES], const char *word, size_t length) {
  length = length < MAX_NAME_BYTES - 1 ? length : 0;
  for (size_t i = 0; i < length; i++)
    out[i] = g_ascii_isupper(word[i]) ? (char)(word[i] | ' ') : word[i];
  out[length] = '\0';
  return length;
}

static MsAsmRegister find_register(const void *arch, const char *name, size_t length) {
  char lower[MAX_NAME_BYTES];
  return ms_asm_find_register(arch, lower, copy_lower(lower, name, length));
}

MsPhysReg ms_asm_dialect_register(const MsAsmDialect *dialect, const char *name, size_t length) {
  return find_register(dialect->arch, name, length).number;
}

void ms_asm_dialect_split(const MsAsmDialect *dialect, MsSlice text, MsAsmStatement *statement) {
  MsAsmLexer lexer = {dialect->syntax, find_register, dialect->arch};
  ms_asm_split(&lexer, text.start, ms_slice_end(text), statement);
}

/* Forms. */

static uint32_t cost_of_field(const MsAsmDialect *dialect, char has, char wanted, char role) {
  if (has == wanted || has == MS_FIELD_HIDDEN)
    return 0;
  if (has == MS_FIELD_VALUE && g_ascii_isupper(wanted) && role == MS_ROLE_READ &&
      dialect->isa == MS_ISA_AMDGPU)
    return COST_OF_VALUE;
  if (g_ascii_isupper(has) && wanted == MS_FIELD_VALUE)
    return dialect->isa == MS_ISA_AMDGPU ? COST_OF_VALUE : COST_OF_SYMBOL;
  return COST_OF_DOUBT;
}

/* A shift, a rounding mode or a modifier at the end is printed only if it is not the default. But
 * after an address a value changes the base, and on x86 the number of fields always matters. */
static uint32_t cost_of_rest(const MsAsmDialect *dialect, const char *rest, char previous) {
  if (!*rest)
    return 0;
  bool is_optional =
      rest[strspn(rest, "i")] == '\0' && previous != MS_FIELD_ADDRESS && dialect->isa != MS_ISA_X86;
  return is_optional ? COST_OF_MODIFIER : 2 * COST_OF_DOUBT;
}

static uint32_t cost_of(const MsAsmDialect *dialect, const MsAsmStatement *statement,
                        const MsAsmForm *form) {
  MsAsmMarks differing = statement->marks ^ form->marks;
  if (!(ms_opcode_flags(form->opcode) & (MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE)))
    differing &= ~MS_ASM_REPEAT; /* As in `rep bsf` and `rep ret`. */
  uint32_t cost = differing ? COST_OF_DOUBT : 0;
  size_t i = 0;
  for (; statement->kinds[i] && form->kinds[i]; i++)
    cost += cost_of_field(dialect, statement->kinds[i], form->kinds[i], form->roles[2 * i]);
  char previous = i > 0 ? form->kinds[i - 1] : '\0';
  return cost + cost_of_rest(dialect, statement->kinds + i, previous) +
         cost_of_rest(dialect, form->kinds + i, previous);
}

typedef struct {
  const MsAsmDialect *dialect;
  const MsAsmStatement *statement;
  MsAsmForm best;
  uint32_t cost;
} Search;

/* Returns whether the search is over. */
static bool try_mnemonic(Search *search, const char *mnemonic) {
  MsAsmForms forms =
      ms_asm_find_forms(search->dialect->arch, search->dialect->syntax, mnemonic, strlen(mnemonic));
  for (MsAsmForm form; search->cost > 0 && ms_asm_next_form(&forms, &form);) {
    uint32_t cost = cost_of(search->dialect, search->statement, &form);
    if (cost < search->cost) {
      search->best = form;
      search->cost = cost;
    }
  }
  return search->cost < COST_OF_DOUBT;
}

static bool try_joined(Search *search, const char *stem, size_t length, const char *suffix) {
  char joined[2 * MAX_NAME_BYTES];
  memcpy(joined, stem, length);
  g_strlcpy(joined + length, suffix, MAX_NAME_BYTES);
  return try_mnemonic(search, joined);
}

/* AT&T's syntax may leave out the size of an operation, or state one that is plain. */
static bool try_sizes(Search *search, const char *mnemonic) {
  static const char *const suffixes[] = {"", "q", "l", "w", "b"};
  size_t length = strlen(mnemonic);
  size_t n_suffixes = search->dialect->syntax == MS_ASM_SYNTAX_ATT ? G_N_ELEMENTS(suffixes) : 1;
  for (size_t i = 0; i < n_suffixes; i++)
    if (try_joined(search, mnemonic, length, suffixes[i]))
      return true;
  return length > 1 && strchr("qlxy", mnemonic[length - 1]) &&
         try_joined(search, mnemonic, length - 1, "");
}

/* Every condition reads the same flags, so any stands for one that LLVM spells otherwise. */
static bool try_x86(Search *search, const char *mnemonic) {
  static const struct {
    const char *stem, *stands_for;
  } stems[] = {{"j", "je"}, {"set", "sete"}, {"cmov", "cmove"}};
  if (try_sizes(search, mnemonic))
    return true;
  if (g_str_equal(mnemonic, "movsx"))
    return try_mnemonic(search, "movsxd");
  if (g_str_has_prefix(mnemonic, "sal"))
    return try_joined(search, "shl", strlen("shl"), mnemonic + strlen("sal")) ||
           try_sizes(search, "shl");
  for (size_t i = 0; i < G_N_ELEMENTS(stems) && search->cost == UINT32_MAX; i++)
    if (g_str_has_prefix(mnemonic, stems[i].stem) &&
        strspn(mnemonic + strlen(stems[i].stem), "nabcegloprsqwz") ==
            strlen(mnemonic + strlen(stems[i].stem)))
      return try_sizes(search, stems[i].stands_for);
  return false;
}

/* gcc writes `bne` and `b.cs`, and Apple's syntax `add.4s`. */
static bool try_aarch64(Search *search, const char *mnemonic) {
  static const char conditions[] = "eq ne cs cc hs lo mi pl vs vc hi ls ge lt gt le";
  size_t stem = strcspn(mnemonic, ".");
  if (*mnemonic == 'b' &&
      (stem == 1 || (strlen(mnemonic) == strlen("bne") && strstr(conditions, mnemonic + 1))))
    return try_mnemonic(search, "b.eq");
  if (g_str_equal(mnemonic, "uxtw"))
    return try_mnemonic(search, "sxtw");
  return try_joined(search, mnemonic, stem, "");
}

/* Those of the assembler's own that swap two fields, which are both read. */
static bool try_riscv(Search *search, const char *mnemonic) {
  if (g_strv_contains((const char *const[]){"bgt", "ble", "bgtu", "bleu", NULL}, mnemonic))
    return try_mnemonic(search, "blt");
  if (g_strv_contains((const char *const[]){"sgt", "sgtu", NULL}, mnemonic))
    return try_mnemonic(search, "slt");
  return g_str_equal(mnemonic, "move") && try_mnemonic(search, "mv");
}

static bool try_other_spellings(Search *search, const char *mnemonic) {
  size_t length = strlen(mnemonic);
  switch (search->dialect->isa) {
  case MS_ISA_X86:
    return try_x86(search, mnemonic);
  case MS_ISA_AARCH64:
    return try_aarch64(search, mnemonic);
  case MS_ISA_RISCV:
    return try_riscv(search, mnemonic);
  case MS_ISA_AMDGPU:
    return try_joined(search, mnemonic, length, "_e32") ||
           try_joined(search, mnemonic, length, "_e64");
  default: /* Thumb's `b.w`. */
    return try_joined(search, mnemonic, strcspn(mnemonic, "."), "");
  }
}

static void demote_symbols(MsAsmStatement *statement, const MsAsmForm *form) {
  size_t n_fields = strlen(form->kinds);
  for (MsAsmWord *word = statement->words; word < statement->words + statement->n_words; word++)
    if (word->field < n_fields && form->kinds[word->field] == MS_FIELD_VALUE)
      word->reg = 0;
}

bool ms_asm_dialect_match(const MsAsmDialect *dialect, MsAsmStatement *statement, MsAsmForm *form) {
  const char *pattern = memchr(statement->mnemonic, '{', statement->mnemonic_length);
  char mnemonic[MAX_NAME_BYTES];
  size_t length = pattern ? (size_t)(pattern - statement->mnemonic) : statement->mnemonic_length;
  Search search = {.dialect = dialect, .statement = statement, .cost = UINT32_MAX};
  if (copy_lower(mnemonic, statement->mnemonic, length) && !try_mnemonic(&search, mnemonic))
    try_other_spellings(&search, mnemonic);
  if (search.cost == UINT32_MAX)
    return false;
  *form = search.best;
  if (form->reach == MS_REACH_PAIRED && dialect->is_wide)
    form->reach = MS_REACH_EXACT;
  if (search.cost >= COST_OF_DOUBT)
    form->reach = MS_REACH_INEXACT;
  else if (search.cost >= COST_OF_SYMBOL && dialect->isa != MS_ISA_AMDGPU)
    demote_symbols(statement, form);
  return true;
}

MsOpcodeFlags ms_asm_dialect_flags(const MsAsmDialect *dialect, MsSlice text) {
  MsAsmStatement statement;
  MsAsmForm form;
  ms_asm_dialect_split(dialect, text, &statement);
  return ms_asm_dialect_match(dialect, &statement, &form) ? ms_opcode_flags(form.opcode) : 0;
}
