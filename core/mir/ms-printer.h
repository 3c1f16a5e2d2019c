/* Prints instructions and functions as MIR. Everything appends to a string that the caller owns. */
#pragma once

#include "mir/ms-function.h"

typedef enum {
  MS_SPAN_PUNCTUATION,
  MS_SPAN_FLAG, /* Of the instruction or of an operand. */
  MS_SPAN_OPCODE,
  MS_SPAN_VALUE,  /* An operand's register, number, block or spelling: see the operand's kind. */
  MS_SPAN_DETAIL, /* A class, type, tie or comment. */
  MS_SPAN_TRAILER,
  MS_SPAN_MEMORY,
  MS_SPAN_PLACE, /* In the source. */
} MsSpanKind;

#define MS_NO_OPERAND UINT32_MAX

/* A stretch of a printed instruction, in bytes of the string. Spans follow on without gaps. */
typedef struct {
  MsSpanKind kind;
  uint32_t operand; /* The operand that it is part of, or MS_NO_OPERAND. */
  uint32_t start;
  uint32_t length;
} MsSpan;

/* What becomes of `debug-location !7` where the row's place in the source is known. */
typedef enum {
  MS_PLACE_AS_WRITTEN,
  MS_PLACE_NAMED, /* It gives way to a comment at the end: "; gemm.cl:162:5". */
  MS_PLACE_HIDDEN,
} MsPlaceStyle;

typedef struct {
  const bool *hidden; /* For each operand, whether to leave it out. NULL shows all. */
  bool hide_trailer;
  bool hide_memory;
  MsPlaceStyle place;
  GArray *spans; /* If not NULL, gets the MsSpans. */
} MsPrintOptions;

/* One line, without indentation, bundle braces or newline. `options` may be NULL. */
void ms_print_instr(GString *out, const MsInstr *instr, const MsPrintOptions *options);
char *ms_instr_to_string(const MsInstr *instr);
/* The same for people to read, with its place named. */
char *ms_instr_describe(const MsInstr *instr);
/* An operand's value alone, as a sentence would name it: "%3.sub0", "$vgpr1", "15", "%bb.2". */
char *ms_operand_to_string(const MsOperand *operand);

/* The blocks, as they stand under `body:`, each line indented by `indent` or more. */
void ms_print_body(GString *out, const MsFunction *function, uint32_t indent);
/* The same for text that is to be read again without its module: a comment gives each row's place.
 */
void ms_print_body_with_places(GString *out, const MsFunction *function, bool with_folders);
/* A whole YAML document, from `---` to `...`. One that came from a dump has those comments. */
void ms_print_function(GString *out, const MsFunction *function);
