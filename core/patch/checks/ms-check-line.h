/* One directive of FileCheck, as it stands in a comment of a test. */
#pragma once

#include "patch/ms-line-diff.h"

/* Saved marks depend on these numbers. */
typedef enum {
  MS_DIRECTIVE_PLAIN,
  MS_DIRECTIVE_NEXT,
  MS_DIRECTIVE_EMPTY,
  MS_DIRECTIVE_LABEL,
  MS_DIRECTIVE_OTHER, /* SAME, NOT, DAG or COUNT, which no whole function has. */
} MsDirective;

/* Points into the test. */
typedef struct {
  MsNumberedLine line;
  MsSlice prefix;
  MsSlice pattern; /* Without the blanks around it. */
  MsDirective directive;
  bool is_literal;
} MsCheckLine;

/* False unless the line is a comment that has the form of a directive, whatever its prefix. */
bool ms_check_line_read(MsNumberedLine line, MsCheckLine *check);
/* Whether the line is blank or a comment. */
bool ms_line_is_comment(MsSlice line);
/* Whether it is a comment sign alone, as the scripts put between the checks of two prefixes. */
bool ms_line_is_separator(MsSlice line);
/* Whether it is a directive of assembly that bears on what runs, such as `.long 5`. */
bool ms_line_is_data(MsSlice text);
/* The function that a label names: "f" of `f:`, `name: f`, `{{^}}f:` and `define void @f(`. */
MsSlice ms_label_function(MsSlice pattern);
