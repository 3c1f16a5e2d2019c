/* Cues: the marks of a stage's steps, its findings and the caller's marks, each with the ticks
 * between which it shows, and listed by the place that it is about. They live in an arena. */
#pragma once

#include "scene/ms-history.h"

/* More texts than this never show in one place at one time. */
enum {
  MS_MOST_CUES_SHOWN = 8
};

typedef struct MsCue {
  MsMark mark; /* Its text is clean and cut to length. */
  MsLife life;
  bool untinted;            /* A row's text, with no colour behind the row. */
  const MsFinding *finding; /* The one that it shows, or NULL. */
  struct MsCue *next;       /* About the same place, and born no earlier. */
  /* A way past the cues that are over: those from here up to `skip` have all died by `last_death`.
   */
  const struct MsCue *skip;
  uint32_t last_death;
} MsCue;

typedef struct {
  MsCue **of_block; /* By identity: outlines, badges and lanes, and cues on the edges out of it. */
  MsCue **of_instr; /* By identity: cues on the row and on its operands. */
  MsCue *roaming;   /* Registers and spans. */
} MsCues;

MsCues ms_cues_new(MsArena *arena, const MsStage *stage, const MsHistory *history,
                   const MsViewOptions *options);

/* Gives a finished list its skips. */
void ms_cues_index(MsCue *cues);

/* The first of an indexed list, from `cue` on, that can show during `tick`; or NULL. A list may
 * have a cue for each step, so this takes time for the logarithm of its length. */
static inline const MsCue *ms_cue_at(const MsCue *cue, uint32_t tick) {
  while (cue && cue->life.died < tick)
    cue = cue->last_death < tick ? cue->skip : cue->next;
  return cue && cue->life.born <= tick ? cue : NULL;
}

/* The room that a cue's text takes in its place, with the gap beside it; 0 if it has none. */
double ms_cue_width(const MsCue *cue);
/* The most room that the texts of a block's head, or of a row, ever take at once. */
double ms_cues_width(const MsCue *cues, bool lasting_only);
/* Those of `cues` that take such room now, in the order of their slots. Returns their number. */
uint32_t ms_cues_showing(const MsCue *cues, const MsClock *clock,
                         const MsCue *showing[2 * MS_MOST_CUES_SHOWN]);

/* The tick from which a finding shows. */
uint32_t ms_finding_tick(const MsStage *stage, const MsFinding *finding);
