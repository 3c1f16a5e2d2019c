/* Cuts the text of one function of LLVM IR into its heading, labels and rows, and knows the names
 * in it. Everything points into the text, which has "\n" line ends and a NUL after it. */
#pragma once

#include "mir/body/ms-scanner.h"

typedef enum {
  MS_IR_LINE_DEFINE, /* What stands between `define` and the body. */
  MS_IR_LINE_LABEL,  /* Without its colon. */
  MS_IR_LINE_ROW,    /* A switch, an invoke or a landing pad has several lines, with comments. */
} MsIrLineKind;

typedef struct {
  MsIrLineKind kind;
  uint32_t number; /* Of its first line. */
  MsSlice text;
  MsSlice comment; /* What follows a row's last `;`. */
} MsIrLine;

/* The MsIrLines up to the closing brace or the scanner's end, to free; or NULL. */
GArray *ms_ir_lines_read(MsScanner *scanner);

/* The name that starts at `at`, past its sigil and with its quotes if it has any. May be empty. */
MsSlice ms_ir_name_at(const char *at);
/* Past the string that opens at `quote`, or at the end of the line if it is not closed. */
const char *ms_ir_skip_string(const char *quote);
/* Where the line at `at` has its comment, or else ends. */
const char *ms_ir_code_end(const char *at);
/* The comma that ends the item at `at`, or else the bracket or the NUL that does. */
const char *ms_ir_item_end(const char *at);
/* The label that the line at `at` starts with, or empty. */
MsSlice ms_ir_label_at(const char *at);
/* The function's name in the text that follows `define`, or empty. */
MsSlice ms_ir_defined_name(const char *heading);

static inline bool ms_ir_is_numbered(const char *name) {
  return g_ascii_isdigit(*name);
}
