/* Tells what kind of input a file is from how it starts. */
#pragma once

#include "source/ms-source-file.h"

/* Sets the file's `kind` or `is_paste`. `head` is its start, or with `is_whole` all of it. A file
 * that Mirscope does not read is an MS_ERROR_WRONG_KIND that says what it is, and what to do. */
bool ms_source_kind_detect(MsSourceFile *file, const char *head, size_t length, bool is_whole,
                           GError **error);
