/* Finds the dumps of functions in what llc, opt or clang prints, as it streams by.
 *
 * It takes -print-after-all, -print-before-all and each form of -print-changed under both pass
 * managers, and bare dumps; also when they are indented, quoted, coloured, stamped with times or
 * cut short. It holds one dump at a time. */
#pragma once

#include "assembly/ms-asm-data.h"
#include "base/ms-notices.h"
#include "mir/ms-function.h"

#include <stdbool.h>
#include <stdint.h>

/* What a log is recognised by. */
#define MS_DUMP_START "# Machine code for function "

typedef enum {
  MS_DUMP_BARE,
  MS_DUMP_BEFORE,
  MS_DUMP_AFTER,
  MS_DUMP_REJECTED, /* The verifier shows what it found wrong, after the pass. */
} MsDumpKind;

typedef enum {
  MS_DUMP_NOT_SSA = 1 << 0,
  MS_DUMP_TRACKS_LIVENESS = 1 << 1,
  MS_DUMP_SELECTED = 1 << 2,  /* By GlobalISel. */
  MS_DUMP_CUT_SHORT = 1 << 3, /* Its end is missing, or lines are left out. */
  MS_DUMP_WRAPPED = 1 << 4,   /* A line of it starts where llc starts none. */
  /* Of LLVM IR: it has only some blocks, or is of a function that the pass did not run on. */
  MS_DUMP_OF_LOOP = 1 << 5,
  MS_DUMP_OF_REGION = 1 << 6,
  MS_DUMP_INCIDENTAL = 1 << 7,
} MsDumpFlags;

/* Owns nothing. */
typedef struct {
  MsDumpKind kind;
  MsDumpFlags flags;
  const char *function;
  const char *title; /* Of the pass. NULL in a bare dump. */
  const char *pass;  /* Its argument, or NULL if that is not known. */
  /* Objects and blocks, without indentation, slot indexes, comment lines or blank lines, and with a
   * NUL after them. NULL if llc only says that the pass changed nothing. */
  const char *body;
  size_t length;
  uint32_t n_blocks;
  uint64_t first_line; /* In the log, from 1. */
  uint64_t last_line;
  MsLanguage language;
  const MsAsmData *data; /* Of assembly. It outlives the dump index. */
} MsDump;

/* What these are given is valid during the call, and is UTF-8 but for a dump's body. */
typedef struct {
  bool (*dump)(const MsDump *dump, void *data); /* Returns false if it can take no more. */
  void (*line)(const char *line, void *data);   /* Any other line; NULL where a banner ends them. */
} MsLogEvents;

typedef struct MsLogReader MsLogReader;

/* `notices` gets what is skipped of a log. It is NULL for text that comes straight from llc. */
MsLogReader *ms_log_reader_new(const MsLogEvents *events, MsNotices *notices, void *data);
void ms_log_reader_free(MsLogReader *reader);
/* Otherwise it finds only machine code. */
void ms_log_reader_take_ir(MsLogReader *reader);

/* Returns false, from then on, once a dump is refused or the text is a flood: a line, a dump or a
 * stretch between dumps far longer than llc prints. */
bool ms_log_reader_feed(MsLogReader *reader, const char *bytes, size_t length);
void ms_log_reader_finish(MsLogReader *reader);
/* After that, for reading the same text again. What it has told of is not told twice. */
void ms_log_reader_rewind(MsLogReader *reader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsLogReader, ms_log_reader_free)
