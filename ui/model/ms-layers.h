/* What features lay over the graphs of a display: marks, gutters, notes and blocks to show alone.
 */
#pragma once

#include "scene/plan/ms-view-options.h"
#include "stage/ms-stage.h"

typedef struct MsLayers MsLayers;

MsLayers *ms_layers_new(void);
void ms_layers_free(MsLayers *layers);

/* As ms_display_set_layer(). Returns whether anything changed. */
bool ms_layers_set(MsLayers *layers, const char *name, MsStage *stage,
                   const MsViewOptions *options);
/* Drops the layers of every stage but these two, which may be NULL. */
void ms_layers_keep_only(MsLayers *layers, const MsStage *a, const MsStage *b);
/* The layers of `stage` as one, in `arena`, with text that is valid until the layers change. */
MsViewOptions ms_layers_merge(const MsLayers *layers, const MsStage *stage, MsArena *arena);
