/* The state of compiling a table's text, private to this folder: a reader of words, and the
 * growing block of memory.
 *
 * The first error sticks, and every function here then returns something harmless, so the code for
 * a line reads straight through. Appending moves the block: hold MsRefs, not pointers. */
#pragma once

#include "target/ms-table.h"

typedef struct {
  const char *text;
  size_t length;
} MsTableWord;

/* An MsIndex that is being collected. */
typedef struct {
  GArray *entries; /* MsRef */
  GHashTable *by_name;
} MsPendingIndex;

typedef struct {
  const char *file;
  MsTableWord source;
  MsTableWord line; /* What is left of the current one. */
  GError *error;
  GByteArray *block;

  MsArch arch; /* The one being read. */
  MsRef arch_ref;
  MsRef form;
  uint32_t n_generic;
  MsPendingIndex pool_classes;
  GArray *symbols; /* MsSymbol */
  MsPendingIndex arches, opcodes, registers, classes, choices, subregs, features, processors;
  MsPendingIndex names, mnemonics, intel_mnemonics;
  MsRef fields; /* With its flags, for the mnemonics that follow. */
  uint32_t asm_flags;
  bool is_intel;
} MsTableBuilder;

#define MS_BUILDER_AT(builder, Type, ref) ((Type *)(void *)((builder)->block->data + (ref)))

void ms_builder_fail(MsTableBuilder *builder, MsTableWord at, const char *message);

/* Takes the text before the first `separator` from `rest`, and the separator with it. */
MsTableWord ms_word_split(MsTableWord *rest, char separator);
bool ms_word_is(MsTableWord word, const char *text);
/* The next word of the line, which must have one. */
MsTableWord ms_builder_word(MsTableBuilder *builder);
/* The next word, as a list to split at commas: "-" is the empty one. */
MsTableWord ms_builder_list(MsTableBuilder *builder);
bool ms_builder_has_word(const MsTableBuilder *builder);
uint32_t ms_builder_number(MsTableBuilder *builder, MsTableWord word, uint32_t limit);
/* The word's index among `names`, which end with NULL. */
uint32_t ms_builder_keyword(MsTableBuilder *builder, MsTableWord word, const char *const *names);
/* The next word as a list of `names`, with a bit for each. */
uint64_t ms_builder_flags(MsTableBuilder *builder, const char *const *names);
/* The next word as MsOpcodeFlags, and as a list of MsPhysRegs. */
uint32_t ms_builder_opcode_flags(MsTableBuilder *builder);
MsList ms_builder_registers(MsTableBuilder *builder);
/* The next word as ascending ranges, "0-3,8,10-20/2", of uint16_t below `limit`. */
GArray *ms_builder_ranges(MsTableBuilder *builder, uint32_t limit);

/* NULL `data` appends zeros. */
MsRef ms_builder_put(MsTableBuilder *builder, const void *data, size_t size);
MsRef ms_builder_put_text(MsTableBuilder *builder, MsTableWord text);
MsList ms_builder_put_array(MsTableBuilder *builder, GArray *array);
/* Appends `entry`, which starts with an MsTableEntry, and enters it in `index` under a new name. */
MsRef ms_builder_add(MsTableBuilder *builder, MsPendingIndex *index, MsTableWord name,
                     const void *entry, size_t size);
/* Fails, and gives 0, if nothing has that name. */
MsRef ms_builder_find(MsTableBuilder *builder, const MsPendingIndex *index, MsTableWord name);
MsIndex ms_builder_put_index(MsTableBuilder *builder, const MsPendingIndex *index);

/* Compiles the rest of a line about assembly; false if `keyword` begins no such line. */
bool ms_builder_asm_line(MsTableBuilder *builder, MsTableWord keyword);
/* Compiles the rest of a line that only AMDGPU has; false if `keyword` begins no such line. */
bool ms_builder_amdgpu_line(MsTableBuilder *builder, MsTableWord keyword);
/* Reads what follows the counts on a `form` line. */
void ms_builder_amdgpu_form(MsTableBuilder *builder, MsTableForm *form);
void ms_builder_amdgpu_finish(MsTableBuilder *builder);
