/* Aims at what one stop of a slide is about. Unlike the canvas's camera, it has a fixed zoom and
 * ends at whole rows. */
#pragma once

#include "scene/plan/ms-placement.h"

/* A graph at one moment, or at the two that stand side by side in one window. Owns nothing. */
typedef struct {
  const MsPlacement *placement;
  uint32_t n_moments;
  MsMoment moments[2];
  bool compared;
} MsCutSubject;

/* Owns nothing. */
typedef struct {
  MsCutSubject subject;
  const MsStage *other; /* The stage beside this one, whose findings matter here too; or NULL. */
  MsSize size;          /* Of the room, in the graph's own pixels. */
  MsRect framed;        /* The part that the speaker chose, or empty. */
  MsRect previous;      /* The last stop's window, to stay at if it will do; or empty. */
} MsShotRequest;

typedef struct {
  MsRect window;   /* As large as the room, or as the graph. */
  MsRect cuts[2];  /* For each moment, the part of that which cuts nothing. */
  MsRect viewport; /* What holds those. */
  double coverage; /* How much is in sight of what the stop is about, from 0 to 1. */
} MsShot;

/* All that is drawn at any moment, without the margin that a canvas would keep. */
MsRect ms_slide_camera_bounds(const MsCutSubject *subject);
MsShot ms_slide_camera_aim(const MsShotRequest *request);
