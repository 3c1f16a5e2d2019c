/* Finding and reading the files that debug information names, and the editor's command. */
#include "source/text/ms-text-editor.h"
#include "source/text/ms-text-finder.h"

#include "base/ms-limits.h"
#include "ms-test-source.h"

#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEXT "int f;\n"

static char *write_file(const char *name, const char *text, gssize length) {
  char *path = g_build_filename(ms_test_folder(), name, NULL);
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
  g_assert_true(g_file_set_contents(path, text, length, NULL));
  return path;
}

static MsDebugFiles *files_of(const char *text) {
  return ms_debug_files_new((MsSlice){text, strlen(text)});
}

static MsSourceText *text_of(const char *bytes) {
  return ms_source_text_new("/a.c", (MsSlice){bytes, strlen(bytes)}, &(MsDebugFile){0}, NULL);
}

static void test_files_of_ir(void) {
  g_autoptr(MsDebugFiles) files = files_of(
      "!1 = !DIFile(filename: \"u.c\", directory: \"/one\", checksumkind: CSK_SHA1, checksum: "
      "\"ab\")\n"
      "!2 = !DIFile(filename: \"u.c\", directory: \"/two\")\n"
      "!3 = distinct !DICompileUnit(file: !1)\n!4 = distinct !DICompileUnit(file: !2)\n"
      "!5 = distinct !DISubprogram(name: \"f\", file: !1, unit: !3)\n"
      "!6 = distinct !DISubprogram(name: \"g\", linkageName: \"_Z1gv\", file: !2, unit: !4)\n");
  MsDebugFile first = ms_debug_files_find(files, "u.c", "f");
  g_assert_cmpstr(first.directory, ==, "/one");
  g_assert_cmpstr(first.checksum, ==, "ab");
  g_assert_cmpint(first.checksum_type, ==, G_CHECKSUM_SHA1);
  g_assert_cmpstr(ms_debug_files_find(files, "u.c", "_Z1gv").directory, ==, "/two");
  g_assert_null(ms_debug_files_find(files, "other.c", NULL).directory);
}

static void test_files_of_assembly(void) {
  g_autoptr(MsDebugFiles) files =
      files_of("\t.file\t\"a.c\"\n\t.file\t0 \"/build\" \"../a \\\"b\\\".c\" md5 0xabc\n"
               "\t.file\t1 \"inc\" \"d.h\"\n\t.file\t2 \"open\n");
  MsDebugFile main_file = ms_debug_files_find(files, "../a \"b\".c", NULL);
  g_assert_cmpstr(main_file.directory, ==, "/build");
  g_assert_cmpstr(main_file.checksum, ==, "00000000000000000000000000000abc");
  g_assert_cmpstr(ms_debug_files_find(files, "inc/d.h", NULL).directory, ==, "/build");
}

static void test_as_people_save_them(void) {
  static const char *const cases[][2] = {
      {"\xef\xbb\xbfone\r\ntwo\r\n\r\nfour", "one\ntwo\n\nfour"},
      {"one\rtwo\r", "one\ntwo"},
      {"// caf\xe9\n\tx", "// café\n\tx"},
      {"a\xe2\x80\xa9"
       "b\f\033[0m\n",
       "a b  [0m"},
      {"cut \xe2\x82", "cut â "},
      {"", ""},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MsSourceText) text = text_of(cases[i][0]);
    g_assert_cmpstr(text->text, ==, cases[i][1]);
  }
  g_autofree char *wide = g_strnfill(MS_MAX_SOURCE_LINE_BYTES + 10, 'x');
  wide[MS_MAX_SOURCE_LINE_BYTES + 8] = '\n';
  g_autoptr(MsSourceText) text = text_of(wide);
  g_assert_cmpstr(text->text + MS_MAX_SOURCE_LINE_BYTES, ==, "…\nx");
}

static void assert_refused(const char *path, const char *reason) {
  g_autoptr(GError) error = NULL;
  g_assert_null(ms_source_text_read(path, &(MsDebugFile){0}, &error));
  ms_assert_contains(error->message, reason);
}

static void test_only_regular_files(void) {
  g_autofree char *fifo = g_build_filename(ms_test_folder(), "fifo.c", NULL);
  g_autofree char *link = g_build_filename(ms_test_folder(), "link.c", NULL);
  g_assert_no_errno(mkfifo(fifo, 0600));
  g_assert_no_errno(symlink(fifo, link));
  assert_refused(fifo, "not an ordinary file");
  assert_refused(link, "not an ordinary file");
  assert_refused(ms_test_folder(), "not an ordinary file");
  g_autofree char *binary = write_file("binary.c", "\177ELF\0", 5);
  assert_refused(binary, "binary");
  g_assert_no_errno(truncate(binary, MS_MAX_SOURCE_TEXT_BYTES + 1));
  assert_refused(binary, "larger than the limit of 16");
}

static void assert_finds(MsTextSearch search, const char *path, MsTextState state) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsSourceText) text = ms_source_text_find(&search, &error);
  g_assert_cmpstr(text ? text->path : NULL, ==, path);
  if (text)
    g_assert_cmpint(text->state, ==, state);
  else
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

static void test_finding(void) {
  g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, TEXT, -1);
  g_autofree char *path = write_file("tree/src/a.c", TEXT, -1);
  g_autofree char *edited = write_file("edited/src/a.c", "int g;\n", -1);
  g_autofree char *header = write_file("tree/inc/b.h", "", -1);
  g_autofree char *input = write_file("tree/build/a.ll", "", -1);
  g_autofree char *tree = g_build_filename(ms_test_folder(), "tree", NULL);
  g_autofree char *other = g_build_filename(ms_test_folder(), "edited", NULL);
  g_autofree char *gone = g_build_filename(ms_test_folder(), "gone", NULL);

  assert_finds((MsTextSearch){{"src/a.c", tree, sum}}, path, MS_TEXT_SAME);
  assert_finds((MsTextSearch){{"src/a.c", other, sum}}, edited, MS_TEXT_DIFFERS);
  assert_finds((MsTextSearch){{"src/a.c", other, sum}, input}, path, MS_TEXT_SAME);
  /* A log has no directory. */
  assert_finds((MsTextSearch){{"src/a.c"}, input}, path, MS_TEXT_UNCHECKED);
  /* A tree that has moved is known by its checksums alone, until the user points into it. */
  assert_finds((MsTextSearch){{"src/a.c", gone, sum}, input}, path, MS_TEXT_SAME);
  assert_finds((MsTextSearch){{"inc/b.h", gone}, input}, NULL, 0);
  assert_finds((MsTextSearch){{"inc/b.h", gone}, .neighbours = (const char *const[]){path, NULL}},
               header, MS_TEXT_UNCHECKED);
  assert_finds((MsTextSearch){{"src/a.c", tree, sum}, .located = edited}, edited, MS_TEXT_DIFFERS);
}

static void test_following_an_edit(void) {
  g_autoptr(MsSourceText) old = text_of("void f() {\n  first();\n  second();\n  third();\n}\n");
  g_autoptr(MsSourceText) new =
      text_of("// new\n}\nvoid f() {\n    first();\n  rewritten();\n  third();\n}\n");
  for (uint32_t line = 1; line <= 5; line++)
    g_assert_cmpuint(ms_source_text_follow_line(old, new, line), ==, line + 2);
  g_assert_cmpuint(ms_source_text_follow_line(old, new, 90), ==, 90);
}

static void assert_command(const char *editor, const char *expected) {
  g_auto(GStrv) words =
      ms_text_editor_command(editor, (MsFilePosition){"/a $(b) %l.c", 12, 5}, NULL);
  g_autofree char *joined = words ? g_strjoinv("|", words) : NULL;
  g_assert_cmpstr(joined, ==, expected);
}

static void test_editors(void) {
  g_autofree char *saved = g_strdup(g_getenv("PATH"));
  g_setenv("PATH", ms_test_folder(), true);
  assert_command("code --wait", "code|--wait|--goto|/a $(b) %l.c:12:5");
  assert_command("'/opt/my tools/kate'", "/opt/my tools/kate|--line|12|--column|5|/a $(b) %l.c");
  assert_command("flatpak-spawn --host gedit", "flatpak-spawn|--host|gedit|+12:5|/a $(b) %l.c");
  assert_command("mine --at=%l %f", "mine|--at=12|/a $(b) %l.c");
  assert_command("unheard-of", "unheard-of|/a $(b) %l.c");
  assert_command("%f", "%f|/a $(b) %l.c");
  assert_command("'open", NULL);
  assert_command("sh -c 'mine +%l %f'", NULL);
  assert_command("sh -c 'mine \"$0\"' %f", "sh|-c|mine \"$0\"|/a $(b) %l.c");
  g_auto(GStrv) plain =
      ms_text_editor_command("sh -c 'mine %f'", (MsFilePosition){"/é/a-1.c"}, NULL);
  g_assert_cmpstr(plain[2], ==, "mine /é/a-1.c");
  assert_command("vim", NULL);

  g_autofree char *terminal = write_file("xterm", "", -1);
  g_assert_no_errno(g_chmod(terminal, 0700));
  assert_command("vim", "xterm|-e|vim|+12|/a $(b) %l.c");
  assert_command("emacs -nw", "xterm|-e|emacs|-nw|+12:5|/a $(b) %l.c");
  assert_command("emacs", "emacs|+12:5|/a $(b) %l.c");
  assert_command("foot nvim", "foot|nvim|+12|/a $(b) %l.c");
  g_setenv("PATH", saved, true);
}

static void test_choice_of_editor(void) {
  g_setenv("VISUAL", "", true);
  g_unsetenv("EDITOR");
  g_assert_null(ms_text_editor_choose(" "));
  g_setenv("EDITOR", "nano", true);
  g_assert_cmpstr(ms_text_editor_choose(""), ==, "nano");
  g_setenv("VISUAL", "gvim", true);
  g_assert_cmpstr(ms_text_editor_choose(""), ==, "gvim");
  g_assert_cmpstr(ms_text_editor_choose("code"), ==, "code");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/texts/files-of-ir", test_files_of_ir);
  g_test_add_func("/texts/files-of-assembly", test_files_of_assembly);
  g_test_add_func("/texts/as-people-save-them", test_as_people_save_them);
  g_test_add_func("/texts/only-regular-files", test_only_regular_files);
  g_test_add_func("/texts/finding", test_finding);
  g_test_add_func("/texts/following-an-edit", test_following_an_edit);
  g_test_add_func("/texts/editors", test_editors);
  g_test_add_func("/texts/choice-of-editor", test_choice_of_editor);
  return g_test_run();
}
