/* A row of the list of passes: one pass with its counts, cost, revision and verdict; a folded run;
 * or the heading of a language.
 *
 * Signals: `revision-clicked` and `fold-clicked`. */
#pragma once

#include "check/ms-check.h"
#include "sidebar/ms-pass-chart.h"
#include "timeline/ms-entries.h"

#include <gtk/gtk.h>

#define MS_TYPE_PASS_ROW (ms_pass_row_get_type())
G_DECLARE_FINAL_TYPE(MsPassRow, ms_pass_row, MS, PASS_ROW, GtkBox)

/* Owns nothing. */
typedef struct {
  const MsEntry *entry;
  const MsVerdict *verdict;   /* May be NULL. */
  const MsRevision *compared; /* May be NULL. */
  const MsPassChart *chart;
  const char *allocated; /* The registers that this run of an allocator is for, or NULL. */
  bool chosen;
} MsPassRowContent;

void ms_pass_row_show_pass(MsPassRow *self, const MsPassRowContent *content);
void ms_pass_row_show_fold(MsPassRow *self, uint32_t n_passes, bool open);
void ms_pass_row_show_language(MsPassRow *self, MsLanguage language);
