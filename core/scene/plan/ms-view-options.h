/* What a graph shows, as far as that decides the size of its boxes. All zeros is the default.
 *
 * The struct owns nothing: whoever keeps one makes a copy with ms_view_options_copy(). */
#pragma once

#include "layout/ms-engine.h"
#include "layout/ms-geometry.h"
#include "scene/ms-element.h"
#include "stage/ms-step.h"

/* How a function is drawn. */
typedef enum {
  MS_FORM_GRAPH,
  MS_FORM_LISTING, /* As text, in layout order. */
  MS_FORM_OUTLINE, /* A small node for each block, without its code. */
} MsForm;

/* The names of the forms in files and on the command line, in their order; then NULL. */
extern const char *const ms_form_names[];

typedef struct {
  uint32_t count;
  const MsBlockId *ids;
} MsBlockSet;

/* The user's words on a block, an instruction or an edge. They get rows of their own, so they
 * never cover code. A note whose element is not in the stage is left out. */
typedef struct {
  MsElement element;
  const char *text;
} MsNote;

/* What stands left of an instruction: a few characters, over a bar. */
typedef struct {
  MsInstrId instr;
  MsTone tone;
  float bar;        /* From 0 to 1. */
  const char *text; /* May be NULL. */
} MsGutterCell;

typedef struct {
  MsForm form;
  MsEngine engine;
  bool one_column; /* A graph's boxes stand one below another, however it branches. */
  bool aligned; /* It stands beside another, so a listing keeps room for all that either shows. */
  uint32_t wrap_width; /* Rows wrap so that no box is wider than this; 0 leaves them whole. */
  /* With `is_still`, it is drawn only at the end of this tick, so a wrapped row keeps no lines for
   * what it is at others. */
  bool is_still;
  uint32_t still_tick;
  bool show_routine; /* `implicit $exec`, memory operands and the like, and lines at full length. */
  bool hide_flag_changes; /* Edits of MS_WEIGHT_FLAGS count as no change. */
  bool changes_only;      /* Folds away the blocks and rows that the stage left alone. */
  bool unfold_all;        /* Folds no long block. */
  MsBlockSet unfolded;    /* Long blocks to show whole. */
  MsBlockSet collapsed;   /* The headers of loops, or entries of regions, to show as one box. */
  MsBlockSet only;        /* If there are any, the only blocks to show. */
  MsSize room; /* What an outline folds and wraps to suit; empty for a page of 1280 × 800. */
  uint32_t n_marks;
  uint32_t n_gutter;
  uint32_t n_notes;
  const MsMark *marks; /* Overlays and highlights, shown at every moment. */
  const MsGutterCell *gutter;
  const MsNote *notes;
} MsViewOptions;

/* A copy that is all in `arena`. NULL gives the default. */
MsViewOptions ms_view_options_copy(MsArena *arena, const MsViewOptions *options);

bool ms_block_set_has(MsBlockSet set, MsBlockId id);
/* `set` with `id` added, or taken out if it was there; in `arena`. */
MsBlockSet ms_block_set_toggle(MsArena *arena, MsBlockSet set, MsBlockId id);
