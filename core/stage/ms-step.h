/* A step: one decision of a pass, with what to show for it. Its stage owns all of it.
 *
 * Marks, facts and diagrams say what to show and not how, so a new pass needs no new drawing code.
 */
#pragma once

#include "mir/ms-edit.h"

/* A colour's meaning. The scene picks the colour, and text always goes with it. */
typedef enum {
  MS_TONE_NEUTRAL,
  MS_TONE_MUTED, /* Unknown, inactive, not reached. */
  MS_TONE_FOCUS,
  MS_TONE_GOOD,
  MS_TONE_BAD,
  /* Four that only tell things apart, such as the rounding modes, or T, X and Y. */
  MS_TONE_BLUE,
  MS_TONE_ORANGE,
  MS_TONE_PURPLE,
  MS_TONE_TEAL,
} MsTone;

typedef enum {
  MS_MARK_BLOCK,       /* Outlines `block`; `text`, if any, names its role: "bound". */
  MS_MARK_BADGE,       /* A pill in the head of `block`: "in RNE". Ordered by `slot`. */
  MS_MARK_ROW,         /* Tints `instr`; `text`, if any, stands at its right: "needs RTZ". */
  MS_MARK_OPERAND,     /* Boxes operand number `operand` of `instr`. */
  MS_MARK_REGISTER,    /* Colours `reg` wherever it stands. */
  MS_MARK_SPAN,        /* A bracket from `instr` down to `last`, which grows during the step. */
  MS_MARK_EDGE,        /* Tints the edge from `block` to `to`; `text`, if any, is a pill that
                          travels along it during the step. */
  MS_MARK_BLOCK_LANES, /* A strip of `n_lanes` lanes on `block`, lit as in `lanes`. */
  MS_MARK_EDGE_LANES,  /* The same on the edge from `block` to `to`. */
} MsMarkKind;

/* Only the members that its kind names have a meaning. */
typedef struct {
  MsMarkKind kind;
  MsTone tone;
  /* A mark shows during its step alone, unless it is lasting: then it stays, in the finished diff
   * too, until a later lasting one has the same kind, place and `slot`. */
  bool lasting;
  uint8_t slot;
  uint8_t n_lanes;
  MsBlockId block;
  MsBlockId to;
  MsInstrId instr;
  MsInstrId last;
  uint32_t operand;
  MsReg reg;
  uint64_t lanes;
  const char *text;
} MsMark;

/* The `slot` of a mark that is the user's highlight. Those of steps count up from 0, and those that
 * the scene adds, as for a finding, down from the last. */
#define MS_HIGHLIGHT_SLOT (UINT8_MAX / 2)

/* A line of the inspector: "From bb.0", "RTZ". A value with a tone other than neutral is a pill. */
typedef struct {
  const char *label;
  const char *value;
  MsTone tone;
} MsFact;

typedef struct {
  const char *text; /* May be NULL. */
  MsTone tone;
  int8_t reads; /* The lane of the row above from which an arrow comes, or -1. */
} MsLaneCell;

typedef struct {
  const char *label;
  const MsLaneCell *cells; /* One for each lane. */
} MsLaneRow;

/* Rows of lanes: which lane reads which, or a register's value in each. */
typedef struct {
  const char *title;
  uint32_t n_lanes;
  uint32_t n_rows;
  const MsLaneRow *rows;
} MsLaneDiagram;

typedef enum {
  MS_STEP_ANALYSIS, /* The pass learns something. */
  MS_STEP_REWRITE,
  MS_STEP_DECLINE, /* The pass gives up a candidate; `instr` is the one to blame. */
} MsStepKind;

typedef struct {
  MsStepKind kind;
  const char *rule;     /* Names the reason, for scripts and tests: "exec-changed". Untranslated. */
  const char *phase;    /* The heading that it stands under: "Propagation". May be NULL. */
  const char *title;    /* A few words for a list: "bb.1 receives RTZ from bb.0". */
  const char *sentence; /* The caption. */
  /* A revision of the pass that decides otherwise here ("llvm-22", or MS_DEFAULT_REVISION), for the
   * user to compare with; or NULL. */
  const char *differs_from;
  MsBlockId block; /* What the camera looks at. Either may be MS_NO_ID. */
  MsInstrId instr;
  uint32_t n_edits;
  uint32_t n_marks;
  uint32_t n_facts;
  const MsEdit *edits; /* A stretch of the stage's edits. */
  const MsMark *marks;
  const MsFact *facts;
  const MsLaneDiagram *diagram; /* May be NULL. */
} MsStep;

#define MS_DEFAULT_REVISION "default"
