/* Reads one function of LLVM IR, of any release, as blocks of rows with values.
 *
 * It follows no grammar, and checks no types. Values are virtual registers. A block's label is its
 * name, or `%7` if it has only a number. A call of an intrinsic has that for its opcode. Metadata
 * attachments are a row's trailer. */
#pragma once

#include "mir/debug/ms-metadata.h"
#include "mir/ms-function.h"

/* Owns nothing. */
typedef struct {
  const char *name;
  MsTarget *target;
  /* From `define` to `}`, or the blocks alone. UTF-8 with "\n" line ends, and a NUL after it. */
  MsSlice text;
  MsMetadata *metadata; /* For the places of rows that have none in a comment. May be NULL. */
  bool is_partial;      /* A block that is only referred to is then empty, and no error. */
  bool is_midway; /* Between two steps, a value that is yet to go may have a name that is taken. */
} MsIrText;

/* The function needs nothing of `text` afterwards. The caller gets a reference. */
MsFunction *ms_ir_read(const MsIrText *text, GError **error);
