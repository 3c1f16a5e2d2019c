/* What the tests of LLVM IR share. Each fails the test itself. */
#pragma once

#include "ms-test-source.h"

/* NULL, with an `error`, if the text cannot be read. */
MsFunction *ms_test_ir_read(const char *text, GError **error);
char *ms_test_ir_print(const MsFunction *function);
/* What a program prints on both of its streams. `command` is split at spaces. */
char *ms_test_ir_tool(const char *command, const char *input);
/* Checks every stage of the source: it replays, has its entry's counts, and ends in the identities
 * that the next one starts with. */
void ms_test_ir_walk(MsSource *source);
