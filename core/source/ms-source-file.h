/* The bytes of a source. A log, which may be far larger than anything else, is left to be streamed.
 */
#pragma once

#include "source/ms-source.h"

/* Owns its members. */
typedef struct {
  char *name;
  MsSourceKind kind;
  bool is_paste;      /* Its kind is not known until it is unwrapped. */
  bool is_ordinary;   /* `name` is a file that another process can read too. */
  bool llc_can_open;  /* `name` is an ordinary file that holds `bytes`. */
  GBytes *bytes;      /* With a NUL after them. Of a log, only its start if there is a `rest`. */
  GInputStream *rest; /* May be NULL. */
  uint64_t size;      /* 0 if it is not known. */
} MsSourceFile;

bool ms_source_file_open(MsSourceFile *file, const char *path, GError **error);
bool ms_source_file_take_bytes(MsSourceFile *file, const char *name, GBytes *bytes, GError **error);
void ms_source_file_clear(MsSourceFile *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsSourceFile, ms_source_file_clear)
