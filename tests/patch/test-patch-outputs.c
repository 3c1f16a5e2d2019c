/* What a review makes of a patch: costs, groups, marks, Markdown and the report. */
#include "ms-patch-test.h"

#include "review/report/ms-report.h"

#include <string.h>

static void copy_example(void) {
  g_autofree char *text =
      ms_get_file(ms_test_file("..", "data", "examples", "shift-and-add.patch"));
  ms_put_file("x.patch", text);
}

static void test_example(void) {
  copy_example();
  ms_assert_query("review x.patch --kind regressed", "$.rows[*].function",
                  "['shift_used_twice','shift_used_twice','past_header']");
  ms_assert_query("review x.patch --kind renamed,reordered", "$.rows[*].function",
                  "['mask_both','mix_halves']");
  ms_assert_query("review x.patch -f hash_words", "$.rows[*].deltas.loop_instructions", "[-1]");
  ms_assert_query("review x.patch --kind changed --sort function", "$.rows[0].function",
                  "['hash_words']");
  ms_assert_query("review x.patch", "$.totals[*].deltas.instructions", "[-3,-1]");
  ms_assert_query("review x.patch", "$.texts[*].file", "['lib/Target/AMDGPU/ShiftAdd.td']");
  g_auto(MsTestRun) plain = ms_test_cli("review x.patch", NULL);
  ms_assert_has(plain.err, "Their checks make ");
  ms_assert_has(plain.err, ": past_header (gfx900 · wave64): ");
  g_auto(MsTestRun) one = ms_test_cli("review x.patch -f hash_words", NULL);
  g_assert_null(strstr(one.err, "Left to read"));
  g_auto(MsTestRun) wrong = ms_test_cli("review x.patch --sort colour", NULL);
  g_assert_cmpint(wrong.status, ==, 2);
  ms_assert_has(wrong.err, "vgprs");
}

static MsBalance balance_of(MsFigure figure, int64_t before, int64_t after) {
  MsResources base = ms_resources_unknown(), head = base;
  base.figures[MS_FIGURE_INSTRUCTIONS] = 1732;
  head.figures[MS_FIGURE_INSTRUCTIONS] = 1577;
  base.figures[figure] = before;
  head.figures[figure] = after;
  MsCost cost = ms_cost_new("", &base, &head);
  return ms_cost_balance(&cost);
}

static void test_fewer_instructions_are_not_enough(void) {
  g_assert_cmpint(balance_of(MS_FIGURE_VGPRS, 33, 33), ==, MS_BALANCE_BETTER);
  g_assert_cmpint(balance_of(MS_FIGURE_VGPRS, MS_UNKNOWN_FIGURE, 49), ==, MS_BALANCE_BETTER);
  g_assert_cmpint(balance_of(MS_FIGURE_VGPRS, 33, 49), ==, MS_BALANCE_MIXED);
  g_assert_cmpint(balance_of(MS_FIGURE_LOOP_INSTRUCTIONS, 10, 11), ==, MS_BALANCE_MIXED);
  g_assert_cmpint(balance_of(MS_FIGURE_OCCUPANCY, 7, 4), ==, MS_BALANCE_WORSE);
  g_assert_cmpint(balance_of(MS_FIGURE_OCCUPANCY, 4, 7), ==, MS_BALANCE_BETTER);
  g_assert_cmpint(balance_of(MS_FIGURE_SPILLS, 0, 1), ==, MS_BALANCE_WORSE);
}

/* The figures are llc's: a count in the kernel would not know what its callee needs. */
static void test_two_compilers(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  ms_put_file("k.ll", "target triple = \"amdgcn-amd-amdhsa\"\n"
                      "define void @callee() noinline {\n"
                      "  call void asm sideeffect \"\", \"~{v99}\"()\n  ret void\n}\n"
                      "define amdgpu_kernel void @k() {\n  call void @callee()\n  ret void\n}\n");
  static const char arguments[] =
      "review --base llc-22 --head llc-22 --head-args=-O0 --mcpu gfx900 k.ll -f k";
  ms_assert_query(arguments, "$.rows[*].balance", "['worse']");
  ms_assert_query(arguments, "$.rows[*].base.vgprs", "[100]");
}

static const MsReviewRow *find_row(const MsDigest *digest, const char *function) {
  for (uint32_t i = 0; i < digest->n_rows; i++)
    if (g_strcmp0(digest->rows[i].row->function, function) == 0)
      return digest->rows[i].row;
  g_assert_not_reached();
}

static MsReview *run_review(const char *patch) {
  MsReview *review = ms_review_new(&(MsReviewRequest){.patch = patch}, NULL);
  ms_review_run(review, NULL);
  return review;
}

/* Each is a window of its own, which has not seen what the others saved. */
static void save_mark(MsReview *review, const char *function, MsReviewMark mark) {
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  g_autoptr(MsReviewMarks) marks = ms_review_marks_new();
  g_autofree char *path = ms_review_marks_path(review);
  const MsReviewRow *row = find_row(digest, function);
  ms_review_marks_set(marks, row->key, row, mark);
  g_assert_true(ms_review_marks_save(marks, path, NULL));
}

static void test_marks_outlast_an_update(void) {
  copy_example();
  g_autoptr(MsReview) first = run_review("x.patch");
  save_mark(first, "look_up", (MsReviewMark){.is_seen = true, .note = " Fine;\n[really]"});
  save_mark(first, "past_header", (MsReviewMark){.is_seen = true, .note = "One more VGPR"});
  ms_shell("sed '/^+/s/0x1000/0x2000/' x.patch >v2.patch");
  g_autoptr(MsReview) second = run_review("v2.patch");
  g_autoptr(MsDigest) digest = ms_review_digest(second);
  g_autoptr(MsReviewMarks) marks = ms_review_marks_load_for(second, NULL, NULL);
  MsReviewMark kept = ms_review_marks_get(marks, find_row(digest, "look_up")->key);
  g_assert_true(kept.is_seen && !kept.is_outdated);
  g_assert_cmpstr(kept.note, ==, " Fine;\n[really]");
  MsReviewMark changed = ms_review_marks_get(marks, find_row(digest, "past_header")->key);
  g_assert_true(!changed.is_seen && changed.is_outdated);
  g_auto(MsTestRun) run = ms_test_cli("review v2.patch --markdown", NULL);
  ms_assert_has(run.out, "`past_header` (on an earlier version): One more VGPR\n");
  ms_assert_has(run.out, "| gfx900 · wave64 |");
}

static void test_seen_keeps_the_note_of_another_window(void) {
  static const MsReviewMark edits[] = {{.note = "Why?"}, {.is_seen = true, .note = ""}};
  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autoptr(MsReviewMarks) marks = ms_review_marks_new();
    ms_review_marks_set(marks, "row", NULL, edits[i]);
    g_autoptr(MsReviewMarks) copy = ms_review_marks_copy(marks);
    g_assert_true(ms_review_marks_save(copy, "notes.ini", NULL));
  }
  g_autoptr(MsReviewMarks) saved = ms_review_marks_load("notes.ini", NULL);
  g_assert_true(ms_review_marks_get(saved, "row").is_seen);
  g_assert_cmpstr(ms_review_marks_get(saved, "row").note, ==, "Why?");
  ms_review_marks_set(saved, "row", NULL, (MsReviewMark){.note = ""});
  g_assert_true(ms_review_marks_save(saved, "notes.ini", NULL));
  g_autofree char *text = ms_get_file("notes.ini");
  g_assert_null(strstr(text, "row"));
}

static void save_note(const char *patch, const char *note) {
  g_autoptr(MsReview) review = run_review(patch);
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  g_autoptr(MsReviewMarks) marks = ms_review_marks_load_for(review, "notes.ini", NULL);
  const MsReviewRow *row = find_row(digest, "look_up");
  ms_review_marks_set(marks, row->key, row, (MsReviewMark){.is_seen = true, .note = note});
  g_assert_true(ms_review_marks_save(marks, "notes.ini", NULL));
}

static void test_notes_stay_with_their_patch(void) {
  copy_example();
  ms_shell("sed 's,[.]ll,2.ll,g' x.patch >other.patch");
  save_note("x.patch", "First \"<b>");
  save_note("other.patch", "Second");
  g_auto(MsTestRun) other = ms_test_cli("review other.patch --notes notes.ini --markdown", NULL);
  ms_assert_has(other.out, "`look_up`: Second\n");
  g_assert_null(strstr(other.out, "First"));
  g_auto(MsTestRun) first = ms_test_cli("review x.patch --notes notes.ini --markdown -o out", NULL);
  ms_assert_has(first.out, "`look_up`: First \"<b>\n");
  ms_shell("grep -q 'checked>.*value=\"First &quot;&lt;b&gt;\"' out/function-*.html");
}

static void test_other_files_are_not_replaced(void) {
  static const char *const texts[] = {"[Mirscope Review]\nversion=2\n", "Some words\n"};
  g_autoptr(MsReviewMarks) marks = ms_review_marks_new();
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    ms_put_file("notes.ini", texts[i]);
    g_assert_false(ms_review_marks_save(marks, "notes.ini", NULL));
    g_autofree char *left = ms_get_file("notes.ini");
    g_assert_cmpstr(left, ==, texts[i]);
  }
}

/* The file, with the patch that stands beside it, must open in every later version. */
static void test_version_1(void) {
  g_autoptr(MsReview) review = run_review(ms_test_file("patch", "version-1.patch"));
  g_autoptr(MsDigest) digest = ms_review_digest(review);
  g_autoptr(MsReviewMarks) marks =
      ms_review_marks_load_for(review, ms_test_file("patch", "version-1.ini"), NULL);
  MsReviewMark mark = ms_review_marks_get(marks, find_row(digest, "look_up")->key);
  g_assert_true(mark.is_seen && !mark.is_outdated);
  g_assert_cmpstr(mark.note, ==, "Good.\nTwo lines.");
  g_assert_cmpstr(ms_review_marks_get_setting(marks, "sort"), ==, "vgprs");
  g_autofree char *markdown = ms_report_markdown(review, marks);
  ms_assert_has(markdown, "- `gone.ll` `old` (on an earlier version): Why?\n");
}

static void test_report(void) {
  g_autoptr(GString) before = g_string_new(NOTE RUN("gfx900", "A"));
  for (int i = 0; i < 400; i++)
    g_string_append_printf(before, "; A-LABEL: <f%d>:\n; A-NEXT: s_nop 0\n; A-NEXT: s_endpgm\n", i);
  ms_put_file("a.ll", before->str);
  ms_shell("sed 's/s_nop 0/s_nop 1/' a.ll >b.ll");
  g_auto(MsTestRun) run = ms_test_cli("review a.ll b.ll -o out", NULL);
  ms_shell("test $(ls out | wc -l) = 304; test $(cat out/f*.html | grep -c '<section') = 400");
  g_autofree char *index = ms_get_file("out/index.html");
  g_autofree char *page = ms_get_file("out/function-341.html");
  ms_assert_has(index, "<a href=\"function-341.html#r342\">&lt;f");
  g_assert_null(strstr(index, "<f1"));
  g_assert_null(strstr(page, "<f"));
  const char *const both[] = {"<span class=\"changed\">~1</span>", "Instructions added, removed",
                              "400 times"};
  for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
    ms_assert_has(index, both[i]);
    ms_assert_has(page, both[i]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  /* GLib looks for the user's data folder once, so this test comes first. */
  ms_patch_test_add("/patch/marks-outlast-an-update", test_marks_outlast_an_update);
  ms_patch_test_add("/patch/example", test_example);
  g_test_add_func("/patch/fewer-instructions-are-not-enough",
                  test_fewer_instructions_are_not_enough);
  ms_patch_test_add("/patch/two-compilers", test_two_compilers);
  ms_patch_test_add("/patch/other-files-are-not-replaced", test_other_files_are_not_replaced);
  ms_patch_test_add("/patch/two-windows", test_seen_keeps_the_note_of_another_window);
  ms_patch_test_add("/patch/notes-stay-with-their-patch", test_notes_stay_with_their_patch);
  ms_patch_test_add("/patch/version-1", test_version_1);
  ms_patch_test_add("/patch/report", test_report);
  return g_test_run();
}
