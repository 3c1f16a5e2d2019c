/* The limits on input. Each is far above what a compiler produces; docs/limits.md lists them. */
#pragma once

#include <stddef.h>

#define MS_MAX_FILE_BYTES ((size_t)500 * 1000 * 1000)

enum {
  MS_MAX_FUNCTIONS = 500 * 1000,   /* In one file. */
  MS_MAX_BLOCKS = 1000 * 1000,     /* In one function. */
  MS_MAX_INSTRS = 4 * 1000 * 1000, /* In one function. */
  MS_MAX_EDGES = 4 * 1000 * 1000,  /* In one function of assembly, where tables multiply them. */
  MS_MAX_NUMBER = 0x7fffffff,      /* Of a virtual register or a block. */
  MS_MAX_NESTING = 256,            /* Of brackets in an instruction, and of YAML. */
  MS_MAX_OPERANDS = 1000 * 1000,   /* Of one instruction. */
};

/* Places in the source. Past these a row has none, or a shorter chain of calls. */
enum {
  MS_MAX_INLINING = 256,             /* Frames of one place. */
  MS_MAX_METADATA_BYTES = 64 * 1000, /* Of one node, or of a dump's comment. */
  MS_MAX_PATH_BYTES = 4096,
  MS_MAX_SOURCE_TEXT_BYTES = 16 * 1000 * 1000, /* Of a file that is shown as source. */
  MS_MAX_SOURCE_LINE_BYTES = 2000,             /* What is shown of one of its lines. */
};

/* A patch is held whole, with both versions of each file. */
#define MS_MAX_PATCH_BYTES ((uint64_t)2 * 1000 * 1000 * 1000)

enum {
  MS_MAX_PATCH_FILES = 200 * 1000,
  MS_MAX_RUN_LINES = 500, /* Of one test, that call FileCheck. The checks of others are text. */
  MS_MAX_NOTES_BYTES = 50 * 1000 * 1000,
};

/* A talk is loaded whole, and its stages are made again. */
enum {
  MS_MAX_TALK_BYTES = 100 * 1000 * 1000,
  MS_MAX_TALK_VALUES = 4 * 1000 * 1000, /* Keys, scalars, lists and mappings. */
  MS_MAX_TALK_ITEMS = 100 * 1000,       /* Of one list. */
  MS_MAX_TALK_ROWS = 20 * 1000 * 1000,  /* Blocks and instructions, summed over all stages. */
  MS_MAX_SLIDE_TEXT_BYTES = 100 * 1000, /* Of a slide's Markdown, and of its code. */
  MS_MAX_CODE_STEPS_BYTES = 2000,
  MS_MAX_PICTURE_BYTES = 10 * 1000 * 1000,
  MS_MAX_PICTURE_SIDE = 4096,
  MS_MAX_IMPORTED_PIXELS = 100 * 1000 * 1000, /* Of a file that is scaled down for a slide. */
};
