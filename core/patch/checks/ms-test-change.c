#include "patch/checks/ms-test-change.h"

#include "base/ms-put.h"
#include "diff/ms-align.h"
#include "patch/checks/ms-check-code.h"

enum {
  BEFORE,
  AFTER,
  N_SIDES,
};

typedef struct {
  MsTestChange *change;
  MsCheckedTest *tests[N_SIDES];
  GArray *run_pairs;         /* Of RunPair. */
  bool *is_covered[N_SIDES]; /* By line, from 0: it is part of a function that is listed. */
} Comparer;

typedef struct {
  uint32_t runs[N_SIDES]; /* One may be MS_NO_RUN. */
} RunPair;

/* The RUN lines that have one before and one after of a function. */
typedef struct {
  MsCheckBody bodies[N_SIDES];
  MsTarget *read_for[N_SIDES];
  GPtrArray *targets;
  GPtrArray *prefixes[N_SIDES];
  bool is_same;
} Variant;

static void variant_clear(void *data) {
  Variant *variant = data;
  g_ptr_array_unref(variant->targets);
  for (int side = 0; side < N_SIDES; side++)
    g_ptr_array_unref(variant->prefixes[side]);
}

void ms_test_change_add(MsTestChange *change, MsCheckChange check) {
  MsArena *arena = change->arena;
  check.function = ms_arena_strdup(arena, check.function);
  check.prefixes = ms_arena_strdup(arena, check.prefixes);
  check.lines = ms_arena_strdup(arena, check.lines);
  check.diff = ms_arena_strdup(arena, check.diff);
  check.targets = ms_arena_memdup(arena, check.targets, check.n_targets * sizeof *check.targets);
  for (uint32_t i = 0; i < check.n_targets; i++)
    ms_arena_own(arena, ms_target_ref(check.targets[i]), (GDestroyNotify)ms_target_unref);
  if (check.before)
    ms_arena_own(arena, check.before, (GDestroyNotify)ms_function_unref);
  if (check.after)
    ms_arena_own(arena, check.after, (GDestroyNotify)ms_function_unref);
  g_array_append_val(change->functions, check);
}

/* Variants. */

static gboolean labels_equal(const void *a, const void *b) {
  return g_str_equal(ms_target_label(a), ms_target_label(b));
}

static void add_target(Variant *variant, MsTarget *target) {
  if (!g_ptr_array_find_with_equal_func(variant->targets, target, labels_equal, NULL))
    g_ptr_array_add(variant->targets, target);
}

static void add_prefix(GPtrArray *prefixes, MsSlice prefix) {
  g_autofree char *name = g_strndup(prefix.start, prefix.length);
  if (!g_ptr_array_find_with_equal_func(prefixes, name, g_str_equal, NULL))
    g_ptr_array_add(prefixes, g_steal_pointer(&name));
}

static MsTarget *main_target(const Variant *variant) {
  return variant->read_for[AFTER] ?: variant->read_for[BEFORE];
}

static void join(Variant *variant, const Variant *other) {
  add_target(variant, main_target(other));
  for (int side = 0; side < N_SIDES; side++)
    if (other->bodies[side].count > 0)
      add_prefix(variant->prefixes[side],
                 other->bodies[side].checks[other->bodies[side].count - 1]->prefix);
}

/* A RUN line that comes or goes is no news where another expects the same of that version. */
static bool belongs_to(const Variant *variant, const Variant *other) {
  if (ms_target_arch(main_target(variant)) != ms_target_arch(main_target(other)))
    return false;
  for (int side = 0; side < N_SIDES; side++)
    if (other->read_for[side] && !ms_check_bodies_equal(variant->bodies[side], other->bodies[side]))
      return false;
  return true;
}

static void add_run(const Comparer *comparer, GArray *variants, RunPair pair,
                    MsCheckedFunction *const functions[N_SIDES]) {
  Variant run = {0};
  for (int side = 0; side < N_SIDES; side++) {
    run.bodies[side] = ms_checked_function_body(functions[side], pair.runs[side]);
    if (pair.runs[side] != MS_NO_RUN)
      run.read_for[side] = comparer->tests[side]->runs.runs[pair.runs[side]].target;
  }
  if (run.bodies[BEFORE].count + run.bodies[AFTER].count == 0)
    return;
  uint32_t index = 0;
  while (index < variants->len && !belongs_to(&g_array_index(variants, Variant, index), &run))
    index++;
  if (index == variants->len) {
    run.is_same = ms_check_bodies_equal(run.bodies[BEFORE], run.bodies[AFTER]);
    run.targets = g_ptr_array_new();
    for (int side = 0; side < N_SIDES; side++)
      run.prefixes[side] = g_ptr_array_new_null_terminated(1, g_free, true);
    g_array_append_val(variants, run);
  }
  join(&g_array_index(variants, Variant, index), &run);
}

/* Reporting. */

static int compare_lines(const void *a, const void *b) {
  return (int)((const MsNumberedLine *)a)->number - (int)((const MsNumberedLine *)b)->number;
}

/* Those of all the variants, each once. */
static GArray *list_lines(const GPtrArray *variants, int side) {
  GArray *lines = g_array_new(false, false, sizeof(MsNumberedLine));
  for (uint32_t v = 0; v < variants->len; v++) {
    MsCheckBody body = ((const Variant *)variants->pdata[v])->bodies[side];
    for (uint32_t i = 0; i < body.count; i++)
      g_array_append_vals(lines, &body.checks[i]->line, 1);
  }
  if (variants->len == 1)
    return lines;
  g_array_sort(lines, compare_lines);
  MsNumberedLine *all = (MsNumberedLine *)lines->data;
  uint32_t count = 0;
  for (uint32_t i = 0; i < lines->len; i++)
    if (count == 0 || all[i].number != all[count - 1].number)
      all[count++] = all[i];
  return g_array_set_size(lines, count);
}

static char *name_prefixes(const Variant *variant) {
  g_autofree char *old = g_strjoinv(", ", (char **)variant->prefixes[BEFORE]->pdata);
  g_autofree char *new = g_strjoinv(", ", (char **)variant->prefixes[AFTER]->pdata);
  if (!*old || !*new || g_str_equal(old, new))
    return g_strdup(*new ? new : old);
  return g_strdup_printf("%s → %s", old, new);
}

static void put_patterns(GString *out, const char *sign, const GArray *lines) {
  for (uint32_t i = 0; i < lines->len; i++) {
    MsCheckLine check;
    if (ms_check_line_read(g_array_index(lines, MsNumberedLine, i), &check))
      ms_put(ms_put_bytes(g_string_append_c(ms_put(out, sign), (char)('0' + check.directive)),
                          check.pattern.start, check.pattern.length),
             "\n");
  }
}

/* Lists the variants as one change, of which `check` has the name and any code. */
static void report(Comparer *comparer, const GPtrArray *variants, MsCheckChange check) {
  Variant *first = variants->pdata[0];
  for (uint32_t i = 1; i < variants->len; i++) {
    const Variant *other = variants->pdata[i];
    join(first, other);
    for (uint32_t t = 0; t < other->targets->len; t++)
      add_target(first, other->targets->pdata[t]);
  }
  g_autoptr(GArray) old_lines = list_lines(variants, BEFORE);
  g_autoptr(GArray) new_lines = list_lines(variants, AFTER);
  g_autoptr(GString) diff = g_string_new(NULL);
  g_autofree char *prefixes = name_prefixes(first);
  check.n_lines = ms_line_diff(diff, old_lines, new_lines);
  g_autoptr(GString) lines = g_string_new(NULL);
  put_patterns(lines, "-", old_lines);
  put_patterns(lines, "+", new_lines);
  check.lines = lines->str;
  check.diff = diff->str;
  check.prefixes = prefixes;
  check.is_added = old_lines->len == 0;
  check.is_removed = new_lines->len == 0;
  check.is_in_both = ms_checked_test_has(comparer->tests[BEFORE], check.function) &&
                     ms_checked_test_has(comparer->tests[AFTER], check.function);
  check.n_targets = first->targets->len;
  check.targets = (MsTarget *const *)first->targets->pdata;
  ms_test_change_add(comparer->change, check);
}

/* False unless each side that has lines is code, and both of one language. */
static bool read_code(const Comparer *comparer, const Variant *variant, MsCheckChange *check) {
  MsFunction **functions[N_SIDES] = {&check->before, &check->after};
  bool is_code = true;
  for (int side = 0; side < N_SIDES && is_code; side++) {
    const MsCheckedTest *test = comparer->tests[side];
    MsCheckCode code = {.name = check->function,
                        .body = variant->bodies[side],
                        .trust = test->is_generated ? MS_CHECKS_GENERATED : MS_CHECKS_WRITTEN,
                        .target = variant->read_for[side],
                        .ir = ms_ir_facts_function(test->ir, check->function)};
    is_code = code.body.count == 0 || (*functions[side] = ms_check_code_read(&code));
  }
  if (is_code && (!check->before || !check->after ||
                  check->before->header->language == check->after->header->language))
    return true;
  g_clear_pointer(&check->before, ms_function_unref);
  g_clear_pointer(&check->after, ms_function_unref);
  return false;
}

static void report_variants(Comparer *comparer, const char *name, GArray *variants) {
  g_autoptr(GPtrArray) same = g_ptr_array_new();
  g_autoptr(GPtrArray) as_text = g_ptr_array_new();
  g_autoptr(GPtrArray) one = g_ptr_array_new();
  for (uint32_t i = 0; i < variants->len; i++) {
    Variant *variant = &g_array_index(variants, Variant, i);
    MsCheckChange check = {.function = name};
    if (variant->is_same || !read_code(comparer, variant, &check)) {
      g_ptr_array_add(variant->is_same ? same : as_text, variant);
      continue;
    }
    check.differs_in_data =
        ms_check_bodies_differ_in_data(variant->bodies[BEFORE], variant->bodies[AFTER]);
    g_ptr_array_set_size(one, 0);
    g_ptr_array_add(one, variant);
    report(comparer, one, check);
  }
  if (as_text->len > 0)
    report(comparer, as_text, (MsCheckChange){.function = name});
  if (same->len > 0 && same->len == variants->len) {
    MsCheckChange check = {.function = name, .is_same = true};
    read_code(comparer, same->pdata[0], &check);
    report(comparer, same, check);
  }
}

static void cover(Comparer *comparer, int side, const MsCheckedFunction *function) {
  const GArray *lines = comparer->tests[side]->lines;
  for (uint32_t i = 0; function && i < function->checks->len; i++) {
    uint32_t index = ((const MsCheckLine *)function->checks->pdata[i])->line.number - 1;
    do
      comparer->is_covered[side][index++] = true;
    while (index < lines->len &&
           ms_line_is_separator(g_array_index(lines, MsNumberedLine, index).text));
  }
}

static void compare_function(Comparer *comparer, const char *name) {
  MsCheckedFunction *functions[N_SIDES];
  for (int side = 0; side < N_SIDES; side++)
    functions[side] = g_hash_table_lookup(comparer->tests[side]->by_name, name);
  comparer->change->n_functions++;
  if (functions[BEFORE] && functions[AFTER] && functions[BEFORE]->key == functions[AFTER]->key)
    return;
  g_autoptr(GArray) variants = g_array_new(false, false, sizeof(Variant));
  g_array_set_clear_func(variants, variant_clear);
  for (uint32_t i = 0; i < comparer->run_pairs->len; i++)
    add_run(comparer, variants, g_array_index(comparer->run_pairs, RunPair, i), functions);
  report_variants(comparer, name, variants);
  for (int side = 0; side < N_SIDES; side++)
    cover(comparer, side, functions[side]);
}

/* Those with both sides come first, so that the others can join them. */
static GArray *list_run_pairs(MsCheckRuns before, MsCheckRuns after) {
  GArray *pairs = g_array_new(false, false, sizeof(RunPair));
  g_autofree uint32_t *partners = ms_check_runs_pair(before, after);
  g_autofree bool *is_paired = g_new0(bool, before.count + 1);
  for (uint32_t run = 0; run < after.count; run++)
    if (partners[run] != MS_NO_RUN) {
      g_array_append_vals(pairs, &(RunPair){{partners[run], run}}, 1);
      is_paired[partners[run]] = true;
    }
  for (uint32_t run = 0; run < after.count; run++)
    if (partners[run] == MS_NO_RUN)
      g_array_append_vals(pairs, &(RunPair){{MS_NO_RUN, run}}, 1);
  for (uint32_t run = 0; run < before.count; run++)
    if (!is_paired[run])
      g_array_append_vals(pairs, &(RunPair){{run, MS_NO_RUN}}, 1);
  return pairs;
}

static GArray *list_uncovered(const Comparer *comparer, int side) {
  const GArray *lines = comparer->tests[side]->lines;
  GArray *rest = g_array_sized_new(false, false, sizeof(MsNumberedLine), lines->len);
  for (uint32_t i = 0; i < lines->len; i++)
    if (!comparer->is_covered[side][i])
      g_array_append_val(rest, g_array_index(lines, MsNumberedLine, i));
  return rest;
}

static uint64_t key_of_substance(const GArray *lines) {
  uint64_t key = 0;
  for (uint32_t i = 0; i < lines->len; i++) {
    MsSlice line = g_array_index(lines, MsNumberedLine, i).text;
    if (!ms_line_is_separator(line) && ms_slice_trim(line).length > 0)
      key =
          ms_key_mix(key, ms_key_of_slice(ms_slice(line.start, ms_slice_end(ms_slice_trim(line)))));
  }
  return key;
}

static void compare_tests(MsTestChange *change, const MsFileChange *file,
                          const MsTargetSpec *options) {
  g_autoptr(MsCheckedTest) before = ms_checked_test_new(file->path, file->before, options);
  g_autoptr(MsCheckedTest) after = ms_checked_test_new(file->path, file->after, options);
  g_autoptr(GArray) run_pairs = list_run_pairs(before->runs, after->runs);
  g_autofree bool *old_covered = g_new0(bool, before->lines->len + 1);
  g_autofree bool *new_covered = g_new0(bool, after->lines->len + 1);
  Comparer comparer = {.change = change,
                       .tests = {before, after},
                       .run_pairs = run_pairs,
                       .is_covered = {old_covered, new_covered}};
  for (uint32_t i = 0; i < after->functions->len; i++)
    compare_function(&comparer, ((const MsCheckedFunction *)after->functions->pdata[i])->name);
  for (uint32_t i = 0; i < before->functions->len; i++) {
    const char *name = ((const MsCheckedFunction *)before->functions->pdata[i])->name;
    if (!g_hash_table_contains(after->by_name, name))
      compare_function(&comparer, name);
  }
  g_autoptr(GArray) old_rest = list_uncovered(&comparer, BEFORE);
  g_autoptr(GArray) new_rest = list_uncovered(&comparer, AFTER);
  change->n_rest_lines = ms_line_diff(change->rest, old_rest, new_rest);
  change->rest_is_blank =
      change->n_rest_lines > 0 && key_of_substance(old_rest) == key_of_substance(new_rest);
}

static void copy_hunks(MsTestChange *change, const MsFileChange *file) {
  for (uint32_t i = 0; i < file->n_hunks; i++) {
    const MsHunk *hunk = &file->hunks[i];
    ms_put(ms_put_bytes(change->rest, hunk->header.start, hunk->header.length), "\n");
    ms_put_bytes(change->rest, hunk->lines.start, hunk->lines.length);
    change->n_rest_lines += hunk->n_changed;
  }
}

MsTestChange *ms_test_change_new(const MsFileChange *file, bool is_test,
                                 const MsTargetSpec *options) {
  MsArena *arena = ms_arena_new();
  MsTestChange *change = ms_arena_new0(arena, MsTestChange, 1);
  *change = (MsTestChange){.arena = arena,
                           .functions = g_array_new(false, false, sizeof(MsCheckChange)),
                           .rest = g_string_new(NULL)};
  if (is_test && file->is_whole)
    compare_tests(change, file, options);
  else if (is_test)
    ms_test_change_add_fragments(change, file, options);
  else if (file->is_whole)
    change->n_rest_lines = ms_line_diff_of_texts(change->rest, file->before, file->after);
  else
    copy_hunks(change, file);
  return change;
}

void ms_test_change_free(MsTestChange *change) {
  g_array_unref(change->functions);
  g_string_free(change->rest, true);
  ms_arena_unref(change->arena);
}
