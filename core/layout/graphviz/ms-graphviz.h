/* The Graphviz engine, as seen from outside the worker process that runs it (app/worker).
 *
 * Both ways go whole numbers with spaces between. The request is the number of nodes, then for each
 * its width, its number of successors and those. The reply is each node's row and the x of its
 * middle, then each item's position. */
#pragma once

#include "layout/ms-plan.h"

/* Whether dot takes about 100 ms at most. Size and shape decide, so that a picture repeats. */
bool ms_graphviz_is_quick(const MsFlow *flow);

/* Gives a plan that has its flow dot's rows, and positions and guides. Unless dot's answer is a
 * sound picture, it fails and changes nothing. */
bool ms_graphviz_place(MsPlan *plan, const MsLayoutInput *input, GCancellable *cancellable,
                       GError **error);
