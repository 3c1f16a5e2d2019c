/* Makes a test for LLVM's lit out of MIR that llc printed. The caller frees the results. */
#pragma once

#include "mir/file/ms-module.h"

/* The module's text with one function. Others are declared if anything refers to them. */
char *ms_lit_test_extract(const MsModule *module, size_t index, GError **error);

/* `input` under a RUN line with llc's `options`, and CHECK lines for the blocks of `result`, which
 * is what llc makes of it, or NULL. */
char *ms_lit_test_write(const char *const *options, const char *input, const char *result);
