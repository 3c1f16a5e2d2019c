/* The columns of a review's table: which there are, and what a row has in each. */
#pragma once

#include "review/ms-review-marks.h"
#include "review/ms-review-order.h"

#include <gtk/gtk.h>

typedef enum {
  MS_COLUMN_FUNCTION,
  MS_COLUMN_FILE,
  MS_COLUMN_TARGET,
  MS_COLUMN_KIND,
  MS_COLUMN_BALANCE,
  MS_COLUMN_PASS,
  MS_COLUMN_VERDICT,
  MS_COLUMN_TO_READ,
  MS_COLUMN_FIGURE, /* And one for each further figure. */
  MS_N_COLUMNS = MS_COLUMN_FIGURE + MS_N_FIGURES,
} MsReviewColumn;

/* A bit for each column that has something to say of `listed`, which are MsDigestRows. */
uint32_t ms_columns_for(const MsDigest *digest, const GPtrArray *listed);
/* As MsReviewOrder takes it, or NULL if the column cannot be sorted by. */
const char *ms_column_sort_key(MsReviewColumn column);
/* Translated: one that fits the column, and one that explains it. */
const char *ms_column_heading(MsReviewColumn column);
const char *ms_column_meaning(MsReviewColumn column);

/* A label for the column's heading or cells. `holder` is the widget to give the column's width. */
GtkWidget *ms_column_label_new(MsReviewColumn column);
void ms_column_size(MsReviewColumn column, GtkWidget *holder);
/* `target` is the one whose figures to show, or "" for the row's worst. */
void ms_column_fill(MsReviewColumn column, GtkWidget *label, const MsDigestRow *listed,
                    const char *target, MsReviewMark mark);
/* The class that colours a balance, or NULL. */
const char *ms_balance_class(MsBalance balance);
