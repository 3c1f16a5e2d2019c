/* Splits one statement of assembly into its mnemonic, its words and the kinds of its fields.
 *
 * The table's generator is built with this file too, so that what it learns from LLVM's printers is
 * filed under the same kinds that a reader looks up. It therefore uses no library. Nothing here
 * allocates, and a statement points into its text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  MS_ASM_MAX_WORDS = 192,
  MS_ASM_MAX_FIELDS = 12,
  MS_ASM_MAX_FAMILIES = 26,
};

typedef enum {
  MS_ASM_SYNTAX_PLAIN,
  MS_ASM_SYNTAX_AMDGPU,
  MS_ASM_SYNTAX_ATT,
  MS_ASM_SYNTAX_INTEL,
} MsAsmSyntax;

/* A field is what stands between two commas outside brackets. Its kind is one of these, or the
 * family of its register: a capital letter. */
enum {
  MS_FIELD_VALUE = 'i',
  MS_FIELD_ADDRESS = 'm',
  MS_FIELD_HIDDEN = '?', /* A pattern or an expression that may stand for a register. */
};

/* What else in the text tells one opcode from another. */
typedef enum {
  MS_ASM_LOCK = 1 << 0,
  MS_ASM_REPEAT = 1 << 1,
  MS_ASM_NO_FLAGS = 1 << 2,  /* {nf} */
  MS_ASM_INDIRECT = 1 << 3,  /* *%rax */
  MS_ASM_MASKED = 1 << 4,    /* {%k1}, p0/m */
  MS_ASM_ZEROING = 1 << 5,   /* {z} */
  MS_ASM_WRITEBACK = 1 << 6, /* [sp, #-16]! */
  MS_ASM_LANE = 1 << 7,      /* v0.s[1], in the first field */
} MsAsmMarks;

typedef struct {
  uint32_t number; /* In the table; 0 is none. */
  char family;     /* Registers that some class has together are of one family. */
} MsAsmRegister;

typedef struct {
  const char *start;
  uint32_t length;
  uint32_t reg;    /* 0 unless it is a register. */
  uint8_t field;   /* Below MS_ASM_MAX_FIELDS. */
  bool leads;      /* It is the first register of its field. */
  bool is_pattern; /* It has `{{…}}` or `[[…]]` in it. */
} MsAsmWord;

typedef struct {
  const char *mnemonic; /* After any prefixes. */
  uint32_t mnemonic_length;
  MsAsmMarks marks;
  bool hides_register; /* Some register may not be among the words. */
  char kinds[MS_ASM_MAX_FIELDS + 1];
  uint32_t n_words;
  MsAsmWord words[MS_ASM_MAX_WORDS];
} MsAsmStatement;

typedef struct {
  MsAsmSyntax syntax;
  /* `name` has no `%`. */
  MsAsmRegister (*find_register)(const void *data, const char *name, size_t length);
  const void *data;
} MsAsmLexer;

/* The text from `at` to `end` has no label, and no comment at its end. */
void ms_asm_split(const MsAsmLexer *lexer, const char *at, const char *end,
                  MsAsmStatement *statement);
/* The end of the FileCheck pattern or variable that starts at `at`, or NULL if none does. */
const char *ms_asm_skip_pattern(const char *at, const char *end);
/* The same for a comment in C's manner, which is closed before `end`. */
const char *ms_asm_skip_comment(const char *at, const char *end);
/* Whether the word only modifies the x86 instruction that follows it. */
bool ms_asm_is_prefix(const char *word, size_t length);
