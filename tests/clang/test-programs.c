/* Programs through clang, which is also the oracle for their code. */
#include "ms-test-source.h"

#include "source/compile/ms-source-output.h"
#include "source/compile/ms-source-program.h"
#include "source/split/ms-code-digests.h"

static const char LOOP[] = "extern int step;\n"
                           "float f(float *a, int n) {\n  float sum = 0;\n"
                           "  for (int i = 0; i < n; i += step) sum += a[i] * a[n - i] + SCALE;\n"
                           "  return sum;\n}\n";

static bool has_compilers(void) {
  return ms_test_need_program("clang-22") && ms_test_need_program("llc-22");
}

static char *write_file(const char *name, const char *text) {
  char *path = g_build_filename(ms_test_folder(), name, NULL);
  g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
  return path;
}

static MsTestRun run_on(const char *name, const char *text, const char *arguments) {
  g_autofree char *path = write_file(name, text);
  g_autofree char *line = g_strdup_printf("pipeline -v --llc llc-22 '%s' %s", path, arguments);
  return ms_test_cli(line, NULL);
}

static void test_code_is_clangs(const void *flags) {
  if (!has_compilers())
    return;
  g_autofree char *path = write_file("a.c", LOOP);
  g_auto(GStrv) words = g_strsplit(flags, " ", -1);
  MsSourceOptions options = {.llc = "llc-22", .clang_args = (const char *const *)words};
  g_autoptr(MsSource) source = ms_source_open(path, &options, NULL);
  g_autoptr(MsCodeDigests) ours =
      ms_code_digests_new(ms_source_output(source, NULL, NULL)->assembly);
  g_assert_true(g_hash_table_contains(ours->by_name, "f"));

  g_autofree char *line =
      g_strdup_printf("clang-22 -O2 -gline-tables-only %s -S -o - %s", (const char *)flags, path);
  g_auto(GStrv) command = g_strsplit(line, " ", -1);
  g_auto(MsTestRun) run = ms_test_run((const char *const *)command, NULL, 300);
  g_autoptr(MsCodeDigests) theirs = ms_code_digests_new((MsSlice){run.out, strlen(run.out)});
  g_assert_true(ms_code_digests_agree(ours, theirs, "f"));
}

static void test_languages(void) {
  if (!has_compilers())
    return;
  g_auto(MsTestRun) cxx = run_on("a.cpp", "\xef\xbb\xbfint twice(int x) {\r\n return 2 * x; }\r\n",
                                 "-f twice --mtriple x86_64 --mcpu haswell");
  ms_assert_contains(cxx.out, "_Z5twicei\tx86-isel");
  ms_assert_contains(cxx.err, "-march=haswell");
  g_auto(MsTestRun) opencl =
      run_on("@a.cl", "kernel void k(global int *p) { p[N] = M; }", "-DN=1 -- -mcpu=gfx1100 -DM=2");
  ms_assert_contains(opencl.out, "k\tamdgpu-isel");
  ms_assert_contains(opencl.err, "--target=amdgcn-amd-amdhsa -mcpu=gfx1100");
  g_setenv("XDG_CACHE_HOME", ms_test_folder(), true);
  g_auto(MsTestRun) hip = run_on(
      "a.hip",
      "#include <hip/hip_runtime.h>\nextern \"C\" __global__ void k(float *p) {\n"
      "  __syncthreads();\n  atomicAdd(p, sqrtf(p[blockIdx.x * blockDim.x + threadIdx.x]));\n}\n"
      "int main() { k<<<1, 64>>>(nullptr); }\n",
      "");
  ms_assert_contains(hip.out, "k\tamdgpu-isel");
}

static void test_errors(void) {
  if (!has_compilers())
    return;
  g_autofree char *header = write_file("a.h", "\nint é = nothing;\n");
  g_autofree char *path = write_file("a.c", "#include \"a.h\"\nint f() { return less; }\n");
  g_autoptr(MsSource) source = ms_source_open(path, &(MsSourceOptions){.llc = "llc-22"}, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(ms_source_load(source, NULL, &error));
  const MsPlace *place = ms_error_get_place(error);
  g_assert_cmpstr(place->file, ==, header);
  g_assert_cmpuint(place->line, ==, 2);
  g_assert_cmpuint(place->column, ==, 9);
  ms_assert_contains(place->sequel, "a.c:2:18: use of undeclared identifier 'less'");
  g_assert_cmpuint(ms_source_program(source)->errors->len, ==, 2);
  g_assert_cmpstr(ms_source_program(source)->headers[0], ==, header);
}

static void test_database(void) {
  if (!has_compilers())
    return;
  g_autofree char *compiler = write_file("cc", "#!/bin/sh\ntouch \"$0.ran\"\n");
  g_autofree char *json = g_strdup_printf(
      "[{\"directory\": \".\", \"file\": \"a.c\", \"command\": \"%s -DSCALE=3 -O1 -mno-such-flag "
      "-fplugin=a.so -c a.c\"}]",
      compiler);
  g_free(write_file("compile_commands.json", json));
  g_auto(MsTestRun) run = run_on("a.c", LOOP, "");
  g_assert_cmpint(run.status, ==, 0);
  ms_assert_contains(run.err, "left out: -fplugin=a.so\n");
  ms_assert_contains(run.err, "left out: -mno-such-flag\n");
  ms_assert_contains(strstr(run.err, " | "), " -O1 ");
  g_autofree char *trace = g_strconcat(compiler, ".ran", NULL);
  g_assert_false(g_file_test(trace, G_FILE_TEST_EXISTS));

  g_auto(MsTestRun) own = run_on("a.c", LOOP, "-O3");
  ms_assert_contains(strstr(own.err, " | "), " -O3 ");
  g_auto(MsTestRun) without = run_on("a.c", LOOP, "--compile-commands=");
  ms_assert_contains(without.err, "a.c:4:");
  g_assert_cmpint(without.status, ==, 2);
}

static void assert_survives(const char *script, const char *words) {
  g_autofree char *text =
      g_strconcat("#!/bin/sh\ncase $* in *--version* | *-###*) exit ;; esac\n", script, "\n", NULL);
  g_autofree char *clang = write_file("clang", text);
  g_autofree char *arguments = g_strconcat("--timeout 2 --clang ", clang, NULL);
  g_auto(MsTestRun) run = run_on("a.c", LOOP, arguments);
  ms_assert_contains(run.err, words);
  g_assert_cmpint(run.status, ==, 2);
}

static void test_failing_clang(void) {
  if (!ms_test_need_program("llc-22"))
    return;
  assert_survives("kill -SEGV $$", "clang crashed");
  assert_survives("sleep 1000", "clang hung");
  assert_survives("yes >&2", "clang flooded");
  assert_survives("echo nonsense", "cannot read the IR that clang made");
}

static void test_without_clang(void) {
  g_autofree char *llc = write_file("llc", "#!/bin/sh\necho 'LLVM version 22.1.0'\n");
  g_autofree char *usual = g_strdup(g_getenv("PATH"));
  g_setenv("PATH", ms_test_folder(), true);
  g_autoptr(MsSource) source = ms_test_source_new("a.c", LOOP, NULL, NULL);
  g_autoptr(GError) error = NULL;
  g_assert_false(ms_source_load(source, NULL, &error));
  g_setenv("PATH", usual, true);
  ms_assert_contains(error->message, "no clang on PATH");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/programs/code/default", "-DSCALE=2", test_code_is_clangs);
  g_test_add_data_func("/programs/code/unoptimised", "-DSCALE=2 -O0", test_code_is_clangs);
  g_test_add_data_func("/programs/code/fast",
                       "-DSCALE=2 --target=x86_64-linux-gnu -O3 -ffast-math -march=haswell -fPIC",
                       test_code_is_clangs);
  g_test_add_data_func("/programs/code/riscv", "-DSCALE=2 --target=riscv64 -Os -mcmodel=medany",
                       test_code_is_clangs);
  g_test_add_func("/programs/languages", test_languages);
  g_test_add_func("/programs/errors", test_errors);
  g_test_add_func("/programs/database", test_database);
  g_test_add_func("/programs/failing-clang", test_failing_clang);
  g_test_add_func("/programs/without-clang", test_without_clang);
  return g_test_run();
}
