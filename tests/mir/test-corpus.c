/* Every MIR file of LLVM's test suite, read and printed, against llc. */

#include "ms-test.h"

#include "base/ms-error.h"
#include "mir/ms-printer.h"

#include <string.h>

typedef struct {
  uint32_t blocks;
  uint32_t edges;
  uint32_t instrs;
} Counts;

static uint32_t count_occurrences(const char *text, const char *word) {
  uint32_t count = 0;
  for (; (text = strstr(text, word)); text++)
    count++;
  return count;
}

static void count_body_line(Counts *counts, const char *line) {
  const char *content = line + strspn(line, " ");
  if (g_str_has_prefix(line, "  bb."))
    counts->blocks++;
  else if (g_str_has_prefix(content, "successors:"))
    counts->edges += count_occurrences(content, "%bb.");
  else if (*content && !strchr(";}", *content) && !g_str_has_prefix(content, "liveins:"))
    counts->instrs++;
}

/* Counts by lines, which llc's own output allows, so as not to lean on the reader under test. */
static GHashTable *count_llc_output(const char *output) {
  GHashTable *by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
  Counts *counts = NULL;
  bool in_body = false;
  for (char **line = lines; *line; line++) {
    if (g_str_has_prefix(*line, "name:")) {
      char *name = g_strstrip(*line + strlen("name:"));
      counts = g_new0(Counts, 1);
      g_hash_table_insert(
          by_name, strchr("'\"", *name) ? g_shell_unquote(name, NULL) : g_strdup(name), counts);
    }
    if (**line && **line != ' ')
      in_body = g_str_has_prefix(*line, "body:");
    else if (in_body && counts)
      count_body_line(counts, *line);
  }
  return by_name;
}

/* Prints the module, and returns what is wrong with it or NULL. */
static char *read_and_print(const MsModule *module, GHashTable *expected, GString *printed) {
  ms_module_print_prologue(module, printed);
  for (size_t i = 0; i < ms_module_n_functions(module); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(MsFunction) function = ms_module_read_function(module, i, &error);
    if (!function)
      return ms_error_format(error);
    Counts ours = {function->n_blocks, ms_function_count_edges(function),
                   ms_function_count_instrs(function)};
    const Counts *theirs = g_hash_table_lookup(expected, function->name);
    if (!theirs || memcmp(theirs, &ours, sizeof ours) != 0)
      return g_strdup_printf("%s has %u blocks, %u edges and %u instructions, unlike in llc",
                             function->name, ours.blocks, ours.edges, ours.instrs);
    ms_print_function(printed, function);
  }
  return NULL;
}

/* llc names some metadata by its address, and lists it in the order of addresses. */
static bool same_module(const char *a, const char *b) {
  g_autoptr(GRegex) unstable =
      g_regex_new("<0x[0-9a-f]+>|(?<=^  - ')![0-9]+ = .*$", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *stable_a = g_regex_replace_literal(unstable, a, -1, 0, "", 0, NULL);
  g_autofree char *stable_b = g_regex_replace_literal(unstable, b, -1, 0, "", 0, NULL);
  return g_str_equal(stable_a, stable_b);
}

static char *check_file(const char *path, const char *flags) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_autofree char *arguments = g_strconcat("-run-pass=none ", flags, NULL);
  g_auto(MsTestRun) original = ms_test_llc(arguments, text, 120);
  if (original.status != 0)
    return g_strconcat("llc refuses the original: ", original.err, NULL);

  /* No options: the file itself must say enough of its target. */
  g_autoptr(GError) error = NULL;
  g_autoptr(MsModule) module = ms_module_open(path, NULL, &error);
  if (!module)
    return ms_error_format(error);
  g_autoptr(GHashTable) expected = count_llc_output(original.out);
  g_autoptr(GString) printed = g_string_new(NULL);
  char *fault = read_and_print(module, expected, printed);
  if (fault)
    return fault;
  g_auto(MsTestRun) again = ms_test_llc(arguments, printed->str, 120);
  if (again.status != 0)
    return g_strconcat("llc refuses the print: ", again.err, NULL);
  return same_module(again.out, original.out) ? NULL : g_strdup("llc reads another module");
}

static void check_row(void *row, void *failures) {
  g_auto(GStrv) fields = g_strsplit(row, "\t", 2);
  g_autofree char *path = g_build_filename(g_getenv("MIRSCOPE_CORPUS"), fields[0], NULL);
  g_autofree char *fault = check_file(path, fields[1] ? fields[1] : "");
  if (!fault)
    return;
  g_printerr("%s: %s\n", fields[0], fault);
  g_atomic_int_inc((int *)failures);
}

static void test_corpus(void) {
  const char *corpus = ms_test_need_corpus();
  if (!corpus || !ms_test_need_program("llc-22"))
    return;
  g_autofree char *index_path = g_build_filename(corpus, "mir-files.tsv", NULL);
  g_autofree char *index = NULL;
  g_assert_true(g_file_get_contents(index_path, &index, NULL, NULL));
  g_auto(GStrv) rows = g_strsplit(index, "\n", -1);

  int failures = 0;
  uint32_t files = 0;
  GThreadPool *pool =
      g_thread_pool_new(check_row, &failures, (int)g_get_num_processors(), TRUE, NULL);
  for (char **row = rows; *row; row++)
    if (**row)
      files += g_thread_pool_push(pool, *row, NULL);
  g_thread_pool_free(pool, FALSE, TRUE);
  g_test_message("%u of %u files agree with llc", files - (uint32_t)failures, files);
  g_assert_cmpuint(files, >, 0);
  g_assert_cmpint(failures, ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/mir/corpus", test_corpus);
  return g_test_run();
}
