/* The rows of a review as a list model, and the widgets that show them. */
#pragma once

#include "review/ms-review.h"

#include <gtk/gtk.h>

/* The caller gets a reference to each of these. */
GListStore *ms_review_list_new(void);
GtkListItemFactory *ms_review_list_new_factory(void);
/* Passes the items whose function, file or pass has the text that it is given. */
GtkStringFilter *ms_review_list_new_filter(void);

/* Adds the rows that the review has gained. */
void ms_review_list_update(GListStore *list, MsReview *review);
/* The row of an item of the list; NULL for NULL. */
MsReviewRow *ms_review_item_get_row(void *item);
