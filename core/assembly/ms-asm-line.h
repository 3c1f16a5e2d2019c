/* Takes assembly apart into labels, directives, instructions and comments, and follows its
 * sections. A scanner owns nothing, and its items point into the text. */
#pragma once

#include "assembly/ms-asm-dialect.h"

#define MS_ASM_NUMBER_DIRECTIVES \
  " .byte .short .hword .half .word .long .int .quad .xword .dword .2byte .4byte .8byte .uleb128 "

typedef enum {
  MS_ITEM_LABEL,
  MS_ITEM_DIRECTIVE, /* Also an assignment, or a line for the preprocessor. */
  MS_ITEM_INSTRUCTION,
  MS_ITEM_COMMENT, /* On a line of its own. */
} MsAsmItemKind;

typedef struct {
  MsAsmItemKind kind;
  uint32_t line;
  const char *line_start;
  MsSlice text;    /* A label has no colon. Of a comment: what follows its sign. */
  MsSlice comment; /* With its sign, if nothing else follows the item on its line. */
} MsAsmItem;

/* Set the first three members, and leave the rest zero. */
typedef struct {
  MsIsa isa;
  MsSlice rest;
  uint32_t line; /* The one before `rest`. */
  const char *line_start;
  MsSlice code, comment; /* What is left of the line. */
  bool in_data;          /* The section has no code. */
  bool was_in_data;
} MsAsmScanner;

bool ms_asm_next_item(MsAsmScanner *scanner, MsAsmItem *item);

static inline bool ms_asm_contains(MsSlice slice, const char *text) {
  return memmem(slice.start, slice.length, text, strlen(text)) != NULL;
}

/* A comment's words, without its sign. */
MsSlice ms_asm_comment_text(MsSlice comment);
/* Takes the next word or quoted string off `rest`, and the blanks and commas before it. A string
 * loses its quotes. Empty at the end. */
MsSlice ms_asm_take_word(MsSlice *rest);
/* Whether the slice is one of `words`, which have a space before and after each. */
bool ms_asm_is_one_of(MsSlice slice, const char *words);
/* The digits at the start of `text`, which loses them. False if there are none or too many. */
bool ms_asm_take_number(MsSlice *text, uint32_t *number);

static inline bool ms_asm_is_debug_section(MsSlice name) {
  return ms_slice_has_prefix(name, ".debug_") || ms_slice_is(name, "__DWARF");
}

/* Whether llc starts a block here, with `.LBB0_3:` or `%bb.3:`. */
bool ms_asm_item_block_number(const MsAsmItem *item, uint32_t *number);
/* Whether no object file would name it: `.L3`, `1`, `Ltmp0`. */
bool ms_asm_label_is_local(MsSlice label);
/* Whether a part of `function` starts here, which stands in another section: `f.cold:`. */
bool ms_asm_item_starts_part(const MsAsmItem *item, const char *function);
/* Whether the function's code ends here, unless such a part follows. */
bool ms_asm_item_ends_code(const MsAsmItem *item);
