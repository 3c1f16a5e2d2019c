/* Real functions, renamed and spoiled as text. Further .s and .mir files may be named on the
 * command line. */
#include "ms-test.h"

#include "assembly/ms-asm-file.h"
#include "assembly/ms-asm-reader.h"
#include "churn/ms-churn.h"
#include "mir/ms-printer.h"
#include "source/ms-source.h"

typedef struct {
  GRand *random;
  uint32_t n_renamed, n_spoiled;
} Trial;

static char **more_files;

static MsFunction *read_like(const MsFunction *model, const char *text) {
  if (model->header->language == MS_LANGUAGE_ASM)
    return ms_asm_read_body(model->name, (MsSlice){text, strlen(text)}, model->target, NULL);
  g_autoptr(MsModule) module =
      ms_module_new_from_string("f", text, ms_target_spec(model->target), NULL);
  return module ? ms_module_read_function(module, 0, NULL) : NULL;
}

/* The registers that no calling convention has a use for, with their number as the second group. */
static const char *free_registers(const MsFunction *function, const char *text) {
  const char *arch = ms_arch_name(ms_target_arch(function->target));
  if (function->header->language == MS_LANGUAGE_MIR)
    return "(%|- \\{ id: (?=\\d+, class))(\\d+)\\b";
  if (g_str_equal(arch, "X86"))
    return strstr(text, "call") || strstr(text, "TAILCALL") ? NULL : "(%r)(1[01])(?=[dwb]?\\b)";
  if (g_str_equal(arch, "AArch64"))
    return "\\b([wx])(9|1[0-5])\\b";
  if (g_str_equal(arch, "RISCV"))
    return "\\b(t)([3-6])\\b";
  return strstr(text, "s_endpgm") && !strstr(text, "s_swappc") ? "\\b(v)([3-9]|\\d\\d+)\\b" : NULL;
}

static GHashTable *find_tuple_members(const char *text) {
  GHashTable *members = g_hash_table_new(NULL, NULL);
  g_autoptr(GRegex) tuple = g_regex_new("\\bv\\[(\\d+):(\\d+)\\]", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(tuple, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_auto(GStrv) ends = g_match_info_fetch_all(match);
    for (gint64 n = g_ascii_strtoll(ends[1], NULL, 10); n <= g_ascii_strtoll(ends[2], NULL, 10);
         n++)
      g_hash_table_add(members, GINT_TO_POINTER(n));
  }
  return members;
}

static int matched_number(const GMatchInfo *match) {
  g_autofree char *digits = g_match_info_fetch(match, 2);
  return (int)g_ascii_strtoll(digits, NULL, 10);
}

static gboolean put_new_name(const GMatchInfo *match, GString *out, void *names) {
  g_autofree char *prefix = g_match_info_fetch(match, 1);
  void *number = GINT_TO_POINTER(matched_number(match));
  if (g_hash_table_contains(names, number))
    number = g_hash_table_lookup(names, number);
  g_string_append_printf(out, "%s%d", prefix, GPOINTER_TO_INT(number));
  return false;
}

/* Shuffles the free registers that stand alone. NULL if there are too few. */
static char *rename_registers(Trial *trial, const MsFunction *function, const char *text) {
  const char *pattern = free_registers(function, text);
  if (!pattern)
    return NULL;
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GHashTable) seen = find_tuple_members(text);
  g_autoptr(GPtrArray) numbers = g_ptr_array_new();
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL))
    if (g_hash_table_add(seen, GINT_TO_POINTER(matched_number(match))))
      g_ptr_array_insert(numbers, g_rand_int_range(trial->random, 0, (int)numbers->len + 1),
                         GINT_TO_POINTER(matched_number(match)));
  if (numbers->len < 2)
    return NULL;
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  for (uint32_t i = 0; i < numbers->len; i++)
    g_hash_table_insert(names, numbers->pdata[i], numbers->pdata[(i + 1) % numbers->len]);
  return g_regex_replace_eval(regex, text, -1, 0, 0, put_new_name, names, NULL);
}

static const MsInstr *pick_row(Trial *trial, const MsFunction *function) {
  const MsBlock *block =
      function->blocks[g_rand_int_range(trial->random, 0, (int)function->n_blocks)];
  const MsInstr *instr =
      block->n_instrs ? block->instrs[g_rand_int_range(trial->random, 0, (int)block->n_instrs)]
                      : NULL;
  return instr && !ms_instr_is(instr, MS_OPCODE_META | MS_OPCODE_DEBUG) ? instr : NULL;
}

/* Another register in place of one that is undefined, dead or a second result may be a renaming. */
static char *spoilable_word(Trial *trial, const MsInstr *instr, MsOperandKind kind) {
  if (kind == MS_OPERAND_OTHER)
    return g_strdup(instr->opcode);
  uint32_t n_explicit = ms_instr_n_explicit(instr), n_results = 0;
  if (n_explicit == 0)
    return NULL;
  const MsOperand *operand = &instr->operands[g_rand_int_range(trial->random, 0, (int)n_explicit)];
  for (uint32_t i = 0; i < n_explicit; i++)
    n_results += ms_operand_is_def(&instr->operands[i]);
  bool may_be_unread = ms_operand_is_def(operand) &&
                       (n_results > 1 || !instr->shape || ms_instr_is(instr, MS_OPCODE_COMPARE));
  if (operand->kind != kind || may_be_unread || (operand->flags & MS_OPERAND_UNDEF))
    return NULL;
  return ms_operand_to_string(operand);
}

/* Gives one row an opcode, a number or a register of another. NULL if the dice fall badly. */
static char *spoil(Trial *trial, const MsFunction *function, const char *text) {
  static const MsOperandKind kinds[] = {MS_OPERAND_OTHER, MS_OPERAND_IMM, MS_OPERAND_REG,
                                        MS_OPERAND_REG, MS_OPERAND_REG};
  MsOperandKind kind = kinds[g_rand_int_range(trial->random, 0, G_N_ELEMENTS(kinds))];
  const MsInstr *victim = pick_row(trial, function), *donor = pick_row(trial, function);
  g_autofree char *old = victim ? spoilable_word(trial, victim, kind) : NULL;
  g_autofree char *new = donor ? spoilable_word(trial, donor, kind) : NULL;
  if (!old || !new || g_str_equal(old, new))
    return NULL;
  g_autofree char *escaped = g_regex_escape_string(old, -1);
  g_autofree char *pattern = g_strdup_printf("(?<![\\w%%$#.:\\[-])%s(?![\\w.:])", escaped);
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_auto(GStrv) parts = g_regex_split(regex, lines[victim->line - 1], 0);
  g_autofree char *row = ms_instr_to_string(victim);
  if (g_strv_length(parts) != 2 || !g_regex_match(regex, row, 0, NULL))
    return NULL;
  g_free(lines[victim->line - 1]);
  lines[victim->line - 1] = g_strjoinv(new, parts);
  g_test_message("%s: %s", row, lines[victim->line - 1]);
  return g_strjoinv("\n", lines);
}

static void expect(MsFunction *before, MsFunction *after, MsChurnKind kind) {
  g_autoptr(MsChurn) churn = ms_churn_new(before, after);
  if (churn->kind == kind)
    return;
  g_test_fail_printf("%s is %s", before->name, ms_churn_kind_word(churn->kind));
  g_test_message("WRONG: %s is %s; %s", before->name, ms_churn_kind_word(churn->kind),
                 churn->n_sites ? churn->sites[0].title : "");
}

static void try_function(Trial *trial, const MsFunction *model, const char *text) {
  g_autoptr(MsFunction) before = read_like(model, text);
  g_assert_nonnull(before);
  g_autofree char *renamed_text = rename_registers(trial, before, text);
  const char *base = renamed_text ? renamed_text : text;
  g_autoptr(MsFunction) renamed = read_like(model, base);
  if (renamed_text) {
    expect(before, renamed, MS_CHURN_RENAMED);
    trial->n_renamed++;
  }
  for (int i = 0; before->n_blocks > 0 && i < (g_test_thorough() ? 200 : 40); i++) {
    g_autofree char *spoiled_text = spoil(trial, renamed, base);
    g_autoptr(MsFunction) spoiled = spoiled_text ? read_like(model, spoiled_text) : NULL;
    /* 0 and 0x0 are one number. */
    if (spoiled && !ms_function_equal(renamed, spoiled)) {
      expect(before, spoiled, MS_CHURN_CHANGED);
      trial->n_spoiled++;
    }
  }
}

static void try_assembly(Trial *trial, const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(MsAsmFile) file = ms_asm_file_new("f.s", bytes, NULL, NULL);
  for (size_t i = 0; i < ms_asm_file_n_functions(file); i++) {
    g_autoptr(MsFunction) function = ms_asm_file_read_function(file, i, NULL);
    MsSlice body = ms_asm_file_function_text(file, i);
    const char *end = g_strstr_len(body.start, (gssize)body.length, ".Lfunc_end");
    g_autofree char *copy = g_strndup(body.start, end ? (size_t)(end - body.start) : body.length);
    try_function(trial, function, copy);
  }
}

/* Every eighth stage that changed anything. */
static void try_mir(Trial *trial, const char *path) {
  g_autoptr(MsSource) source = ms_source_open(path, NULL, NULL);
  g_assert_true(source && ms_source_load(source, NULL, NULL));
  for (size_t f = 0; f < ms_source_n_functions(source); f++) {
    for (size_t e = 0, n_changed = 0; e < ms_source_n_entries(source, f); e++) {
      if ((e > 0 && !ms_source_entry(source, f, e).changed) || n_changed++ % 8 != 0)
        continue;
      g_autoptr(MsFunction) function = ms_source_read_function(source, f, e, NULL);
      if (!function || function->header->language != MS_LANGUAGE_MIR)
        continue;
      g_autoptr(GString) text = g_string_new("name: f\nbody: |\n");
      ms_print_body(text, function, 2);
      try_function(trial, function, text->str);
    }
  }
}

static void finish(Trial *trial) {
  g_test_message("%u renamings, %u spoilings", trial->n_renamed, trial->n_spoiled);
  g_assert_cmpuint(trial->n_renamed, >, 0);
  g_assert_cmpuint(trial->n_spoiled, >, 10);
  g_rand_free(trial->random);
}

static void test_mir(void) {
  Trial trial = {g_rand_new_with_seed(1)};
  try_mir(&trial, ms_test_file("..", "data", "examples", "blur.log"));
  try_mir(&trial, ms_test_file("..", "data", "examples", "evaluate.log"));
  finish(&trial);
}

static void test_assembly(const void *options) {
  if (!ms_test_need_program("clang-22"))
    return;
  g_autofree char *path = g_shell_quote(ms_test_file("churn", "kernels.cl"));
  g_autofree char *command = g_strdup_printf("clang-22 -O2 -S -o - %s %s", (char *)options, path);
  g_auto(GStrv) words = NULL;
  g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
  g_auto(MsTestRun) run = ms_test_run((const char *const *)words, NULL, 300);
  g_assert_cmpint(run.status, ==, 0);
  Trial trial = {g_rand_new_with_seed(2)};
  try_assembly(&trial, run.out);
  finish(&trial);
}

static void test_more_files(void) {
  Trial trial = {g_rand_new_with_seed(3)};
  for (char **path = more_files; *path; path++) {
    g_autofree char *text = NULL;
    if (!g_str_has_suffix(*path, ".s"))
      try_mir(&trial, *path);
    else if (g_file_get_contents(*path, &text, NULL, NULL))
      try_assembly(&trial, text);
  }
  finish(&trial);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  more_files = argv + 1;
  if (*more_files) {
    g_test_add_func("/churn/seeded/files", test_more_files);
    return g_test_run();
  }
  g_test_add_func("/churn/seeded/mir", test_mir);
  g_test_add_data_func("/churn/seeded/gfx900", "-target amdgcn-amd-amdhsa -nogpulib -mcpu=gfx900",
                       test_assembly);
  g_test_add_data_func("/churn/seeded/gfx1100", "-target amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1100",
                       test_assembly);
  g_test_add_data_func("/churn/seeded/x86", "-target x86_64-linux", test_assembly);
  g_test_add_data_func("/churn/seeded/aarch64", "-target aarch64-linux", test_assembly);
  g_test_add_data_func("/churn/seeded/riscv", "-target riscv64-linux", test_assembly);
  return g_test_run();
}
