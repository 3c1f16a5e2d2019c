#include "review/ms-review-cells.h"

#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

/* A row's labels, two to a line. */
typedef enum {
  CELL_NAME,
  CELL_SIZE,
  CELL_PASS,
  CELL_VERDICT,
  CELL_FILE,
  CELL_INSTRS,
  N_CELLS,
} Cell;

GtkWidget *ms_review_cells_new(void) {
  GtkWidget *grid =
      g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "margin-top", 4, "margin-bottom", 4, NULL);
  for (int cell = 0; cell < N_CELLS; cell++) {
    bool is_left = cell % 2 == 0;
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", is_left ? 0.0F : 1.0F, "hexpand", is_left,
                     "ellipsize", is_left ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, NULL);
    gtk_grid_attach(GTK_GRID(grid), label, cell % 2, cell / 2, 1, 1);
  }
  return grid;
}

static void set_cell(GtkWidget *cells, Cell cell, const char *text, const char *style) {
  GtkWidget *label = gtk_grid_get_child_at(GTK_GRID(cells), (int)cell % 2, (int)cell / 2);
  const char *styles[] = {cell > CELL_SIZE ? "caption" : "body", style, NULL};
  ms_label_show(label, text);
  gtk_widget_set_css_classes(label, styles);
}

static const char *summarise(const MsReviewRow *row) {
  switch (row->status) {
  case MS_REVIEW_ADDED:
    return _("function added");
  case MS_REVIEW_REMOVED:
    return _("function removed");
  case MS_REVIEW_FAILED:
    return _("failed");
  default:
    return row->divergence.pass ? row->divergence.pass : _("changed");
  }
}

void ms_review_cells_fill(GtkWidget *cells, const MsReviewRow *row) {
  static const char *const verdict_styles[] = {[MS_VERDICT_OK] = "success",
                                               [MS_VERDICT_UNDECIDED] = "dim-label",
                                               [MS_VERDICT_DIFFERS] = "warning",
                                               [MS_VERDICT_WRONG] = "error"};
  bool failed = row->status == MS_REVIEW_FAILED;
  g_autofree char *file = g_path_get_basename(row->file);
  g_autofree char *size = row->size > 0 ? g_strdup_printf("%u", row->size) : g_strdup(_("flags"));
  g_autofree char *instrs = g_strdup_printf("%u → %u", row->base.n_instrs, row->head.n_instrs);
  g_autofree char *verdict = ms_review_row_verdict(row);

  set_cell(cells, CELL_NAME, row->function ? row->function : file, NULL);
  set_cell(cells, CELL_SIZE, failed ? NULL : size, "heading");
  set_cell(cells, CELL_PASS, summarise(row), failed ? "error" : NULL);
  set_cell(cells, CELL_VERDICT, verdict, verdict_styles[row->head.verdict]);
  set_cell(cells, CELL_FILE, file, "dim-label");
  set_cell(cells, CELL_INSTRS, failed ? NULL : instrs, "dim-label");
}
