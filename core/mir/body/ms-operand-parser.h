/* Reads one operand of an instruction. */
#pragma once

#include "mir/body/ms-names.h"
#include "mir/debug/ms-metadata.h"

typedef enum {
  MS_DIALECT_MIR,
  MS_DIALECT_DUMP, /* As llc's -print-after-all prints. */
} MsDialect;

/* What the parsers of operands, instructions and blocks share. It owns none of it. */
typedef struct {
  MsScanner *scanner;
  MsNames *names;
  MsDialect dialect;
  bool is_partial; /* The text lacks parts of the function: whole blocks, or a bundle's end. */
  bool is_mixed; /* MIR that may have operands from a dump, as the result of diffing the two has. */
  bool is_midway; /* In the midst of a pass, when a register may show its old class and its new. */
  MsMetadata *metadata;   /* What `debug-location` refers to, or NULL. */
  const MsTarget *target; /* Set by ms_parse_body(). */
} MsParser;

/* How far an operand that is kept as text may run. */
typedef enum {
  MS_SHAPE_STRICT,    /* One of the forms that MIR has; other words are a mistake. */
  MS_SHAPE_ANY_WORDS, /* Anything up to the next comma. */
  MS_SHAPE_DIRECTIVE, /* A CFI directive, which has commas and registers of its own. */
} MsOperandShape;

/* Whether a register, or one of its flags, stands here. */
bool ms_parser_at_register(MsParser *parser);
/* Whether the operands are over: at the line's end, at `::` or at a bundle's brace. */
bool ms_parser_at_operands_end(MsParser *parser);
/* Whether a word such as `debug-location` stands here. */
bool ms_parser_at_trailer(MsParser *parser);
/* Skips text up to the operands' end, or else a comma if `stop_at_comma`, and gives it. */
bool ms_parser_free_text(MsParser *parser, bool stop_at_comma, MsSlice *text);

/* `operand` must be cleared. A class or type that is read goes into the register table too. */
bool ms_parse_register_operand(MsParser *parser, MsOperand *operand);
bool ms_parse_operand(MsParser *parser, MsOperandShape shape, MsOperand *operand);
