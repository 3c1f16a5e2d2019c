/* Draws a graph at one moment. This is a pure function, so any moment can be shown in any order,
 * and an animation can be tested without a display. */
#pragma once

#include "scene/ms-scene.h"
#include "scene/plan/ms-placement.h"

/* All that changes a picture without moving its boxes. All zeros is the whole graph, in light
 * colours and full detail. Owns nothing. */
typedef struct {
  MsTheme theme;
  MsRect viewport;       /* What lies outside may be left out. Empty for everything. */
  double zoom;           /* Decides the level of detail; 0 is 1. */
  MsElement selection;   /* A register lights up its definitions and uses. */
  MsElement range_start; /* In a listing, all from here to the selection is selected too. */
  MsElement hover;       /* What the pointer is on. */
  const char *search;    /* Lights up this text in instructions, whatever its case; or NULL. */
  const GArray *matches; /* What ms_search() found for that, which an outline lights up; or NULL. */
  /* The MsElements of the rows that come from one line of source, by identity; or NULL. */
  const GArray *line_rows;
  const MsFinding *finding; /* Singles out this finding's path; or NULL. */
  bool compared;    /* Before and After stand side by side, so each shows its half of the diff. */
  bool nameless;    /* Leaves out the names of blocks seen from afar, for a minimap. */
  bool stubs;       /* An edge that the viewport cuts says where it leads, or comes from. */
  bool openable;    /* Each row is a group, and what is folded or cut has its opening. */
  bool interactive; /* Draws the controls, and fills the scene's `hits`. */
  /* Boxes and edges on their way from another placement: `glide` runs from 1, there, to 0. */
  const MsPlacement *glide_from;
  double glide;
  MsPoint glide_offset; /* Moves `glide_from`. */
} MsLook;

/* `look` may be NULL. The scene's bounds are the placement's extent. */
MsScene *ms_frame_new(const MsPlacement *placement, MsMoment moment, const MsLook *look);
