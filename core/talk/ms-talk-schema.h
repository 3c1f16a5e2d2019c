/* The .mirscope format as tables of fields, from which both the reader and the writer work.
 * docs/talk-format.md describes it. A field that has its default value is not written. */
#pragma once

#include "talk/ms-element-path.h"
#include "talk/ms-kept-results.h"
#include "talk/ms-talk.h"

#define MS_TALK_VERSION 3

typedef enum {
  MS_FIELD_TEXT,    /* const char *, of at most `size` bytes unless that is 0. */
  MS_FIELD_PICTURE, /* GBytes *, in base 64. */
  MS_FIELD_FLAG,    /* bool */
  MS_FIELD_WORD,    /* An enum, as one of `words`. */
  MS_FIELD_BYTE,    /* uint8_t */
  MS_FIELD_INDEX,   /* uint32_t */
  MS_FIELD_MASK,    /* uint64_t, in hexadecimal. */
  MS_FIELD_INTEGER, /* int64_t */
  MS_FIELD_FLOAT,
  MS_FIELD_DOUBLE,
  MS_FIELD_STEP,       /* uint32_t, written from 1; the default is MS_NO_STEP. */
  MS_FIELD_LANE_COUNT, /* uint32_t; the length of the MS_FIELD_LANES lists that follow. */
  MS_FIELD_LANE,       /* int8_t; the default is -1. */
  /* MsStage *, as the stage's id. The element paths in the fields that follow are that stage's.
   */
  MS_FIELD_STAGE,
  MS_FIELD_BLOCK, /* MsBlockId, MsInstrId: the default is MS_NO_ID. */
  MS_FIELD_INSTR,
  MS_FIELD_REG,
  MS_FIELD_ELEMENT,
  /* Made of `fields`: */
  MS_FIELD_INLINE,  /* A struct whose fields stand among its parent's. */
  MS_FIELD_MAPPING, /* A struct. */
  MS_FIELD_POINTER, /* A pointer to a struct of `size` bytes, or NULL. */
  MS_FIELD_LIST,  /* A pointer to items of `size` bytes, whose uint32_t count is at `count_offset`.
                   */
  MS_FIELD_LANES, /* The same with one item for each lane. */
} MsFieldType;

typedef struct MsField MsField;
struct MsField {
  const char *key; /* NULL ends a table. "" in a table of one field: the items are bare scalars. */
  MsFieldType type;
  size_t offset;
  bool required;
  bool (*applies)(const void *parent);             /* Whether to write it; NULL for always. */
  bool (*check)(const void *item, GError **error); /* Of each struct that was read, or NULL. */
  const char *const *words;
  const MsField *fields;
  size_t size;
  size_t count_offset;
  bool one_line; /* The struct, or each item, is written in flow style. */
};

/* How to remake a stage: run a built-in pass on `before`, diff `before` with `after`, or neither.
 */
typedef struct {
  const char *id;
  const char *before;
  const char *after;
  const char *pass;
  const char *revision;
  const char *refusal;
  MsKeptResults results; /* With these, the stage is as the file says, whatever a new run does. */
} MsStageRecord;

/* What cannot be remade, and is stored in the same mapping: read once the stage exists. */
typedef struct {
  uint32_t n_steps; /* Of a stage that has results, or no edits, such as a run of the emulator. */
  uint32_t n_findings;
  const MsStep *steps;
  const MsFinding *findings;
} MsStageContents;

/* A stage as the file knows it. Owns its members. */
typedef struct {
  char *id;
  MsStage *stage;
  MsElementPaths *paths;
  bool is_kept; /* It has results, so a later release may not know all that its steps name. */
} MsNamedStage;

MsNamedStage *ms_named_stage_new(const char *id, MsStage *stage);
void ms_named_stage_free(void *data);

extern const MsField ms_function_fields[];       /* MsFunctionRecord */
extern const MsField ms_stage_fields[];          /* MsStageRecord */
extern const MsField ms_stage_contents_fields[]; /* MsStageContents */
extern const MsField ms_talk_fields[];           /* MsTalk */

extern const MsField ms_mark_fields[];  /* MsMark */
extern const MsField ms_block_fields[]; /* A bare MsBlockId */
extern const char *const ms_tone_names[];

static inline void *ms_field_in(const void *parent, size_t offset) {
  return (char *)parent + offset;
}

static inline bool ms_fields_are_bare(const MsField *fields) {
  return fields->type != MS_FIELD_INLINE && fields->key[0] == '\0';
}
