#include "mir/body/ms-names.h"

#include "base/ms-limits.h"

#include <glib/gi18n-lib.h>

void ms_names_init(MsNames *names, MsArena *arena, const MsArch *arch) {
  *names = (MsNames){
      .arena = arena,
      .arch = arch,
      .regs = g_array_new(FALSE, FALSE, sizeof(MsRegInfo)),
      .blocks = g_array_new(FALSE, FALSE, sizeof(MsBlockName)),
      .reg_by_number = g_hash_table_new(NULL, NULL),
      .reg_by_name = g_hash_table_new(g_str_hash, g_str_equal),
      .block_by_number = g_hash_table_new(NULL, NULL),
  };
}

void ms_names_clear(MsNames *names) {
  g_clear_pointer(&names->regs, g_array_unref);
  g_clear_pointer(&names->blocks, g_array_unref);
  g_clear_pointer(&names->reg_by_number, g_hash_table_unref);
  g_clear_pointer(&names->reg_by_name, g_hash_table_unref);
  g_clear_pointer(&names->block_by_number, g_hash_table_unref);
}

const char *ms_names_keep(MsNames *names, MsSlice text) {
  if (text.length == 0)
    return "";
  size_t hash = text.length + (size_t)text.start[0] * 3 + (size_t)text.start[text.length - 1] * 7;
  MsSlice *recent = &names->recent[hash % G_N_ELEMENTS(names->recent)];
  if (recent->length != text.length || memcmp(recent->start, text.start, text.length) != 0)
    *recent = (MsSlice){ms_arena_strndup(names->arena, text.start, text.length), text.length};
  return recent->start;
}

/* `prefix` and the number, without printf: there is one for each register and block. */
static const char *spell(MsArena *arena, const char *prefix, uint32_t number) {
  char digits[16];
  char *first = digits + sizeof digits;
  do
    *--first = (char)('0' + number % 10);
  while ((number /= 10) != 0);
  first -= strlen(prefix);
  for (size_t i = 0; prefix[i]; i++)
    first[i] = prefix[i];
  return ms_arena_strndup(arena, first, (size_t)(digits + sizeof digits - first));
}

static MsReg add_reg(MsNames *names, MsReg tag, const char *name) {
  MsRegInfo info = {.name = name};
  g_array_append_val(names->regs, info);
  return tag | (names->regs->len - 1);
}

MsReg ms_names_numbered_reg(MsNames *names, uint32_t number) {
  void *key = GUINT_TO_POINTER(number);
  MsReg reg = GPOINTER_TO_UINT(g_hash_table_lookup(names->reg_by_number, key));
  if (reg == MS_NO_REG) {
    reg = add_reg(names, MS_REG_VIRTUAL, spell(names->arena, "", number));
    g_hash_table_insert(names->reg_by_number, key, GUINT_TO_POINTER(reg));
  }
  return reg;
}

static MsReg named_reg(MsNames *names, MsSlice spelling) {
  const char *key = ms_names_keep(names, spelling);
  MsReg reg = GPOINTER_TO_UINT(g_hash_table_lookup(names->reg_by_name, key));
  if (reg == MS_NO_REG) {
    reg = add_reg(names, key[0] == '%' ? MS_REG_VIRTUAL : MS_REG_FOREIGN, key + 1);
    g_hash_table_insert(names->reg_by_name, (char *)key, GUINT_TO_POINTER(reg));
  }
  return reg;
}

static bool scan_named_reg(MsNames *names, MsScanner *scanner, const char *sigil, MsReg *reg) {
  while (ms_is_name_char(*scanner->at))
    scanner->at++;
  MsSlice name = ms_slice(sigil + 1, scanner->at);
  /* To llc, a bare `$` is `$noreg`. */
  *reg = MS_NO_REG;
  if (name.length == 0)
    return *sigil == '$' ||
           ms_scanner_fail(scanner, sigil, _("expected a register's name after “%c”"), *sigil);
  *reg = *sigil == '$' ? ms_arch_find_register(names->arch, name.start, name.length) : MS_NO_REG;
  if (*reg == MS_NO_REG && !(*sigil == '$' && ms_slice_is(name, "noreg")))
    *reg = named_reg(names, ms_slice(sigil, scanner->at));
  return true;
}

bool ms_names_scan_reg(MsNames *names, MsScanner *scanner, MsReg *reg, const char **name) {
  const char *sigil = scanner->at++;
  if (*sigil == '%' && g_ascii_isdigit(*scanner->at)) {
    uint32_t number = 0;
    if (!ms_scanner_number(scanner, &number))
      return false;
    *reg = ms_names_numbered_reg(names, number);
  } else if (!scan_named_reg(names, scanner, sigil, reg)) {
    return false;
  }
  if (ms_reg_has_index(*reg))
    *name = ms_names_reg(names, *reg)->name;
  else
    *name = *reg == MS_NO_REG ? "noreg" : ms_arch_register_name(names->arch, *reg);
  return true;
}

static MsBlockName *numbered_block(MsNames *names, MsScanner *scanner, const char *mention,
                                   uint32_t number) {
  void *key = GUINT_TO_POINTER(number);
  uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(names->block_by_number, key));
  if (place == 0) {
    if (names->blocks->len == MS_MAX_BLOCKS) {
      ms_scanner_refuse(scanner, mention, _("the function has more blocks than the limit of %d"),
                        MS_MAX_BLOCKS);
      return NULL;
    }
    MsBlockName name = {ms_arena_new0(names->arena, MsBlock, 1), mention, false};
    name.block->id = names->blocks->len;
    name.block->number = number;
    name.block->label = spell(names->arena, "bb.", number);
    place = g_array_append_val(names->blocks, name)->len;
    g_hash_table_insert(names->block_by_number, key, GUINT_TO_POINTER(place));
  }
  return &g_array_index(names->blocks, MsBlockName, place - 1);
}

MsBlockName *ms_names_scan_block(MsNames *names, MsScanner *scanner, MsSlice *ir_name) {
  const char *mention = scanner->at - strlen("bb.");
  uint32_t number = 0;
  if (!ms_scanner_number(scanner, &number))
    return NULL;
  *ir_name = (MsSlice){scanner->at, 0};
  if (*scanner->at == '.') {
    const char *start = ++scanner->at;
    if (*start == '"' && !ms_scanner_skip_group(scanner))
      return NULL;
    scanner->at = ms_slice_end(ms_scanner_word(scanner));
    *ir_name = ms_slice(start, scanner->at);
  }
  return numbered_block(names, scanner, mention, number);
}
