/* The built-in passes and their revisions. Passes are constants, and any thread may run one. */
#pragma once

#include "stage/ms-recorder.h"

/* A named variant of a pass: a set of switches in its one implementation. */
typedef struct {
  const char *name;    /* MS_DEFAULT_REVISION, "llvm-22", "before-loop-fix" */
  const char *summary; /* What it does differently; marked with N_(). */
  uint32_t switches;   /* The pass's own flags. */
} MsRevision;

typedef struct {
  const char *name;
  const char *summary;         /* Marked with N_(). */
  const char *llc_pass;        /* The pass of llc that does this work. */
  const MsRevision *revisions; /* The default first; ends with one that has no name. */
  /* Why the pass cannot run on `function`, as a translated sentence to free; or NULL if it can. */
  char *(*refuse)(const MsFunction *function);
  void (*run)(MsRecorder *recorder, uint32_t switches);
} MsPass;

/* A pass at one of its revisions, written `PASS` or `PASS@REVISION`. */
typedef struct {
  const MsPass *pass;
  const MsRevision *revision;
} MsPassChoice;

/* Every pass in the order of llc's pipeline, then NULL. */
const MsPass *ms_pass_nth(size_t index);
/* NULL if `pass` has none of that name, or `name` is NULL. */
const MsRevision *ms_revision_find(const MsPass *pass, const char *name);
bool ms_pass_choice_parse(const char *text, MsPassChoice *choice, GError **error);
char *ms_pass_choice_to_string(MsPassChoice choice);

/* Unsuitable input gives a stage with a refusal and no edits. The caller gets a reference. */
MsStage *ms_pass_run(MsPassChoice choice, MsFunction *function, MsRecordMode mode);

/* Refusals that passes share. */
char *ms_pass_refuse_unless_amdgpu(const MsFunction *function);
char *ms_pass_refuse_unless_amdgpu_ssa(const MsFunction *function);
