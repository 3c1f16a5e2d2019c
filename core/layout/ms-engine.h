/* Who places the boxes of a graph. */
#pragma once

typedef enum {
  MS_ENGINE_AUTO, /* Graphviz for a first picture that it is quick to make; otherwise steady. */
  MS_ENGINE_GRAPHVIZ,
  MS_ENGINE_STEADY,
} MsEngine;

/* The names of the engines in files and on the command line, in their order; then NULL. */
extern const char *const ms_engine_names[];
