/* What a document opens, and with which options. */
#pragma once

#include "source/ms-source.h"

/* Owns nothing, unless it is a copy. */
typedef struct {
  const char *name; /* A path, which is then watched; or, with `bytes`, what to call them. */
  GBytes *bytes;    /* May be NULL. A NUL must follow them. */
  MsSourceOptions options;
} MsOrigin;

/* A copy of `origin` and all that it points to. */
MsOrigin *ms_origin_copy(const MsOrigin *origin);
void ms_origin_free(MsOrigin *copy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsOrigin, ms_origin_free)
