/* A few words on a line of source. */
#pragma once

#include "stage/ms-step.h"

/* Owns nothing. */
typedef struct {
  const char *file; /* As in an MsDebugLoc, or a path. */
  uint32_t line;
  MsTone tone;
  const char *text;    /* At the right of the line: "58 live". */
  const char *details; /* Its tooltip, or NULL. */
  bool is_message;     /* The text is a sentence, and gets room of its own below the line. */
} MsLineBadge;
