/* Tells what kind of input a file is from how it starts. */
#pragma once

#include "source/ms-source.h"

/* `head` is the start of the file called `name`, or with `is_whole` all of it. A file that Mirscope
 * does not read is an MS_ERROR_WRONG_KIND that says what it is, and what to do about it. */
bool ms_source_kind_detect(const char *name, const char *head, size_t length, bool is_whole,
                           MsSourceKind *kind, GError **error);
