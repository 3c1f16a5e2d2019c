/* Asks Graphviz's dot for the order of shapes. */
#pragma once

#include "layout/order/ms-shape.h"

#include <gio/gio.h>

typedef struct {
  const MsShape *shape;
  const uint32_t *start; /* The order to start from. */
  uint32_t *answer;      /* The caller frees it, even after a failure. */
} MsShapeQuestion;

/* Answers the questions that have no answer yet, in one run of the worker. A shape that is too
 * large for dot gets its starting order back. */
bool ms_graphviz_answer(MsShapeQuestion *questions, uint32_t n_questions, GCancellable *cancellable,
                        GError **error);
