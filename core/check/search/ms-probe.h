/* A run that notes which comparisons decided where it went, and which inputs they were about.
 * Private to this folder. */
#pragma once

#include "check/search/ms-reach.h"
#include "emulator/ms-flip.h"

enum {
  MS_MAX_CAUSES = 10,
  MS_MAX_ARGUMENTS = 64,
};

/* A comparison as a run met it. */
typedef struct {
  MsComparands comparison;
  MsInstrId site;
  uint64_t
      outcome; /* In a turning, as it counts there: inverted if the mask is negated on the way. */
  uint64_t arguments[2]; /* Those that each operand depends on: a bit for each of the turning's. */
} MsCause;

/* A place where a run did not go on to `goal`, or went there with no lane on. */
typedef struct {
  uint32_t goal; /* A position, or MS_NO_ID if there is no such place. */
  uint32_t time;
  uint32_t from; /* If what counts is to come there from this block; otherwise MS_NO_ID. */
  bool by_lanes; /* Whether EXEC decided, so that one lane's going there would do. */
  uint32_t n_causes;
  MsCause causes[MS_MAX_CAUSES]; /* The latest first. */
  MsArgument arguments[MS_MAX_ARGUMENTS];
} MsTurning;

typedef struct MsProbe MsProbe;

/* The probe uses `run`, which must outlive it. */
MsProbe *ms_probe_new(MsRun *run);
void ms_probe_free(MsProbe *probe);

/* Takes a run that has just started to its end. With a turning, it gives up and returns false once
 * it is too late to run more of that goal than `known` has. */
bool ms_probe_follow(MsProbe *probe, const MsTurning *turning, const MsReach *known);
/* Where the run could have gone on to more of the block at `goal`. Returns false if nowhere. */
bool ms_probe_find_turning(const MsProbe *probe, uint32_t goal, MsTurning *turning);
/* The same for an edge, which all lanes must take. */
bool ms_probe_find_edge(const MsProbe *probe, MsEdge edge, MsTurning *turning);
/* The same for a run that was cut short, and the way out of its loop. */
bool ms_probe_find_exit(const MsProbe *probe, MsTurning *turning);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsProbe, ms_probe_free)
