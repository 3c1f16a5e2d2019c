/* The widget that shows one row of a review. */
#pragma once

#include "review/ms-review-row.h"

#include <gtk/gtk.h>

GtkWidget *ms_review_cells_new(void);
void ms_review_cells_fill(GtkWidget *cells, const MsReviewRow *row);
