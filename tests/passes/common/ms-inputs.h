/* Realistic input for a pass: LLVM's tests of it, and programs that llc compiles up to it.
 *
 * Each source calls `func` once for every module that it has, and skips the test if the corpus or a
 * program that it needs is absent. `llc_pass` is the pass's name in llc. */
#pragma once

#include "ms-test.h"

/* A module and its target. It lives only during the call that hands it over. */
typedef struct {
  const char *label; /* For messages. */
  const char *flags; /* As llc takes them: "-mtriple=amdgcn -mcpu=gfx900". */
  const char *mir;
  bool must_assemble; /* Even where llc fails on it with its own pass. */
} MsInput;

typedef void (*MsInputFunc)(const MsInput *input, void *data);

/* The corpus's .mir files that run the pass, once for each target on their RUN lines. Passes that a
 * RUN line names ahead of it have been run. */
void ms_inputs_corpus_tests(const char *llc_pass, MsInputFunc func, void *data);

/* These stop llc before the pass, for gfx900, gfx90a, gfx1030, gfx1100 and gfx1200. Unless the test
 * is thorough they give a small sample. If $MIRSCOPE_INPUT_CACHE names a folder, what llc made is
 * kept there for the next run. */

/* The corpus's .ll files for AMDGPU, where llc can compile them. */
void ms_inputs_corpus_ir(const char *llc_pass, MsInputFunc func, void *data);
/* The OpenCL files in tests/passes/common/kernels, compiled by clang-22. */
void ms_inputs_kernels(const char *llc_pass, MsInputFunc func, void *data);
/* A sample of libclc's functions. */
void ms_inputs_libclc(const char *llc_pass, MsInputFunc func, void *data);

/* Reads the module for its target. The caller gets a reference. */
MsModule *ms_input_open(const MsInput *input);
