/* A row of the list of passes: one pass with its counts, revision and verdict, or a folded run.
 *
 * Signals: `revision-clicked` and `fold-clicked`. */
#pragma once

#include "check/ms-check.h"
#include "timeline/ms-entries.h"

#include <gtk/gtk.h>

#define MS_TYPE_PASS_ROW (ms_pass_row_get_type())
G_DECLARE_FINAL_TYPE(MsPassRow, ms_pass_row, MS, PASS_ROW, GtkBox)

/* Owns nothing. */
typedef struct {
  const MsEntry *entry;
  const MsVerdict *verdict;   /* May be NULL. */
  const MsRevision *compared; /* May be NULL. */
  bool chosen;
} MsPassRowContent;

void ms_pass_row_show_pass(MsPassRow *self, const MsPassRowContent *content);
void ms_pass_row_show_fold(MsPassRow *self, uint32_t n_passes, bool open);
