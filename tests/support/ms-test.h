/* What tests share: reading MIR, asking llc, running the command line. Each fails the test itself.
 */
#pragma once

#include "mir/file/ms-module.h"
#include "passes/ms-pass.h"

#include <gio/gio.h>

typedef struct {
  int status; /* The exit status; 128 and more for a signal, or after a time-out. */
  char *out;
  char *err;
} MsTestRun;

void ms_test_run_clear(MsTestRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsTestRun, ms_test_run_clear)

/* Runs a program with `input` (which may be NULL) on its standard input, for at most `seconds`. */
MsTestRun ms_test_run(const char *const *argv, const char *input, unsigned seconds);
/* `arguments` is split as a shell would split it. */
MsTestRun ms_test_cli(const char *arguments, const char *input);
/* Runs llc-22 on `mir`, with the result in `out`: ms_test_llc("-mtriple=amdgcn -run-pass=none", …)
 */
MsTestRun ms_test_llc(const char *arguments, const char *mir, unsigned seconds);

/* These skip the test, and return false or NULL, when the thing is absent. */
bool ms_test_need_program(const char *name);
/* The folder of LLVM's test files that $MIRSCOPE_CORPUS names. */
const char *ms_test_need_corpus(void);

/* The path of a file under tests/. GLib frees it after the test. */
#define ms_test_file(...) g_test_get_filename(G_TEST_DIST, __VA_ARGS__, NULL)

/* An empty folder that is the same throughout a test, and is removed with its files afterwards. */
const char *ms_test_folder(void);

/* The first function of `mir`. With a `cpu` the target is AMDGPU; with NULL it is the text's own.
 */
MsFunction *ms_test_read(const char *mir, const char *cpu);
/* The same from the blocks alone, unindented. */
MsFunction *ms_test_read_body(const char *body, const char *cpu);
/* Runs `PASS[@REVISION]` with its steps, and checks that they replay in both directions. */
MsStage *ms_test_run_pass(const char *pass, MsFunction *function);
/* Checks that the steps hold every edit, lead from before to after, and lead back. */
void ms_test_assert_replays(const MsStage *stage);

/* The blocks as text, with virtual registers renamed in order of first appearance. Two functions
 * that llc printed are the same, up to those names, when these are. */
char *ms_test_canonical_body(const MsFunction *function);

/* For benchmarks: the time used by this process and by its children that have ended. */
double ms_test_processor_seconds(void);
