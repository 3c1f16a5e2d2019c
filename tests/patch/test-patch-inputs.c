/* The ways in which a patch arrives, and what it may not reach. Git makes the patches. */
#include "ms-patch-test.h"

#include "patch/ms-apply.h"

#include <string.h>

#define PATH "llvm/test/AMDGPU/t.ll"
/* The change is far enough from both ends for a hunk not to hold the whole test. */
#define TEST(constant, reg)                                                                       \
  NOTE RUN("gfx900", "A") DEFINE("first", CHECKS("A", "first", "s_nop 0"))                        \
      DEFINE("f", CHECKS("A", "f", "v_add_u32_e32 v0, " constant ", v0"))                         \
          DEFINE("g", "; A-LABEL: g:\n; A: ; %bb.0:\n" ROW("A", "v_not_b32_e32 " reg ", v0") ROW( \
                          "A", "v_sub_u32_e32 v0, " reg ", v0") ROW("A", "s_setpc_b64 s[30:31]")) \
              DEFINE("last", CHECKS("A", "last", "s_nop 0"))
#define WHOLE PATH " f changed; " PATH " g renamed"
#define FRAGMENTS PATH " f changed; " PATH " g changed"

/* The repository is at the commit before, which the branch `next` changes as x.patch does. */
static bool make_repository(void) {
  if (!ms_test_need_program("git"))
    return false;
  ms_put_file("repo/" PATH, TEST("1", "v1"));
  ms_put_file("after", TEST("2", "v2"));
  ms_shell("cd repo; git init -qb main; git add .; git commit -qm base; git checkout -qb next; "
           "cp ../after " PATH "; git commit -qam change; git checkout -q main; "
           "git diff main next >../x.patch; mkdir ../empty");
  return true;
}

static void test_git(void) {
  if (!make_repository())
    return;
  ms_assert_rows("--git main..next --repo repo", WHOLE);
  ms_assert_rows("--git main...next --repo repo/llvm/test", WHOLE);
  ms_assert_rows("--git HEAD --repo repo", "");
  ms_shell("cp after repo/" PATH "; git clone -q --bare repo bare");
  ms_assert_rows("--git HEAD --repo repo/llvm", WHOLE);
  ms_assert_rows("--git main..next --repo bare", WHOLE);
  static const char *const wrong[] = {
      "review --git nothing..next --repo repo", "review --git=--output=written --repo repo",
      "review --git HEAD --repo absent", "review x.patch --repo absent"};
  for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_auto(MsTestRun) run = ms_test_cli(wrong[i], NULL);
    g_assert_cmpint(run.status, ==, 2);
  }
  g_assert_false(g_file_test("repo/written", G_FILE_TEST_EXISTS));
}

static void test_repository_runs_nothing(void) {
  if (!make_repository())
    return;
  ms_put_file("hook", "#!/bin/sh\ntouch \"$(dirname \"$0\")/ran\"\n");
  ms_shell(
      "chmod +x hook; hook=$PWD/hook; cd repo; cp ../after " PATH "; "
      "echo '* filter=f diff=d' >.git/info/attributes; git config filter.f.required true; "
      "for key in filter.f.clean filter.f.smudge filter.f.process diff.d.textconv "
      "diff.d.command diff.external core.fsmonitor core.pager; do git config $key $hook; done; "
      "cp $hook .git/hooks/post-index-change; cp .git/index ../index");
  ms_assert_rows("--git HEAD --repo repo", WHOLE);
  ms_assert_rows("--git main..next --repo repo", WHOLE);
  ms_shell("test ! -e ran; cmp index repo/.git/index");
  /* Git by itself does run it. */
  ms_shell("git -C repo diff HEAD || true; test -e ran");
}

static void test_where_it_applies(void) {
  if (!make_repository())
    return;
  ms_shell("mv repo/.git git; cp repo/" PATH " before");
  ms_assert_rows("x.patch --repo repo", WHOLE);
  ms_shell("cmp before repo/" PATH);
  ms_assert_rows("x.patch --repo repo/llvm/test", WHOLE);
  ms_assert_rows("x.patch", WHOLE);
  ms_assert_rows("x.patch --repo empty", FRAGMENTS);
  ms_assert_query("review x.patch --repo empty", "$.rows[*].fragment", "[true,true]");
  ms_shell("cp after repo/" PATH);
  ms_assert_rows("x.patch --repo repo", WHOLE);
  ms_shell("(seq 40 | sed 's/^/; /'; sed 's/$/\r/' before) >repo/" PATH);
  ms_assert_rows("x.patch --repo repo", WHOLE);
  ms_shell("sed 's/v_not/v_mov/' before >repo/" PATH);
  ms_assert_rows("x.patch --repo repo", FRAGMENTS);
  ms_shell("mv git repo/.git");
  ms_assert_rows("x.patch --repo repo", WHOLE);
  ms_shell("git -C repo diff -U999999 main next >wide.patch");
  ms_assert_rows("wide.patch --repo empty", WHOLE);
}

static void test_as_people_send_it(void) {
  static const char *const spoilings[] = {
      "sed 's/$/\r/' x.patch",
      "printf '\\357\\273\\277'; cat x.patch",
      "iconv -t UTF-16 x.patch",
      "echo 'Please look:'; echo '```diff'; sed 's/ *$//' x.patch; echo '```'; echo '- Thanks'",
      "sed 's/^/> /; s/ *$//' x.patch",
      "head -c -1 x.patch",
      "git -C repo diff --color=always main next",
      "git -C repo diff --no-prefix -U0 main next",
      "git -C repo format-patch --stdout main..next",
      ("mkdir -p old new; cp -r repo/llvm old; cp -r repo/llvm new; cp after new/" PATH
       "; diff -ru old new || true")};
  if (!make_repository())
    return;
  ms_shell("cp -r repo/llvm empty");
  for (size_t i = 0; i < G_N_ELEMENTS(spoilings); i++) {
    g_autofree char *line = g_strdup_printf("(%s) >sent", spoilings[i]);
    ms_shell(line);
    ms_assert_rows("sent --repo empty", WHOLE);
  }
  ms_put_file("sent", "--- a/x\n+++ b/x\n@@ -1 +one @@\n");
  g_auto(MsTestRun) run = ms_test_cli("review sent", NULL);
  ms_assert_has(run.err, "sent:3:1: ");
  g_assert_cmpint(run.status, ==, 2);
}

static void test_series(void) {
  static const char rows[] =
      "llvm/né w.ll - text; llvm/né w.ll h added; llvm/u.ll - text; llvm/u.ll f changed; "
      "llvm/u.ll g renamed; logo - text; pass.cpp - text";
  if (!make_repository())
    return;
  ms_put_file("new", NOTE RUN("gfx900", "A") DEFINE("h", CHECKS("A", "h", "s_nop 0")));
  ms_shell("cp -r repo/llvm empty; cd repo; git checkout -q next; git mv " PATH " llvm/u.ll; "
           "git commit -qm move; cp ../new 'llvm/né w.ll'; printf '\\0\\1' >logo; echo 'int x;' "
           ">pass.cpp; "
           "sed -i 's/v0, 2, v0/v0, 3, v0/' llvm/u.ll; git add .; git commit -qm more; "
           "git format-patch --stdout main >../series; git diff next main >../back.patch");
  ms_assert_rows("--git main..next --repo repo", rows);
  ms_assert_rows("series --repo empty", rows);
  ms_shell("mv repo/.git git");
  ms_assert_rows("series --repo repo", rows);
  ms_assert_rows("back.patch --repo repo --kind removed", "llvm/né w.ll h removed");
  g_auto(MsTestRun) run = ms_test_cli("review series --repo empty --read", NULL);
  ms_assert_has(run.out, "+int x;\n");
  ms_assert_has(run.out, "A binary file.");
  ms_assert_has(run.out, "It comes from " PATH);
}

/* Had the test been read, `g` would be known to be renamed. */
static void test_nothing_outside_is_read(void) {
  static const char *const paths[] = {"../repo/" PATH, "$PWD/repo/" PATH, "folder/" PATH,
                                      "file.ll"};
  if (!make_repository())
    return;
  ms_shell("ln -s ../repo empty/folder; ln -s ../repo/" PATH " empty/file.ll");
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
    g_autofree char *line = g_strdup_printf("sed \"s,%s,%s,g\" x.patch >outside", PATH, paths[i]);
    ms_shell(line);
    ms_assert_query("review outside --repo empty", "$.rows[*].fragment", "[true,true]");
  }
  ms_shell("cd repo; echo secret >../secret; rm " PATH "; ln -s ../../../../secret " PATH);
  g_auto(MsTestRun) run = ms_test_cli("review --git HEAD --repo repo --read", NULL);
  g_assert_null(strstr(run.out, "secret"));
  ms_assert_has(run.out, "symbolic link");
}

#define ASSEMBLY(name, reg, constant)                                                        \
  "\t.text\n\t.globl " name "\n\t.type " name ",@function\n" name ":\n\tleal 1(%rdi), %" reg \
  "\n\tmovl %" reg ", (%rsi)\n\tretq\n.Lfunc_end0:\n\t.section .rodata\n\t.long " constant "\n"
#define MIR(reg)                              \
  "---\nname: m\nbody: |\n  bb.0:\n    %" reg \
  ":sreg_32 = S_MOV_B32 1\n    S_ENDPGM 0, implicit %" reg "\n...\n"

static void test_folders(void) {
  ms_put_file("a/in/x.s", ASSEMBLY("f", "r9d", "1"));
  ms_put_file("b/in/x.s", ASSEMBLY("f", "r8d", "2"));
  ms_put_file("a/same.s", ASSEMBLY("same", "r9d", "1"));
  ms_put_file("b/same.s", ASSEMBLY("same", "r9d", "1"));
  ms_put_file("a/y.mir", MIR("1"));
  ms_put_file("b/y.mir", MIR("7"));
  ms_put_file("a/gone.mir", MIR("1"));
  ms_put_file("b/notes", "Words.\n");
  ms_assert_rows("a b", "gone.mir - text; gone.mir m removed; in/x.s - text; in/x.s f renamed; "
                        "notes - text; y.mir m renamed");
}

static GString *make_lines(GRand *random, const char *like) {
  GString *text = g_string_new(NULL);
  for (const char *at = like; *at; at += strlen("a\n")) {
    if (g_rand_int_range(random, 0, 8) > 0)
      g_string_append_len(text, at, 2);
    if (g_rand_int_range(random, 0, 8) == 0)
      g_string_append_printf(text, "%c\n", 'a' + g_rand_int_range(random, 0, 4));
  }
  return text;
}

static void test_diffs_apply_both_ways(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(16);
  for (int round = 0; round < 500; round++) {
    g_autoptr(GString) old =
        make_lines(random, "a\nb\na\nc\nd\na\na\nb\nc\nd\nb\nb\na\nc\nd\nd\na\nb\n");
    g_autoptr(GString) new = make_lines(random, old->str);
    g_autoptr(GString) diff = g_string_new("--- a/x\n+++ b/x\n");
    MsSlice before = {old->str, old->len}, after = {new->str, new->len};
    if (ms_line_diff_of_texts(diff, before, after) == 0)
      continue;
    g_autoptr(MsArena) arena = ms_arena_new();
    g_autoptr(MsNotices) notices = ms_notices_new("x");
    g_autoptr(GArray) files =
        ms_unified_diff_read(arena, "x", (MsSlice){diff->str, diff->len}, notices, NULL);
    g_auto(MsApplied) forth = ms_apply((const MsFileDiff *)files->data, before, false);
    g_auto(MsApplied) back = ms_apply((const MsFileDiff *)files->data, after, true);
    g_assert_cmpuint(ms_notices_count(notices), ==, 0);
    g_assert_cmpstr(forth.text->str, ==, new->str);
    g_assert_cmpstr(back.text->str, ==, old->str);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  ms_patch_test_add("/patch/git", test_git);
  ms_patch_test_add("/patch/repository-runs-nothing", test_repository_runs_nothing);
  ms_patch_test_add("/patch/where-it-applies", test_where_it_applies);
  ms_patch_test_add("/patch/as-people-send-it", test_as_people_send_it);
  ms_patch_test_add("/patch/series", test_series);
  ms_patch_test_add("/patch/nothing-outside-is-read", test_nothing_outside_is_read);
  ms_patch_test_add("/patch/folders", test_folders);
  g_test_add_func("/patch/diffs-apply-both-ways", test_diffs_apply_both_ways);
  return g_test_run();
}
