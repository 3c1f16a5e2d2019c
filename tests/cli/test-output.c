/* What the command line writes loses nothing: not its input, not another's file, not a column. */

#include "ms-test.h"

#include "base/ms-path.h"

#include <glib/gstdio.h>

#define FUNCTION(name, body) "---\nname: " name "\nbody: |\n  bb.0:\n" body "    S_ENDPGM 0\n"
#define RUN_LINE "# RUN: llc -mtriple=amdgcn -mcpu=gfx900 %s\n"

static const char before[] = RUN_LINE FUNCTION("f", "") FUNCTION("g", "");
static const char after[] = RUN_LINE FUNCTION("f", "    S_NOP 0\n") FUNCTION("g", "    S_NOP 1\n");

static char *in_folder(const char *name) {
  char *path = g_build_filename(ms_test_folder(), name, NULL);
  g_test_queue_free(path);
  return path;
}

static void put(const char *name, const char *text) {
  g_assert_true(g_file_set_contents(in_folder(name), text, -1, NULL));
}

/* NULL if there is no such file. */
static const char *get(const char *name) {
  char *text = NULL;
  g_file_get_contents(in_folder(name), &text, NULL, NULL);
  g_test_queue_free(text);
  return text;
}

/* Runs `script` in the test's folder, where `ms` is mirscope-cli. Returns its output. */
static const char *shell(int status, const char *script) {
  g_autofree char *whole = g_strconcat(
      "cd \"$0\"; ms() { \"$MIRSCOPE_HELPER_DIR/mirscope-cli\" \"$@\"; }; ", script, NULL);
  g_auto(MsTestRun) run =
      ms_test_run((const char *const[]){"sh", "-c", whole, ms_test_folder(), NULL}, NULL, 120);
  if (run.status != status)
    g_error("%s: status %d: %s", script, run.status, run.err);
  char *both = g_strconcat(run.out, run.err, NULL);
  g_test_queue_free(both);
  return both;
}

static void test_input_is_spared(void) {
  static const char *const scripts[] = {
      "ms run a.mir -f f -o a.mir",
      "ms run a.mir --json -o a.mir",
      "ms export a.mir --format svg -o a.mir",
      "ms export a.mir -o link.svg",
      "ms export link.svg --format dot -o \"$PWD/folder/../a.mir\"",
      "ms export a.mir -o hard.svg",
      "ms export - --format md -o a.mir <a.mir",
      "ms diff a.mir b.mir -o a.mir",
      "ms diff b.mir a.mir -o ./a.mir",
      "ms check a.mir b.mir -o a.mir",
      "ms check a.mir b.mir --witness link.svg",
      "ms pipeline a.mir -o a.mir",
      "ms pipeline b.mir --llc ./a.mir -o a.mir",
      "ms pipeline a.mir -f f --save-test si-mode-register -o a.mir",
  };
  put("a.mir", before);
  put("b.mir", after);
  shell(0, "mkdir folder && ln -s a.mir link.svg && ln a.mir hard.svg");
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
    g_assert_nonnull(strstr(shell(2, scripts[i]), "is an input"));
    g_assert_cmpstr(get("a.mir"), ==, before);
  }
}

static void test_in_place(void) {
  static const char *const commented[] = {
      RUN_LINE FUNCTION("f", "    ; CHECK: S_ENDPGM\n"),
      RUN_LINE FUNCTION("f", "    S_NOP 0 ; why\n"),
      RUN_LINE FUNCTION("f", "") "...\n# CHECK-LABEL: g\n" FUNCTION("g", ""),
  };
  for (size_t i = 0; i < G_N_ELEMENTS(commented); i++) {
    put("a.mir", commented[i]);
    g_assert_nonnull(strstr(shell(2, "ms run a.mir -o a.mir"), "has comments"));
    g_assert_cmpstr(get("a.mir"), ==, commented[i]);
  }
  static const char *const skipped[] = {
      "Look at this:\n\n%0:sreg_32 = S_MOV_B32 5\n",
      "; CHECK: %0:sreg_32 = S_MOV_B32 5\n",
      RUN_LINE FUNCTION("f", "") "... and more\n",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(skipped); i++) {
    put("a.mir", skipped[i]);
    shell(0, "ms run a.mir");
    g_assert_nonnull(strstr(shell(2, "ms run a.mir -o a.mir"), "is an input"));
    g_assert_cmpstr(get("a.mir"), ==, skipped[i]);
  }
  put("a.mir", before);
  const char *printed = shell(0, "ms run a.mir");
  shell(0, "ms run a.mir -o a.mir");
  g_assert_cmpstr(get("a.mir"), ==, printed);
}

static void test_descriptors_append(void) {
  put("a.mir", before);
  put("log", "first\n");
  const char *printed = shell(0, "ms run a.mir");
  shell(0, "ln -s /dev/stdout link && ms run a.mir -o /dev/stdout >>log && "
           "ms run a.mir -o /dev/fd/3 3>>log && ms run a.mir -o /dev/stderr 2>>log && "
           "{ ms run a.mir -o link; echo last; } >>log");
  g_autofree char *all = g_strconcat("first\n", printed, printed, printed, printed, "last\n", NULL);
  g_assert_cmpstr(get("log"), ==, all);
}

static void test_report_spares_strangers(void) {
  static const char *const names[] = {"index.html", "function-2.html", "function-1-merged.svg"};
  put("a.mir", before);
  put("b.mir", after);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    put(names[i], "mine");
    g_assert_nonnull(strstr(shell(2, "ms review a.mir b.mir -o ."), "is not part of"));
    g_assert_cmpstr(get(names[i]), ==, "mine");
    g_assert_no_errno(g_unlink(in_folder(names[i])));
    g_assert_cmpstr(shell(0, "ls"), ==, "a.mir\nb.mir\n");
  }
}

static void test_report_replaces_its_own(void) {
  put("a.mir", before);
  put("b.mir", after);
  shell(1, "ms review a.mir b.mir -o out");
  g_assert_nonnull(get("out/function-2-merged.svg"));
  put("out/function-9.html", "mine");
  shell(1, "ms review a.mir b.mir -o out -f g --pictures 0");
  g_assert_cmpstr(shell(0, "ls out"), ==, "function-1.html\nfunction-9.html\nindex.html\n");
}

static void test_report_has_no_folders(void) {
  shell(0, "mkdir -p 'my old/x' 'my new/x'");
  put("my old/x/a.mir", before);
  put("my new/x/a.mir", after);
  put("my new/broken.mir", "---\nname: f\nbody: |\n  bb.0:\n    X 1 2\n");
  shell(1, "ms review \"$PWD/my old/x/a.mir\" \"$PWD/my new/x/a.mir\" -o files");
  g_assert_nonnull(strstr(get("files/index.html"), "<h1>my old/x/a.mir → my new/x/a.mir"));
  shell(2,
        "ms review --base si-mode-register@llvm-22 --head si-mode-register "
        "\"$PWD/my new/broken.mir\" \"$PWD/absent.mir\" -o failures -- \"-load=$PWD/my new/p.so\"");
  g_assert_nonnull(strstr(get("failures/index.html"), "<code>-load=p.so"));
  shell(1, "grep -rF \"${PWD##*/}\" files failures");
}

static void test_text_without_folders(void) {
  static const char *const cases[][2] = {
      {"/usr/bin/llc -I/opt/x/include '/my files/a.ll': /tmp/x/b.ll:1:2",
       "llc -Iinclude 'a.ll': b.ll:1:2"},
      {"at /my files/a.ll and (/lib/libc.so.6+0x1)", "at a.ll and (libc.so.6+0x1)"},
      {"test/a/b.ll ../c/d.ll /* and/or */ 1 / 2 https://llvm.org/a/b", NULL},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        ms_text_without_folders(cases[i][0], (const char *const[]){"/my files/a.ll", NULL});
    g_assert_cmpstr(text, ==, cases[i][1] ? cases[i][1] : cases[i][0]);
  }
}

static void test_names_stay_in_their_cells(void) {
  put("a.mir", RUN_LINE FUNCTION("\"a\\tb\\nc\\r\"", ""));
  put("b\t.mir", RUN_LINE FUNCTION("\"a\\tb\\nc\\r\"", "    S_NOP 0\n"));
  g_assert_cmpstr(shell(0, "ms list a.mir"), ==, "a\\tb\\nc\\r\t1\t0\t1\n");
  g_assert_cmpstr(shell(0, "ms check a.mir b*.mir | awk -F'\t' '{ print NF, $1 }'"), ==,
                  "3 a\\tb\\nc\\r\n");
  g_assert_cmpstr(
      shell(0, "ms review a.mir b*.mir 2>/dev/null | awk -F'\t' '{ print NF, $1, $2 }'"), ==,
      "9 b\\t.mir a\\tb\\nc\\r\n");
}

static void test_names_in_a_pipeline(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  put("a.ll", "target triple = \"x86_64\"\ndefine void @\"a\\09b\"() {\n  ret void\n}\n");
  g_assert_cmpstr(shell(0, "ms pipeline a.ll | awk -F'\t' '{ print NF, $1 }' | uniq"), ==,
                  "5 a\\tb\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/output/input-is-spared", test_input_is_spared);
  g_test_add_func("/output/in-place", test_in_place);
  g_test_add_func("/output/descriptors-append", test_descriptors_append);
  g_test_add_func("/output/report-spares-strangers", test_report_spares_strangers);
  g_test_add_func("/output/report-replaces-its-own", test_report_replaces_its_own);
  g_test_add_func("/output/report-has-no-folders", test_report_has_no_folders);
  g_test_add_func("/output/text-without-folders", test_text_without_folders);
  g_test_add_func("/output/names-stay-in-their-cells", test_names_stay_in_their_cells);
  g_test_add_func("/output/names-in-a-pipeline", test_names_in_a_pipeline);
  return g_test_run();
}
