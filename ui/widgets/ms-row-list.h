/* A scrolling list of any number of rows, which are filled in only while they are near the screen.
 *
 * The list holds no data. Its owner says how many rows there are and which one is selected, and is
 * asked to fill a row from its position. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>
#include <stdint.h>

#define MS_TYPE_ROW_LIST (ms_row_list_get_type())
G_DECLARE_FINAL_TYPE(MsRowList, ms_row_list, MS, ROW_LIST, AdwBin)

#define MS_NO_ROW UINT32_MAX

typedef struct {
  GtkWidget *(*create)(void *owner);
  /* Returns whether the row can be picked. `position` may be past the end while the list shrinks.
   */
  bool (*fill)(void *owner, GtkWidget *row, uint32_t position);
  /* The user clicked a row, or moved to it with the keyboard. */
  void (*pick)(void *owner, uint32_t position);
} MsRowListType;

/* `type` must be a constant, and `owner` an ancestor of the list. `name` is for screen readers. */
void ms_row_list_set_up(MsRowList *self, const MsRowListType *type, void *owner, const char *name);
/* Fills every row anew, and scrolls to `selected` if it is another than before. */
void ms_row_list_update(MsRowList *self, uint32_t count, uint32_t selected);
void ms_row_list_scroll_to_top(MsRowList *self);
/* The position of the row that `widget` is part of, or MS_NO_ROW. */
uint32_t ms_row_list_find(MsRowList *self, GtkWidget *widget);
/* The selected row, or NULL if it is far off the screen. */
GtkWidget *ms_row_list_get_selected_row(MsRowList *self);
/* The height of all rows at that width; G_MAXINT while some have no widget. */
int ms_row_list_measure(MsRowList *self, int width);
