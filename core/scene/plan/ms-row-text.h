/* An instruction as a row shows it: without routine operands, cut to length, in coloured tokens. */
#pragma once

#include "mir/ms-printer.h"
#include "scene/plan/ms-lifetimes.h"

#include <string.h>

typedef enum {
  MS_SYNTAX_PLAIN,
  MS_SYNTAX_DIM,
  MS_SYNTAX_OPCODE,
  MS_SYNTAX_UNKNOWN_OPCODE,
  MS_SYNTAX_REGISTER,
  MS_SYNTAX_NUMBER,
  MS_SYNTAX_LABEL,
  MS_SYNTAX_SYMBOL,
} MsSyntax;

/* Tokens follow on without gaps. */
typedef struct {
  uint32_t operand; /* Or MS_NO_OPERAND. */
  uint16_t start;   /* In bytes. */
  uint16_t length;
  uint8_t cell;
  uint8_t cells;
  uint8_t syntax; /* An MsSyntax. */
  bool changed;
} MsToken;

struct MsRowText {
  const char *text;
  const char *meaning; /* Its magic numbers, decoded; or NULL. */
  const char *was;     /* What its changed parts used to be, or why they differ; or NULL. */
  const MsToken *tokens;
  uint16_t n_tokens;
  uint8_t cells;
  bool changed; /* It differs from the form that it was compared with. */
};

/* Whether `meaning` or `was` has the text, in either case. */
static inline bool ms_row_text_remarks_on(const MsRowText *line, const char *text) {
  return (line->meaning && strcasestr(line->meaning, text)) ||
         (line->was && strcasestr(line->was, text));
}

/* Makes lines in an arena, and keeps its buffers from one to the next. */
typedef struct MsRowTextMaker MsRowTextMaker;

typedef struct {
  const MsInstr *instr;
  const MsInstr *other; /* A form to mark the differences from, or NULL. */
  bool other_is_older;
  uint64_t pointed_at; /* A bit for each of the first operands that must not be hidden. */
} MsRowTextRequest;

MsRowTextMaker *ms_row_text_maker_new(MsArena *arena, const MsStage *stage,
                                      const MsViewOptions *options);
void ms_row_text_maker_free(MsRowTextMaker *maker);
const MsRowText *ms_row_text_new(MsRowTextMaker *maker, const MsRowTextRequest *request);

/* The cells of an operand, with its flags and class. False if the line does not show it. */
bool ms_row_text_find_operand(const MsRowText *line, uint32_t operand, uint32_t *cell,
                              uint32_t *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsRowTextMaker, ms_row_text_maker_free)
