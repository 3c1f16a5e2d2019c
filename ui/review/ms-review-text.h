/* Shows the lines of a plain diff, for a row that is not code. */
#pragma once

#include "review/ms-review-row.h"

#include <gtk/gtk.h>

GtkWidget *ms_review_text_new(const MsReviewRow *row);
