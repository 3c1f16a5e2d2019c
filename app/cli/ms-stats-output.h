/* What `stats` prints of one function, as text and as JSON. */
#pragma once

#include "ms-cli.h"
#include "resources/ms-resource-words.h"

/* Owns nothing. The last three are for --details. */
typedef struct {
  const char *name;
  const MsTarget *target;
  MsResources resources;
  const char *peak_pass; /* NULL for an input. */
  GPtrArray *peaks;      /* An MsPeak for each pool in use, the tightest first. */
  MsRemarks remarks;
} MsFunctionStats;

void ms_stats_add_line(GString *out, const MsFunctionStats *stats);
void ms_stats_add_details(GString *out, const MsFunctionStats *stats);
void ms_stats_add_json(JsonBuilder *json, const MsFunctionStats *stats, bool with_details);
