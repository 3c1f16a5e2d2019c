#include "review/ms-review-list.h"

#include <glib/gi18n-lib.h>

#define ROW_KEY "ms-review-row"

GListStore *ms_review_list_new(void) {
  return g_list_store_new(G_TYPE_OBJECT);
}

MsReviewRow *ms_review_item_get_row(void *item) {
  return item ? g_object_get_data(item, ROW_KEY) : NULL;
}

/* Inserting, and never replacing, keeps the selection and the scroll position. */
void ms_review_list_update(GListStore *list, MsReview *review) {
  if (ms_review_progress(review).n_rows == g_list_model_get_n_items(G_LIST_MODEL(list)))
    return;
  g_autoptr(GPtrArray) rows = ms_review_rows(review);
  for (uint32_t start = 0; start < rows->len;) {
    g_autoptr(GObject) listed = g_list_model_get_item(G_LIST_MODEL(list), start);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    for (uint32_t i = start; i < rows->len && rows->pdata[i] != ms_review_item_get_row(listed);
         i++) {
      GObject *item = g_object_new(G_TYPE_OBJECT, NULL);
      g_object_set_data_full(item, ROW_KEY, ms_review_row_ref(rows->pdata[i]),
                             (GDestroyNotify)ms_review_row_unref);
      g_ptr_array_add(items, item);
    }
    if (items->len > 0)
      g_list_store_splice(list, start, 0, items->pdata, items->len);
    start += items->len + 1;
  }
}

static char *searchable_text(GObject *item, void *data) {
  const MsReviewRow *row = ms_review_item_get_row(item);
  g_autofree char *text = g_strjoin(" ", row->file, row->function, row->divergence.pass, NULL);
  return g_utf8_make_valid(text, -1);
}

GtkStringFilter *ms_review_list_new_filter(void) {
  return gtk_string_filter_new(gtk_cclosure_expression_new(
      G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK(searchable_text), NULL, NULL));
}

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

static void set_up_row(GtkListItemFactory *factory, GtkListItem *item, void *data) {
  GtkWidget *grid =
      g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "margin-top", 4, "margin-bottom", 4, NULL);
  for (int cell = 0; cell < N_CELLS; cell++) {
    bool is_left = cell % 2 == 0;
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", is_left ? 0.0F : 1.0F, "hexpand", is_left,
                     "ellipsize", is_left ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE, NULL);
    gtk_grid_attach(GTK_GRID(grid), label, cell % 2, cell / 2, 1, 1);
  }
  gtk_list_item_set_child(item, grid);
}

static void set_cell(GtkListItem *item, Cell cell, const char *text, const char *style) {
  GtkWidget *label =
      gtk_grid_get_child_at(GTK_GRID(gtk_list_item_get_child(item)), (int)cell % 2, (int)cell / 2);
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  const char *styles[] = {cell > CELL_SIZE ? "caption" : "body", style, NULL};
  gtk_label_set_text(GTK_LABEL(label), valid);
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

static void bind_row(GtkListItemFactory *factory, GtkListItem *item, void *data) {
  static const char *const verdict_styles[] = {[MS_VERDICT_OK] = "success",
                                               [MS_VERDICT_UNDECIDED] = "dim-label",
                                               [MS_VERDICT_WRONG] = "error"};
  const MsReviewRow *row = ms_review_item_get_row(gtk_list_item_get_item(item));
  bool failed = row->status == MS_REVIEW_FAILED;
  g_autofree char *file = g_path_get_basename(row->file);
  g_autofree char *size = row->size > 0 ? g_strdup_printf("%u", row->size) : g_strdup(_("flags"));
  g_autofree char *instrs = g_strdup_printf("%u → %u", row->base.n_instrs, row->head.n_instrs);
  g_autofree char *verdict = ms_review_row_verdict(row);

  set_cell(item, CELL_NAME, row->function ? row->function : file, NULL);
  set_cell(item, CELL_SIZE, failed ? NULL : size, "heading");
  set_cell(item, CELL_PASS, summarise(row), failed ? "error" : NULL);
  set_cell(item, CELL_VERDICT, verdict, verdict_styles[row->head.verdict]);
  set_cell(item, CELL_FILE, file, "dim-label");
  set_cell(item, CELL_INSTRS, failed ? NULL : instrs, "dim-label");
}

GtkListItemFactory *ms_review_list_new_factory(void) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
  return factory;
}
