/* What is taken from compile_commands.json, and what llc is told. No compiler runs. */
#include "ms-test-source.h"

#include "clang/ms-clang-to-llc.h"
#include "clang/ms-compile-commands.h"

static void assert_sorts(const char *command, const char *taken, const char *left) {
  g_auto(GStrv) words = g_strsplit(command, " ", -1);
  g_auto(MsBuildFlags) flags = ms_build_flags_read((const char *const *)words, "/build");
  g_autofree char *all_taken = g_strjoinv(" ", flags.taken);
  g_autofree char *all_left = g_strjoinv(" ", flags.left);
  g_assert_cmpstr(all_taken, ==, taken);
  if (left)
    g_assert_cmpstr(all_left, ==, left);
}

static void test_what_changes_code(void) {
  assert_sorts("ccache cc -DA=1 -D B -Iinc -isystem /sys -O3 -g -std=c11 -march=znver3 -fPIC "
               "-fno-strict-aliasing -Wall -fdiagnostics-color -MD -MF -O0 -o a.o -c a.c",
               "-D A=1 -D B -I /build/inc -isystem /sys -O3 -g -std=c11 -march=znver3 -fPIC "
               "-fno-strict-aliasing",
               "");
  assert_sorts("/opt/aarch64-linux-gnu-gcc-12 -mllvm -enable-misched=0 -flto a.c",
               "-target aarch64-linux-gnu -mllvm -enable-misched=0", "-flto");
}

static void test_nothing_else(void) {
  static const char *const flags[] = {
      "-fplugin=a.so",
      "-fpass-plugin=a.so",
      "-Xclang -load -Xclang a.so",
      "-Xclang -DX",
      "-mllvm -load=a.so",
      "-mllvm=-load=a.so",
      "-mllvm -info-output-file=a",
      "-mllvm @a",
      "@a.rsp",
      "--config a.cfg",
      "--config=a.cfg",
      "--config-user-dir=.",
      "-B.",
      "-wrapper a",
      "-specs=a",
      "--gcc-toolchain=.",
      "-ccc-install-dir .",
      "-Wp,-MD,a",
      "-Wp,-load,a",
      "-save-temps",
      "-ftime-trace",
      "-fsave-optimization-record",
      "-fprofile-use=a",
      "-fmodules",
      "-MJ a",
      "-oa",
      "-serialize-diagnostics a",
      "-gsplit-dwarf",
      "-fsanitize-ignorelist=a",
      "-module-dependency-dir a",
      "-D@a",
      "-U @a",
      "-std=@a",
      "-march=@a",
      "-target ../a",
      "-x ir",
      "--offload-arch=native",
      "--offload-arch-tool=a",
      "--rocm-path=.",
      "-include-pch a",
      "--driver-mode=cl",
      "-Xlinker -O0",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
    g_autofree char *command = g_strconcat("./cc ", flags[i], NULL);
    assert_sorts(command, "", NULL);
  }
  assert_sorts("cc -I@a -include @b", "-I /build/@a -Xclang -include -Xclang /build/@b", "");
  assert_sorts(
      "cc -Xclang -include-pch -Xclang /a.pch -Xclang -include -Xclang /a.h -Xclang -include",
      "-Xclang -include -Xclang /a.h", "-Xclang -include-pch -Xclang /a.pch -Xclang -include");
}

static void test_respelling(void) {
  g_auto(GStrv) argv = g_strsplit("review -O1 --head-args -O0 -D A -- -O3", " ", -1);
  ms_clang_flags_respell(argv);
  g_autofree char *line = g_strjoinv(" ", argv);
  g_assert_cmpstr(line, ==,
                  "review --cflags='-O1' --head-args -O0 --cflags='-D' --cflags='A' -- -O3");
}

static char *find(const char *json, GError **error) {
  g_auto(MsBuildCommand) command = {0};
  ms_compile_commands_read("/p/build/compile_commands.json", (MsSlice){json, strlen(json)},
                           "/p/src/a.c", &command, error);
  return command.database ? g_strjoinv(" ", command.flags.taken) : NULL;
}

static void test_database(void) {
  g_autofree char *of_line = find(
      "\xef\xbb\xbf[\r\n{\"directory\": \"/p\", \"file\": \"other/a.c\", \"command\": \"cc -O0\"},"
      "{\"directory\": \"/p/build\", \"file\": \"..\\/src\\/a.c\",\r\n"
      " \"command\": \"cc '-DS=\\\"}]\\\"' -I. a.c\"}]",
      NULL);
  g_assert_cmpstr(of_line, ==, "-D S=\"}]\" -I /p/build/.");
  g_autofree char *of_list =
      find("[{\"file\": \"/p/src/a.c\", \"arguments\": [\"cc\", \"-Os\"]}]", NULL);
  g_assert_cmpstr(of_list, ==, "-Os");

  g_autofree char *brackets = g_strnfill(100 * 1000, '[');
  g_autofree char *deep = g_strconcat("\n", brackets, "\"a.c\"", NULL);
  const char *const malformed[] = {"[\n{\"file\": \"a.c\" 1}]", "[\n{\"file\": \"a.c\"", deep,
                                   "\n{\"file\": \"a.c\"}",
                                   "[\n{\"file\": \"/p/src/a.c\", \"arguments\": [1]}]"};
  for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(find(malformed[i], &error));
    g_assert_cmpuint(ms_error_get_place(error)->line, ==, 2);
  }
  g_autoptr(GError) none = NULL;
  g_assert_null(find("[{ broken, but about other files", &none));
  g_assert_no_error(none);
}

static void test_to_llc(void) {
  g_auto(GStrv) cc1 = ms_clang_find_cc1(
      "clang version 22\n \"/bin/clang\" \"-cc1\" \"-Os\" \"-mrelocation-model\" \"pic\" "
      "\"-target-cpu\" \"znver3\" \"-target-feature\" \"-avx\" \"-ffp-contract=fast\" \"-mllvm\" "
      "\"-enable-misched=0\"\n");
  g_auto(GStrv) options = ms_clang_to_llc((const char *const *)cc1);
  g_autofree char *line = g_strjoinv(" ", options);
  g_assert_cmpstr(
      line, ==,
      "-relocation-model=pic -mcpu=znver3 -fp-contract=fast -enable-misched=0 -O2 -mattr=-avx");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/flags/what-changes-code", test_what_changes_code);
  g_test_add_func("/flags/nothing-else", test_nothing_else);
  g_test_add_func("/flags/database", test_database);
  g_test_add_func("/flags/to-llc", test_to_llc);
  g_test_add_func("/clang/respelling", test_respelling);
  return g_test_run();
}
