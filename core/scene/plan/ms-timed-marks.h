/* Timed marks: the marks of a stage's steps, its findings and the caller's marks, each with the
 * ticks between which it shows, and listed by the place that it is about. They live in an arena. */
#pragma once

#include "scene/plan/ms-lifetimes.h"

/* More texts than this never show in one place at one time. */
enum {
  MS_MOST_MARKS_SHOWN = 8
};

typedef struct MsTimedMark {
  MsMark mark; /* Its text is clean and cut to length. */
  MsLife life;
  bool untinted;            /* A row's text, with no colour behind the row. */
  const MsFinding *finding; /* The one that it shows, or NULL. */
  struct MsTimedMark *next; /* About the same place, and born no earlier. */
  /* A way past the timed marks that are over: those from here up to `skip` have all died by
   * `last_death`.
   */
  const struct MsTimedMark *skip;
  uint32_t last_death;
} MsTimedMark;

typedef struct {
  MsTimedMark **of_block; /* By identity: outlines, badges and lanes, and timed marks on the edges
                             out of it. */
  MsTimedMark **of_instr; /* By identity: timed marks on the row and on its operands. */
  MsTimedMark *roaming;   /* Registers and spans. */
} MsTimedMarks;

MsTimedMarks ms_timed_marks_new(MsArena *arena, const MsStage *stage, const MsLifetimes *lifetimes,
                                const MsViewOptions *options);

/* Gives a finished list its skips. */
void ms_timed_marks_index(MsTimedMark *timed_marks);

/* The first of an indexed list, from `timed mark` on, that can show during `tick`; or NULL. A list
 * may have a timed mark for each step, so this takes time for the logarithm of its length. */
static inline const MsTimedMark *ms_timed_mark_at(const MsTimedMark *timed, uint32_t tick) {
  while (timed && timed->life.died < tick)
    timed = timed->last_death < tick ? timed->skip : timed->next;
  return timed && timed->life.born <= tick ? timed : NULL;
}

/* The room that a timed mark's text takes in its place, with the gap beside it; 0 if it has none.
 */
double ms_timed_mark_width(const MsTimedMark *timed);
/* The most room that the texts of a block's head, or of a row, ever take at once. */
double ms_timed_marks_width(const MsTimedMark *timed_marks, bool lasting_only);
/* Those of `timed marks` that take such room now, in the order of their slots. Returns their
 * number. */
uint32_t ms_timed_marks_showing(const MsTimedMark *timed_marks, const MsClock *clock,
                                const MsTimedMark *showing[2 * MS_MOST_MARKS_SHOWN]);

/* The tick from which a finding shows. */
uint32_t ms_finding_tick(const MsStage *stage, const MsFinding *finding);
