/* Makes a row of a statement: its words become operands, and its form gives them their roles. */
#include "assembly/ms-asm-private.h"
#include "assembly/ms-asm-reader.h"

enum {
  MAX_OPERANDS = 2 * MS_ASM_MAX_WORDS,
  MAX_IMPLICIT = 128,
  MAX_LIST = 4, /* Of AArch64's registers. */
};

/* update_llc_test_checks.py puts this for the operands of a shuffle, and keeps llc's comment. */
#define SCRUBBED "{{.*#+}}"

typedef struct {
  MsArena *arena;
  const MsAsmDialect *dialect;
  const char *copied; /* The text before this is in the shape. */
  char *shape_end;
  bool is_opaque;
  uint32_t n_explicit, n_implicit;
  MsOperand operands[MAX_OPERANDS + MAX_IMPLICIT + 1];
  MsOperand implicit[MAX_IMPLICIT];
} Row;

static MsSlice text_of(const MsAsmWord *word) {
  return (MsSlice){word->start, word->length};
}

/* A control character counts as a blank, so that none passes for a mark of the shape. */
static char *put_tidily(char *out, const char *at, const char *end) {
  for (bool was_blank = false; at < end; at++) {
    bool is_blank = (uint8_t)*at <= ' ';
    if (!is_blank || !was_blank)
      *out++ = is_blank ? ' ' : *at;
    was_blank = is_blank;
  }
  *out = '\0';
  return out;
}

char *ms_asm_tidy(MsArena *arena, const char *lead, MsSlice text) {
  char *copy = ms_arena_alloc(arena, strlen(lead) + text.length + 1);
  put_tidily(g_stpcpy(copy, lead), text.start, ms_slice_end(text));
  return copy;
}

static void put_mark(Row *row, MsSlice word, const char *mark) {
  row->shape_end = g_stpcpy(put_tidily(row->shape_end, row->copied, word.start), mark);
  row->copied = ms_slice_end(word);
}

static bool read_integer(const char *text, int64_t *value) {
  text += *text == '$' || *text == '#';
  if (!g_ascii_isdigit(text[*text == '-']))
    return false;
  char *end;
  *value = (int64_t)g_ascii_strtoull(text, &end, 0);
  return *end == '\0';
}

static MsOperand *add_word(Row *row, const MsAsmWord *word) {
  MsOperand *operand = &row->operands[row->n_explicit++];
  *operand = (MsOperand){.kind = MS_OPERAND_SYMBOL,
                         .flags = MS_OPERAND_SPELT,
                         .text = ms_asm_tidy(row->arena, "", text_of(word))};
  int64_t value;
  if (word->reg) {
    operand->kind = MS_OPERAND_REG;
    operand->reg = word->reg;
  } else if (word->is_pattern) {
    operand->kind = MS_OPERAND_OTHER;
  } else if (read_integer(operand->text, &value)) {
    operand->kind = MS_OPERAND_IMM;
    operand->imm = value;
  }
  put_mark(row, text_of(word), MS_SHAPE_OPERAND);
  return operand;
}

static MsOperand *add_implicit(Row *row, MsPhysReg reg, MsOperandFlags flags) {
  row->is_opaque |= row->n_implicit == MAX_IMPLICIT;
  row->n_implicit += row->n_implicit < MAX_IMPLICIT;
  MsOperand *operand = &row->implicit[row->n_implicit - 1];
  *operand = ms_operand_physical(row->dialect->arch, reg, flags | MS_OPERAND_IMPLICIT);
  return operand;
}

static MsPhysReg numbered_register(const Row *row, char letter, uint64_t number) {
  char name[sizeof "z31"] = {letter, (char)('0' + number / 10 % 10), (char)('0' + number % 10)};
  if (number < 10)
    memmove(name + 1, name + 2, 2);
  return ms_asm_dialect_register(row->dialect, name, strlen(name));
}

/* On AArch64, to write a register clears the rest of the widest one that it is part of. */
static void add_cleared_rest(Row *row, const MsOperand *written) {
  char letter = g_ascii_tolower(written->text[0]);
  if (row->dialect->isa == MS_ISA_AARCH64 && strchr("wbhsdqv", letter) &&
      g_ascii_isdigit(written->text[1]))
    add_implicit(row,
                 numbered_register(row, letter == 'w' ? 'x' : 'z',
                                   g_ascii_strtoull(written->text + 1, NULL, 10)),
                 MS_OPERAND_DEF);
}

static void give_role(Row *row, MsOperand *operand, MsAsmRole role) {
  if (role == MS_ROLE_READ)
    return;
  /* What is written to these is gone, and a later read does not get it. */
  if (ms_asm_is_one_of((MsSlice){operand->text, strlen(operand->text)}, " xzr wzr zero null ") ||
      (row->dialect->isa == MS_ISA_RISCV && g_str_equal(operand->text, "x0"))) {
    *operand =
        (MsOperand){.kind = MS_OPERAND_SYMBOL, .flags = operand->flags, .text = operand->text};
    return;
  }
  operand->flags |= MS_OPERAND_DEF;
  if (role == MS_ROLE_BOTH)
    add_implicit(row, operand->reg, MS_OPERAND_TIED)->tied_def =
        (uint16_t)(operand - row->operands);
  add_cleared_rest(row, operand);
}

/* The registers that `{ z0.s - z3.s }` does not name. */
static void add_range(Row *row, const MsAsmWord *first, const MsAsmWord *last, MsAsmRole role) {
  MsSlice between = ms_slice(first->start + first->length, last->start);
  if (row->dialect->isa != MS_ISA_AARCH64 || !first->reg || first->field != last->field ||
      !ms_asm_contains(between, "-"))
    return;
  uint64_t from = g_ascii_strtoull(first->start + 1, NULL, 10);
  uint64_t to = g_ascii_strtoull(last->start + 1, NULL, 10);
  row->is_opaque |= to <= from || to - from >= MAX_LIST;
  for (uint64_t n = from + 1; n < to && !row->is_opaque; n++) {
    MsPhysReg reg = numbered_register(row, *first->start, n);
    if (role != MS_ROLE_READ)
      add_implicit(row, reg, MS_OPERAND_DEF);
    if (role != MS_ROLE_WRITTEN)
      add_implicit(row, reg, 0);
  }
}

/* What keeps a part of the destination, though LLVM's opcode for it has no tie. */
static bool writes_in_part(const Row *row, const MsAsmStatement *statement) {
  MsSlice mnemonic = {statement->mnemonic, statement->mnemonic_length};
  for (uint32_t i = 0; row->dialect->isa == MS_ISA_AMDGPU && i < statement->n_words; i++) {
    MsSlice word = text_of(&statement->words[i]);
    if (ms_asm_is_one_of(word, " tfe lwe dst_unused:UNUSED_PRESERVE ") ||
        (ms_slice_has_prefix(word, "op_sel:") && !ms_slice_has_prefix(mnemonic, "v_pk_")))
      return true;
  }
  return (statement->marks & MS_ASM_LANE) != 0 || ms_slice_has_prefix(mnemonic, "s_cmov");
}

/* `xor a, a` and its like give the same whatever `a` was. */
static void mark_idiom(Row *row, const MsAsmStatement *statement) {
  MsSlice mnemonic = {statement->mnemonic, statement->mnemonic_length};
  if (row->dialect->isa != MS_ISA_X86 || statement->n_words < 2 || statement->n_words > 3 ||
      !(ms_asm_contains(mnemonic, "xor") || ms_asm_contains(mnemonic, "pcmpeq")) ||
      strchr(statement->kinds, MS_FIELD_ADDRESS) || statement->marks)
    return;
  for (uint32_t i = 0; i < row->n_explicit; i++)
    if (row->operands[i].kind != MS_OPERAND_REG || row->operands[i].reg != row->operands[0].reg)
      return;
  for (uint32_t i = 0; i < row->n_explicit; i++)
    if (ms_operand_is_use(&row->operands[i]))
      row->operands[i].flags |= MS_OPERAND_UNDEF;
  if (row->n_implicit > 0 && (row->implicit[0].flags & MS_OPERAND_TIED))
    row->implicit[0].flags |= MS_OPERAND_UNDEF;
}

static void add_hidden_registers(Row *row, const MsAsmWord *word, const MsOperand *operand) {
  if (word->is_pattern && ms_asm_contains(text_of(word), "{{[sb]}}p")) {
    add_implicit(row, ms_asm_dialect_register(row->dialect, "rsp", strlen("rsp")), 0);
    add_implicit(row, ms_asm_dialect_register(row->dialect, "rbp", strlen("rbp")), 0);
  }
  /* How many registers a vector has depends on the last `vsetvli`. */
  row->is_opaque |= row->dialect->isa == MS_ISA_RISCV && word->reg && *operand->text == 'v';
}

static void add_words(Row *row, const MsAsmStatement *statement, const MsAsmForm *form) {
  size_t n_fields = form ? strlen(form->kinds) : 0;
  bool is_partial = writes_in_part(row, statement);
  for (const MsAsmWord *word = statement->words; word < statement->words + statement->n_words;
       word++) {
    MsOperand *operand = add_word(row, word);
    add_hidden_registers(row, word, operand);
    if (!word->reg || word->field >= n_fields)
      continue;
    MsAsmRole role = (MsAsmRole)form->roles[2 * word->field + !word->leads];
    role = role == MS_ROLE_WRITTEN && is_partial && word->field == 0 ? MS_ROLE_BOTH : role;
    give_role(row, operand, role);
    if (!word->leads)
      add_range(row, word - 1, word, role);
  }
  for (uint32_t i = 0; form && i < form->n_defs; i++)
    add_implicit(row, form->defs[i], MS_OPERAND_DEF);
  for (uint32_t i = 0; form && i < form->n_uses; i++)
    add_implicit(row, form->uses[i], 0);
  mark_idiom(row, statement);
}

/* The second half of a VOPD pair has its mnemonic among the operands. */
static const MsOpcode *add_statement(Row *row, MsSlice text, MsSlice *mnemonic) {
  MsAsmStatement statement;
  MsAsmForm form;
  ms_asm_dialect_split(row->dialect, text, &statement);
  bool is_known = ms_asm_dialect_match(row->dialect, &statement, &form);
  MsAsmWord word = {statement.mnemonic, statement.mnemonic_length};
  if (mnemonic)
    put_mark(row, *mnemonic = text_of(&word), MS_SHAPE_OPCODE);
  else
    add_word(row, &word);
  add_words(row, &statement, is_known ? &form : NULL);
  row->is_opaque |= !is_known || form.reach != MS_REACH_EXACT || statement.hides_register ||
                    ms_asm_is_prefix(word.start, word.length);
  return is_known ? form.opcode : NULL;
}

/* Any form that loads if the comment speaks of memory or of constants, and none that stores. */
static const MsOpcode *scrubbed_opcode(const Row *row, MsSlice mnemonic, bool loads) {
  MsAsmForms forms =
      ms_asm_find_forms(row->dialect->arch, row->dialect->syntax, mnemonic.start, mnemonic.length);
  const MsOpcode *any = NULL;
  for (MsAsmForm form; ms_asm_next_form(&forms, &form);) {
    MsOpcodeFlags access =
        ms_opcode_flags(form.opcode) & (MS_OPCODE_MAY_LOAD | MS_OPCODE_MAY_STORE);
    if (access == (loads ? MS_OPCODE_MAY_LOAD : 0))
      return form.opcode;
    any = form.opcode;
  }
  return any;
}

/* `vpshufd {{.*#+}} xmm0 {%k1} = xmm1[0,1],zero`: the comment names every register. */
static const MsOpcode *add_scrubbed(Row *row, MsSlice text, MsSlice *mnemonic) {
  MsAsmDialect bare = *row->dialect;
  MsAsmStatement statement;
  bare.syntax = MS_ASM_SYNTAX_INTEL;
  ms_asm_dialect_split(&bare, text, &statement);
  *mnemonic = (MsSlice){statement.mnemonic, statement.mnemonic_length};
  put_mark(row, *mnemonic, MS_SHAPE_OPCODE);
  bool merges = (statement.marks & (MS_ASM_MASKED | MS_ASM_ZEROING)) == MS_ASM_MASKED;
  uint32_t n_read = 0;
  for (uint32_t i = 0; i < statement.n_words; i++) {
    MsOperand *operand = add_word(row, &statement.words[i]);
    if (i == 1 && statement.words[i].reg)
      give_role(row, operand, merges ? MS_ROLE_BOTH : MS_ROLE_WRITTEN);
    else
      n_read += statement.words[i].reg != 0;
  }
  const MsOpcode *opcode =
      scrubbed_opcode(row, *mnemonic, n_read == 0 || ms_asm_contains(text, "mem"));
  /* The comment of a permutation by a table, or of arithmetic with a constant, leaves some out. */
  bool is_constant = ms_asm_contains(text, "= [") || ms_asm_contains(text, "= <");
  bool is_move = ms_asm_contains(*mnemonic, "mov") || ms_asm_contains(*mnemonic, "broadcast");
  row->is_opaque |= !opcode || statement.hides_register || statement.n_words < 2 ||
                    !statement.words[1].reg || !ms_asm_contains(text, " = ") ||
                    (is_constant && !is_move);
  return opcode;
}

static char *start_row(Row *row, MsArena *arena, const MsAsmDialect *dialect, MsSlice text) {
  row->arena = arena;
  row->dialect = dialect;
  row->copied = text.start;
  row->n_explicit = row->n_implicit = 0;
  return row->shape_end = ms_arena_alloc(arena, text.length + 2);
}

static MsInstr *finish_row(Row *row, MsInstr *head, MsSlice mnemonic, MsSlice text) {
  put_tidily(row->shape_end, row->copied, ms_slice_end(text));
  head->opcode = ms_asm_tidy(row->arena, "", mnemonic);
  memcpy(row->operands + row->n_explicit, row->implicit, row->n_implicit * sizeof(MsOperand));
  uint32_t count = row->n_explicit + row->n_implicit;
  if (row->is_opaque)
    row->operands[count++] = ms_operand_physical(row->dialect->arch, 0, MS_OPERAND_IMPLICIT);
  return ms_instr_copy_with_operands(row->arena, head, row->operands, count);
}

MsInstr *ms_asm_row_new(MsArena *arena, const MsAsmDialect *dialect, MsSlice text, bool is_opaque) {
  Row row;
  MsInstr head = {.shape = start_row(&row, arena, dialect, text)};
  row.is_opaque = is_opaque;
  const char *pair =
      dialect->isa == MS_ISA_AMDGPU ? memmem(text.start, text.length, "::", 2) : NULL;
  MsSlice second = pair ? ms_slice_trim(ms_slice(pair + 2, ms_slice_end(text))) : (MsSlice){0};
  MsSlice mnemonic;
  if (dialect->isa == MS_ISA_X86 && ms_asm_contains(text, SCRUBBED))
    head.desc = add_scrubbed(&row, text, &mnemonic);
  else
    head.desc = add_statement(&row, ms_slice(text.start, pair ?: ms_slice_end(text)), &mnemonic);
  if (second.length > 0 && row.n_explicit < MS_ASM_MAX_WORDS)
    add_statement(&row, second, NULL);
  return finish_row(&row, &head, mnemonic, text);
}

/* llc's comments name registers as MIR does. */
static MsAsmRegister find_mir_register(const void *arch, const char *name, size_t length) {
  return (MsAsmRegister){name[-1] == '$' ? ms_arch_find_register(arch, name, length) : 0, 'A'};
}

MsInstr *ms_asm_note_new(MsArena *arena, const MsAsmDialect *dialect, MsSlice text,
                         const char *opcode, bool is_opaque) {
  Row row;
  MsInstr head = {.shape = start_row(&row, arena, dialect, text),
                  .desc = ms_arch_find_opcode(dialect->arch, opcode, strlen(opcode))};
  row.is_opaque = is_opaque || !head.desc;
  MsSlice words = ms_asm_comment_text(text);
  MsAsmLexer lexer = {MS_ASM_SYNTAX_PLAIN, find_mir_register, dialect->arch};
  MsAsmStatement statement;
  if (is_opaque)
    ms_asm_dialect_split(dialect, words, &statement);
  else
    ms_asm_split(&lexer, words.start, ms_slice_end(words), &statement);
  MsSlice mnemonic = {statement.mnemonic, statement.mnemonic_length};
  put_mark(&row, mnemonic, MS_SHAPE_OPCODE);
  MsOperandFlags role = g_str_equal(opcode, "IMPLICIT_DEF") ? MS_OPERAND_DEF
                        : is_opaque                         ? 0
                                                            : MS_OPERAND_UNDEF;
  for (uint32_t i = 0; i < statement.n_words; i++)
    add_word(&row, &statement.words[i])->flags |= statement.words[i].reg ? role : 0;
  return finish_row(&row, &head, mnemonic, text);
}

bool ms_asm_roles_are_known(const MsInstr *instr) {
  for (uint32_t i = 0; i < instr->n_operands; i++)
    if (instr->operands[i].kind == MS_OPERAND_REG && instr->operands[i].reg == MS_NO_REG)
      return false;
  return instr->desc != NULL;
}
