/* What this folder attaches to each window. The window keeps their state. */
#pragma once

#include "window/ms-window.h"

/* The history of the selected instruction, and the search across passes. */
void ms_trace_attach(MsWindow *window);
/* Live registers, live ranges, dominators and register pressure. */
void ms_overlays_attach(MsWindow *window);
/* The review dialog and table, and the offer to compare two files. */
void ms_review_attach(MsWindow *window);
