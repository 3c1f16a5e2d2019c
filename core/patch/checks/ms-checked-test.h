/* One version of a test, with its CHECK lines sorted by function and by RUN line. It points into
 * its text. */
#pragma once

#include "patch/checks/ms-check-line.h"
#include "patch/checks/ms-check-runs.h"

/* What one RUN line expects of a function, from its label on. */
typedef struct {
  uint32_t count;
  const MsCheckLine *const *checks;
} MsCheckBody;

typedef struct {
  const char *name;
  uint64_t key;       /* Of all its lines, as they are written. */
  GPtrArray *checks;  /* Those MsCheckLines, of any prefix, in order. */
  GHashTable *bodies; /* From the index of a run to an MsCheckBody. */
} MsCheckedFunction;

typedef struct {
  MsArena *arena;
  GArray *lines; /* Of MsNumberedLine. */
  MsIrFacts *ir;
  MsCheckRuns runs;
  bool is_generated;    /* By one of LLVM's update scripts. */
  GPtrArray *functions; /* In the order of their first lines. */
  GHashTable *by_name;
  GHashTable *of_yaml; /* The names of its MIR functions. */
} MsCheckedTest;

/* `options` is what the user says of the target. */
MsCheckedTest *ms_checked_test_new(const char *path, MsSlice text, const MsTargetSpec *options);
void ms_checked_test_free(MsCheckedTest *test);

/* Whether the test defines the function, checked or not. */
bool ms_checked_test_has(const MsCheckedTest *test, const char *name);
/* Empty if `function` is NULL, `run` is MS_NO_RUN, or the run expects nothing of it. */
MsCheckBody ms_checked_function_body(const MsCheckedFunction *function, uint32_t run);

/* Whether a line differs that a RUN line of its version has FileCheck read. */
bool ms_check_lines_differ(MsSlice before, MsSlice after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsCheckedTest, ms_checked_test_free)
