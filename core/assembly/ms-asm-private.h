/* What the parts of the reader share. It goes in three rounds: the text becomes rows and labels,
 * the labels cut the rows into blocks, and the last rows of each block give its edges. */
#pragma once

#include "assembly/ms-asm-data.h"
#include "mir/debug/ms-loc-reader.h"
#include "mir/ms-function.h"

/* The text of a function, with what only its file knows. Owns nothing. */
typedef struct {
  const char *file; /* For errors. */
  const char *name;
  const char *signature; /* Or NULL. */
  MsSlice text;
  uint32_t lines_before;
  MsTarget *target;
  MsAsmDialect dialect;
  GHashTable *source_files; /* From the number in a `.file` to its name; or NULL. */
  const MsAsmData *data;    /* Or NULL. */
  MsObjects objects;        /* Of text that `is_printed`. */
  bool lacks_comments;
  bool keeps_every_line;
  bool is_printed;
} MsAsmText;

/* `arena` becomes the function's, and must keep the text alive. */
MsFunction *ms_asm_read_text(MsArena *arena, const MsAsmText *text, GError **error);

typedef struct {
  const char *name;    /* NULL for a `%bb.N:` comment. */
  const char *ir_name; /* From llc's comment, or NULL. */
  uint32_t number;     /* llc's, or MS_NO_ID. */
  uint32_t row;        /* The one that follows it. */
  uint32_t line;
  uint32_t block;   /* That it starts or is in; MS_NO_ID after the last row. */
  bool is_target;   /* Control may go there. */
  bool is_at_head;  /* No instruction precedes it in its block. */
  bool is_taken;    /* Its address is a value. */
  bool starts_part; /* It is in another section than the row before it. */
} MsAsmLabel;

/* A number in the data: an entry of a jump table, or of the table of calls that may throw. */
typedef struct {
  const char *table;     /* The label before it, or NULL. */
  MsSlice first, second; /* The first two symbols in it. */
  bool is_in_code;       /* As Arm's pools of literals are. */
} MsAsmDatum;

typedef struct {
  const MsAsmText *text;
  MsArena *arena;
  GPtrArray *rows;        /* MsInstr, which may still change. */
  GArray *labels;         /* MsAsmLabel, in the order of the text. */
  GHashTable *places;     /* From a label's name to its index plus one; of `1:`, the first. */
  GArray *data;           /* MsAsmDatum */
  GArray *objects;        /* MsObject */
  GPtrArray *jump_tables; /* The labels of those among them. */
  bool is_numbered;       /* llc has marked every block. */
  bool in_inline_asm;
  MsLocReader locs;
  const MsDebugLoc *loc; /* Of the rows that follow. */
  uint32_t n_blocks;
  MsBlock **blocks;
} MsAsmReader;

/* The first round, for a stretch of the text. False if that passes a limit. */
bool ms_asm_read_rows(MsAsmReader *reader, MsSlice lines, uint32_t lines_before, GError **error);
/* The first round and the third, for text that `is_printed`. */
bool ms_asm_read_printed_rows(MsAsmReader *reader, GError **error);
void ms_asm_read_printed_edges(MsAsmReader *reader);

void ms_asm_reader_add_label(MsAsmReader *reader, MsAsmLabel label);
/* The label of the code that `name` is, or NULL. */
MsAsmLabel *ms_asm_reader_label(const MsAsmReader *reader, MsSlice name);
/* Sets `blocks`, and turns the operands that name them into MS_OPERAND_BLOCK. */
void ms_asm_make_blocks(MsAsmReader *reader);
/* Also adds the jump tables to `objects`. False if there would be more than MS_MAX_EDGES. */
bool ms_asm_make_edges(MsAsmReader *reader);
void ms_asm_add_constants(MsAsmReader *reader);

typedef struct {
  MsBlockId from, to; /* `to` may be MS_NO_ID. */
} MsAsmJump;

/* Of MsAsmJump: those that name no label, for the caller to free. */
GArray *ms_asm_find_nested_jumps(const MsAsmReader *reader);

/* Gives calls, returns and jumps out of the function the registers of the calling convention. */
void ms_asm_add_conventions(MsAsmReader *reader);

/* The row for an instruction, with no identity yet. `is_opaque` hides its roles. */
MsInstr *ms_asm_row_new(MsArena *arena, const MsAsmDialect *dialect, MsSlice text, bool is_opaque);
/* One for a comment, a directive or a label, that is of the generic opcode `opcode`. */
MsInstr *ms_asm_note_new(MsArena *arena, const MsAsmDialect *dialect, MsSlice text,
                         const char *opcode, bool is_opaque);
/* A copy with each run of blanks made one space, after `lead`. */
char *ms_asm_tidy(MsArena *arena, const char *lead, MsSlice text);

/* How many of the registers of each kind a function's result may need. */
typedef struct {
  uint32_t n_general, n_vector;
} MsAsmResults;

/* UINT32_MAX for each if `signature` is NULL, or does not tell. */
MsAsmResults ms_asm_results(const MsAsmDialect *dialect, const char *signature);
