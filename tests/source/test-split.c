/* Large modules. A comment makes a small one large, so one run of llc on it is the oracle. */
#include "ms-test-source.h"

#include "base/ms-error.h"
#include "source/split/ms-code-digests.h"
#include "source/split/ms-module-slice.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char GPU[] =
    "@tile = internal addrspace(3) global [4 x i32] undef\n"
    "@own = internal addrspace(3) global [8 x i32] undef\n"
    "define amdgpu_kernel void @first(i32 %a) {\n store volatile i32 %a, ptr addrspace(3) @own\n"
    " call void @helper(i32 %a)\n ret void\n}\n"
    "define amdgpu_kernel void @alone(ptr addrspace(1) %p) {\n store i32 1, ptr addrspace(1) %p\n"
    " ret void\n}\n"
    "define internal void @helper(i32 %a) noinline norecurse {\n"
    " store volatile i32 %a, ptr addrspace(3) @tile\n ret void\n}\n";

#define STORES                                                                                  \
  "(ptr %p) minsize nounwind {\n store volatile i32 1, ptr %p\n store volatile i32 2, ptr %p\n" \
  " store volatile i32 3, ptr %p\n store volatile i32 4, ptr %p\n ret void\n}\n"
static const char OUTLINED[] = "define void @a" STORES "define void @b" STORES;

static char *enlarge(const char *text) {
  g_autofree char *padding = g_strnfill(20 * 1000, '.');
  return g_strconcat(text, "; ", padding, "\n", NULL);
}

static char *read_ties(void) {
  return ms_test_source_read(ms_test_file("source", "data", "ties.ll"));
}

/* An llc that notes "slice" or "whole" for each run that prints passes, and gives slices `extra`.
 * Only the whole module has the comment. */
static char *write_llc(const char *extra) {
  char *path = g_build_filename(ms_test_folder(), "llc", NULL);
  g_autofree char *script = g_strdup_printf(
      "#!/bin/sh\ntext=$(cat)\n"
      "case $text in *........*) kind=whole extra= ;; *) kind=slice extra='%s' ;; esac\n"
      "case $* in *-print-changed*) echo $kind >>\"$0.runs\" ;; *) extra= ;; esac\n"
      "printf '%%s\\n' \"$text\" | llc-22 \"$@\" $extra\n",
      extra);
  g_assert_true(g_file_set_contents_full(path, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  return path;
}

static size_t count_runs(const char *llc, const char *kind) {
  g_autofree char *path = g_strconcat(llc, ".runs", NULL);
  g_autofree char *runs = ms_test_source_read(path);
  size_t count = 0;
  for (const char *at = runs; (at = strstr(at, kind)); at++)
    count++;
  return count;
}

static MsSource *load(const char *text, MsSourceOptions options, GError **error) {
  options.llc = options.llc ? options.llc : "llc-22";
  MsSource *source = ms_test_source_new("a.ll", text, &options, NULL);
  g_assert_true(ms_source_load(source, NULL, error) || error);
  return source;
}

/* Every pass and its counts, and the last code, without the numbers of metadata. */
static char *describe(MsSource *source) {
  g_autoptr(GString) out = g_string_new(NULL);
  for (size_t function = 0; function < ms_source_n_functions(source); function++) {
    g_autofree char *summary = ms_test_source_summary(source, function);
    g_string_append_printf(out, "%s\n%s", ms_source_function_name(source, function), summary);
    size_t n_entries = ms_source_n_entries(source, function);
    for (size_t i = 0; i < n_entries; i++)
      g_string_append_printf(out, "%s ", ms_source_entry(source, function, i).pass ?: "input");
    g_autoptr(MsFunction) last = ms_source_read_function(source, function, n_entries - 1, NULL);
    g_autofree char *body = ms_test_canonical_body(last);
    g_string_append(out, body);
  }
  g_autoptr(GRegex) numbers = g_regex_new("!\\d+|<mcsymbol [^>]*>", 0, 0, NULL);
  return g_regex_replace_literal(numbers, out->str, -1, 0, "", 0, NULL);
}

static void assert_as_one_run(const char *text, MsSourceOptions options) {
  g_autofree char *large = enlarge(text);
  g_autoptr(MsSource) split = load(large, options, NULL);
  options.llc = NULL;
  g_autoptr(MsSource) whole = load(text, options, NULL);
  g_autofree char *found = describe(split);
  g_autofree char *expected = describe(whole);
  g_assert_cmpstr(found, ==, expected);
}

/* The reference may print functions too, and no other run is of the whole module. */
static void test_slices_hold(const void *target) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *ties = read_ties();
  g_autofree char *llc = write_llc("");
  g_auto(GStrv) arguments = g_strsplit(target, " ", -1);
  assert_as_one_run(strstr(target, "amdgcn") ? GPU : ties,
                    (MsSourceOptions){.llc = llc, .llc_args = (const char *const *)arguments});
  g_assert_cmpuint(count_runs(llc, "slice"), >, 0);
  g_assert_cmpuint(count_runs(llc, "whole"), <=, 1);
}

/* Here llc is the distribution's, so passes that idle are not printed. */
static void test_whole_compile(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  assert_as_one_run(GPU, (MsSourceOptions){.target = {"amdgcn-amd-amdhsa", "gfx900"},
                                           .whole_compile = true,
                                           .is_watched = true});
  g_autofree char *ties = read_ties();
  assert_as_one_run(ties, (MsSourceOptions){.target = {"x86_64"}, .whole_compile = true});
}

static void test_outliner(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  assert_as_one_run(OUTLINED, (MsSourceOptions){.target = {"aarch64"}});
  assert_as_one_run(OUTLINED, (MsSourceOptions){.target = {"aarch64"}, .function = "b"});
}

static void test_one_function(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *ties = read_ties();
  g_autofree char *llc = write_llc("");
  assert_as_one_run(ties, (MsSourceOptions){.llc = llc,
                                            .llc_args = WORDS("-mtriple=aarch64", "-O3"),
                                            .function = "leaf"});
  MsSourceOptions options = {{"amdgcn-amd-amdhsa", "gfx900"}, .llc = llc, .function = "alone"};
  assert_as_one_run(GPU, options);
  g_assert_cmpuint(count_runs(llc, "whole"), ==, 0);
  options.function = "first";
  assert_as_one_run(GPU, options);
  g_assert_cmpuint(count_runs(llc, "whole"), ==, 1);
}

/* No comparison backs the slice of one function. */
static void test_unnamed_ties(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  static const char text[] =
      "@__stack_chk_guard = hidden global i64 0\n"
      "define internal void @taken() \"branch-target-enforcement\" { ret void }\n"
      "define ptr @taker() { ret ptr @taken }\n"
      "define internal void @mistyped() \"branch-target-enforcement\" { ret void }\n"
      "define void @caller() {\n  call void @mistyped(i32 1)\n  ret void\n}\n"
      "define void @guarded() sspreq { ret void }\n"
      "!llvm.module.flags = !{!0, !1}\n!1 = !{i32 8, !\"PIC Level\", i32 2}\n"
      "!0 = !{i32 8, !\"cf-protection-branch\", i32 1}\n";
  for (const char *const *triple = WORDS("x86_64", "aarch64-linux"); *triple; triple++) {
    for (const char *const *name = WORDS("taken", "mistyped", "guarded"); *name; name++)
      assert_as_one_run(text, (MsSourceOptions){{*triple},
                                                .function = *name,
                                                .llc_args = WORDS("-relocation-model=pic")});
  }
}

static void test_slices_that_differ(const void *extra) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *ties = read_ties();
  g_autofree char *llc = write_llc(extra);
  assert_as_one_run(ties, (MsSourceOptions){{"x86_64"}, .llc = llc});
  assert_as_one_run(
      ties, (MsSourceOptions){{"x86_64"}, .llc = llc, .is_watched = true, .checks_first = true});
}

static void test_failures(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *malformed =
      enlarge("define void @fine() { ret void }\ndefine void @bad() {\n  ret nothing\n}\n");
  g_autoptr(GError) error = NULL;
  ms_source_unref(load(malformed, (MsSourceOptions){{"x86_64"}}, &error));
  g_assert_cmpuint(ms_error_get_place(error)->line, ==, 3);
  g_clear_error(&error);
  ms_source_unref(load(malformed, (MsSourceOptions){{"x86_64"}, .function = "bad"}, &error));
  g_assert_cmpuint(ms_error_get_place(error)->line, ==, 3);
  g_clear_error(&error);

  g_autofree char *crashing =
      enlarge("define void @fine() { ret void }\ndefine i32 @bad() {\n %id = call i32 "
              "@llvm.amdgcn.workitem.id.x()\n ret i32 %id\n}\n");
  g_autoptr(MsSource) source = load(crashing, (MsSourceOptions){{"x86_64"}}, &error);
  g_assert_error(error, MS_ERROR, MS_ERROR_CHILD);
  g_assert_cmpuint(ms_source_n_entries(source, 0), >, 50);
  size_t bad = 0;
  size_t entry = ms_test_source_entry(source, "bad", "x86-isel", &bad);
  ms_assert_contains(ms_source_entry(source, bad, entry).failure, "Cannot select");
}

typedef struct {
  MsSource *source;
  GCancellable *stop;
} Loading;

static void *load_until_stopped(void *data) {
  const Loading *loading = data;
  return GINT_TO_POINTER(ms_source_load(loading->source, loading->stop, NULL));
}

static void await(MsSource *source, const char *name) {
  size_t function;
  ms_source_prefer(source, name);
  while (!ms_source_find_function(source, name, &function) ||
         ms_source_is_pending(source, function)) {
    g_assert_cmpint(ms_source_progress(source).state, ==, MS_SOURCE_LOADING);
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
  }
}

/* This llc never ends unless it is to print one of two functions, so only a preferred one comes. */
static void test_preferred_come_first(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  g_autofree char *llc = g_build_filename(ms_test_folder(), "llc", NULL);
  const char *script = "#!/bin/sh\ncase $* in *--version* | *-debug-pass* | *=jumps* | *=shared*)\n"
                       "exec llc-22 \"$@\" ;; esac\nexec sleep 1000\n";
  g_assert_true(g_file_set_contents_full(llc, script, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  g_autofree char *ties = read_ties();
  g_autoptr(GString) text = g_string_new(ties);
  for (uint32_t i = 0; i < 4 * g_get_num_processors(); i++) {
    g_autofree char *padding = g_strnfill(100 * 1000, '.');
    g_string_append_printf(text, "define void @large%u() {\n ; %s\n ret void\n}\n", i, padding);
  }
  MsSourceOptions options = {{"x86_64"}, .llc = llc, .is_watched = true};
  g_autoptr(MsSource) source = ms_test_source_new("a.ll", text->str, &options, NULL);
  g_autoptr(GCancellable) stop = g_cancellable_new();
  ms_source_prefer(source, "jumps");
  GThread *thread = g_thread_new("load", load_until_stopped, &(Loading){source, stop});
  await(source, "jumps");
  await(source, "shared");
  g_assert_cmpstr(ms_source_function_name(source, 0), ==, "caller");
  g_cancellable_cancel(stop);
  g_assert_false(g_thread_join(thread));
  g_assert_cmpint(ms_source_progress(source).state, ==, MS_SOURCE_CANCELLED);
  g_assert_true(ms_source_is_pending(source, 0));
}

static void test_slice_text(void) {
  g_autofree char *ties = read_ties();
  g_autoptr(GBytes) text = g_bytes_new_static(ties, strlen(ties));
  g_autoptr(MsModuleMap) map = ms_module_map_new(text);
  g_autoptr(MsSlicer) slicer = ms_slicer_new(map, ms_arch_for_triple("x86_64"), WORDS("-O2"));
  const MsEntity *caller = g_hash_table_lookup(map->globals, &(MsSlice){"caller", 6});
  g_autoptr(GBytes) bytes = ms_slicer_cut(slicer, &caller, 1);
  const char *slice = g_bytes_get_data(bytes, NULL);
  for (const char *const *kept = WORDS("@leaf(i32 %a) noinline {\n  unreachable",
                                       "@0 =", "!7 =", "alias i32", "declare void @print");
       *kept; kept++)
    ms_assert_contains(slice, *kept);
  for (const char *const *left = WORDS("@count", "@jumps", "!5 =", "enums:"); *left; left++)
    g_assert_null(strstr(slice, *left));

  for (const char *const *bad = WORDS("define void @0() { ret void }", "define void @f() {", "}",
                                      "@a = global i8 0\n@a = global i8 1\n", "prose");
       *bad; bad++) {
    g_autoptr(GBytes) refused = g_bytes_new_static(*bad, strlen(*bad));
    g_assert_null(ms_module_map_new(refused));
  }
}

static bool agree(const char *first, const char *second) {
  g_autofree char *a = g_strdup_printf("# -- Begin function f\n%s\n# -- End function\n", first);
  g_autofree char *b = g_strdup_printf("# -- Begin function f\n%s\n# -- End function\n", second);
  g_autoptr(MsCodeDigests) of_a = ms_code_digests_new((MsSlice){a, strlen(a)});
  g_autoptr(MsCodeDigests) of_b = ms_code_digests_new((MsSlice){b, strlen(b)});
  return ms_code_digests_agree(of_a, of_b, "f");
}

static void test_digests(void) {
  g_assert_true(agree(".LBB0_1:  # x\n .loc 1 2 3\n jmp .LBB0_1", ".LBB12_1: # x\n jmp .LBB12_1"));
  g_assert_false(agree(".LBB0_1:\n.LBB0_2:\n jmp .LBB0_1", ".LBB0_1:\n.LBB0_2:\n jmp .LBB0_2"));
  g_assert_false(agree(" mov v1, 4", " mov v2, 4"));
  g_assert_false(agree(" lea .L.str.1", " lea .L.str.2"));
  g_assert_false(agree(" call loop_tmp1", " call loop_tmp2"));
  g_assert_false(agree(" call _tmp_a", " call _tmp_b"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/split/slice-text", test_slice_text);
  g_test_add_func("/split/digests", test_digests);
  g_test_add_data_func("/split/holds/x86", "-mtriple=x86_64 -relocation-model=pic",
                       test_slices_hold);
  g_test_add_data_func("/split/holds/ipra", "-mtriple=x86_64 -enable-ipra", test_slices_hold);
  g_test_add_data_func("/split/holds/merged", "-mtriple=aarch64 -O3", test_slices_hold);
  g_test_add_data_func("/split/holds/riscv", "-mtriple=riscv64 -code-model=medium",
                       test_slices_hold);
  g_test_add_data_func("/split/holds/amdgpu", "-mtriple=amdgcn-amd-amdhsa -mcpu=gfx900",
                       test_slices_hold);
  g_test_add_func("/split/whole-compile", test_whole_compile);
  g_test_add_func("/split/outliner", test_outliner);
  g_test_add_func("/split/one-function", test_one_function);
  g_test_add_func("/split/unnamed-ties", test_unnamed_ties);
  g_test_add_data_func("/split/differ/code", "-frame-pointer=all", test_slices_that_differ);
  g_test_add_data_func("/split/differ/refused", "-no-such-option", test_slices_that_differ);
  g_test_add_func("/split/failures", test_failures);
  g_test_add_func("/split/preferred-come-first", test_preferred_come_first);
  return g_test_run();
}
