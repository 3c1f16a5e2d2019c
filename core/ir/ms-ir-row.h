/* Reads one instruction of LLVM IR as a row: its values, blocks and constants are operands, and its
 * types and keywords are the text between them. For the reader's own use. */
#pragma once

#include "ir/ms-ir-lines.h"
#include "mir/ms-instr.h"

/* Where a `%name` stands. */
typedef enum {
  MS_IR_ROLE_RESULT,
  MS_IR_ROLE_LABEL,
  MS_IR_ROLE_ANY, /* A value, a block or a type. */
} MsIrRole;

/* Set the first four members, and leave the rest zero. */
typedef struct {
  MsArena *arena;
  MsScanner *scanner; /* For errors. */
  /* Fills the operand for a name, or returns false if it is that of a type. */
  bool (*resolve)(void *data, MsSlice name, MsIrRole role, MsOperand *operand);
  void *data;
  GString *text;
  GString *shape;
  GArray *operands;
  GHashTable *shared; /* Shapes and opcodes, which many rows have in common. */
} MsIrRowReader;

void ms_ir_row_reader_clear(MsIrRowReader *reader);

/* The name that a row's text defines, or empty. */
MsSlice ms_ir_row_result(MsSlice row);
bool ms_ir_row_ends_block(MsSlice row);
/* The row has no identity or place yet. NULL on an error. */
MsInstr *ms_ir_row_read(MsIrRowReader *reader, const MsIrLine *line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsIrRowReader, ms_ir_row_reader_clear)
