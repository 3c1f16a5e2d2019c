/* A function as a talk's file has it: its text, and what is needed to read that again. */
#pragma once

#include "mir/ms-function.h"

/* One moment of a function. Owns nothing. */
typedef struct {
  const char *id;
  const char *name;
  MsTargetSpec target;
  MsFunctionHeader header;
  bool is_dump;   /* Its operands are spelled as in llc's logs, which is looser than MIR. */
  bool is_midway; /* It is the result of a step. No file says this. */
  const char *mir;
  MsObjects objects;
} MsFunctionRecord;

/* Without an id. It points into `function`, and `text` gets the body. */
MsFunctionRecord ms_function_record_of(const MsFunction *function, GString *text);
/* `strings` holds what the record points to. An error's place is in the record's text. The caller
 * gets a reference. */
MsFunction *ms_function_record_parse(const MsFunctionRecord *record, MsArena *strings,
                                     GError **error);
