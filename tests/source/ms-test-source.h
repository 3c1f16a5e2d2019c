/* What the tests of sources share. Each fails the test itself. */
#pragma once

#include "ms-test.h"
#include "source/ms-source.h"

#include <string.h>

#define ms_test_program() ms_test_file("source", "data", "program.ll")
#define ms_assert_contains(text, part)                              \
  G_STMT_START {                                                    \
    if (!strstr(text, part))                                        \
      g_error("%s: “%s” is not in “%s”", G_STRLOC, (part), (text)); \
  }                                                                 \
  G_STMT_END

/* Opens text, and does not load it. */
MsSource *ms_test_source_new(const char *name, const char *text, const MsSourceOptions *options,
                             GError **error);
/* Loads text, which may fail if there is an `error`. `arguments` for llc are split at spaces. */
MsSource *ms_test_source_load(const char *text, const char *llc, const char *arguments,
                              GError **error);
char *ms_test_source_read(const char *path);

/* "pass +1 -0 ~2" for each entry that changed the function, and "pass !" for each that failed. */
char *ms_test_source_summary(MsSource *source, size_t function);
size_t ms_test_source_entry(MsSource *source, const char *function, const char *pass,
                            size_t *index);
