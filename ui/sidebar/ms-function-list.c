#include "sidebar/ms-function-list.h"

#include "base/ms-symbol.h"
#include "model/ms-signals.h"
#include "sidebar/ms-filter.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

typedef struct {
  size_t function;
  uint32_t n_blocks; /* 0 until the row has been on screen: counting reads the function's text. */
} Item;

struct _MsFunctionList {
  AdwBin parent_instance;
  MsDocument *document;
  MsRowList *rows;
  char *filter;
  MsSource *source;  /* What the items are of. */
  GArray *items;     /* Of Item: the functions that pass the filter, in order. */
  size_t n_filtered; /* How many functions the filter has seen. */
};

G_DEFINE_FINAL_TYPE(MsFunctionList, ms_function_list, ADW_TYPE_BIN)

static GtkWidget *create_row(void *owner) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *name = ms_line_label_new(NULL);
  gtk_widget_set_hexpand(name, TRUE);
  gtk_box_append(GTK_BOX(row), name);
  GtkWidget *detail = gtk_label_new(NULL);
  gtk_widget_add_css_class(detail, "caption");
  gtk_box_append(GTK_BOX(row), detail);
  return row;
}

/* What is wrong with the function, in a word; or NULL. */
static const char *find_trouble(MsFunctionList *self, size_t function) {
  if (ms_document_function_is_broken(self->document, function))
    return _("broken");
  size_t last = ms_source_n_entries(self->source, function) - 1;
  bool ended = ms_source_entry(self->source, function, last).failure_kind == MS_FAILURE_ENDED;
  return ended ? _("unfinished") : NULL;
}

static bool fill_row(void *owner, GtkWidget *row, uint32_t position) {
  MsFunctionList *self = owner;
  if (position >= self->items->len || self->source != ms_document_get_source(self->document))
    return false;
  Item *item = &g_array_index(self->items, Item, position);
  if (item->n_blocks == 0)
    item->n_blocks = ms_source_count_blocks(self->source, item->function);

  GtkWidget *name = gtk_widget_get_first_child(row);
  const char *symbol = ms_source_function_name(self->source, item->function);
  g_autofree char *shortened = ms_symbol_shorten(symbol);
  g_autofree char *whole = ms_symbol_demangle(symbol);
  g_autofree char *tooltip = g_strjoin("\n", whole ? whole : symbol, whole ? symbol : NULL, NULL);
  ms_label_show(name, shortened);
  /* A demangled name has its own part at the end, after its scopes. */
  gtk_label_set_ellipsize(GTK_LABEL(name), whole ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE);
  ms_widget_set_tooltip(row, tooltip);

  GtkWidget *detail = gtk_widget_get_last_child(row);
  const char *trouble = find_trouble(self, item->function);
  g_autofree char *blocks = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u block", "%u blocks", item->n_blocks), item->n_blocks);
  const char *awaited = ms_document_is_loading(self->document) ? _("waiting") : _("not compiled");
  bool is_pending = ms_source_is_pending(self->source, item->function);
  ms_widget_set_class(name, "dim-label", is_pending);
  ms_label_show(detail, trouble ? trouble : is_pending ? awaited : blocks);
  ms_widget_set_class(detail, "dim-label", !trouble);
  ms_widget_set_class(detail, "alarm", trouble != NULL);
  return true;
}

static void pick_row(void *owner, uint32_t position) {
  MsFunctionList *self = owner;
  if (position < self->items->len)
    ms_document_choose_function(self->document,
                                g_array_index(self->items, Item, position).function);
}

static int compare_items(const void *a, const void *b) {
  size_t first = ((const Item *)a)->function;
  size_t second = ((const Item *)b)->function;
  return (first > second) - (first < second);
}

static uint32_t find_chosen(MsFunctionList *self) {
  Item chosen = {ms_document_get_wanted_function(self->document)};
  unsigned position = 0;
  return g_array_binary_search(self->items, &chosen, compare_items, &position) ? position
                                                                               : MS_NO_ROW;
}

static void forget_items(MsFunctionList *self) {
  g_array_set_size(self->items, 0);
  self->n_filtered = 0;
}

static bool matches(MsFunctionList *self, const char *symbol) {
  if (ms_filter_matches(self->filter, symbol))
    return true;
  g_autofree char *whole = ms_symbol_demangle(symbol);
  return ms_filter_matches(self->filter, whole) || ms_symbol_is_named(symbol, self->filter);
}

static void update(MsFunctionList *self) {
  MsSource *source = ms_document_get_source(self->document);
  if (source != self->source) {
    g_clear_pointer(&self->source, ms_source_unref);
    self->source = source ? ms_source_ref(source) : NULL;
    forget_items(self);
  }
  for (; self->n_filtered < ms_document_n_functions(self->document); self->n_filtered++) {
    Item item = {self->n_filtered};
    if (matches(self, ms_source_function_name(source, item.function)))
      g_array_append_val(self->items, item);
  }
  ms_row_list_update(self->rows, self->items->len, find_chosen(self));
  gtk_widget_set_visible(GTK_WIDGET(self), self->items->len > 0);
}

void ms_function_list_set_document(MsFunctionList *self, MsDocument *document) {
  self->document = document;
  ms_listen(document, "functions-changed", update, self);
  ms_listen(document, "function-chosen", update, self);
  ms_listen(ms_document_get_display(document), "shown", update, self);
}

void ms_function_list_set_filter(MsFunctionList *self, const char *filter) {
  g_free(self->filter);
  self->filter = g_strdup(filter);
  forget_items(self);
  update(self);
}

size_t ms_function_list_count(MsFunctionList *self) {
  return self->items->len;
}

void ms_function_list_move(MsFunctionList *self, bool backwards) {
  uint32_t chosen = find_chosen(self);
  if (chosen == MS_NO_ROW)
    pick_row(self, 0);
  else if (!backwards || chosen > 0)
    pick_row(self, backwards ? chosen - 1 : chosen + 1);
}

void ms_function_list_choose_first(MsFunctionList *self) {
  pick_row(self, 0);
}

static void ms_function_list_finalize(GObject *object) {
  MsFunctionList *self = MS_FUNCTION_LIST(object);
  g_clear_pointer(&self->source, ms_source_unref);
  g_array_unref(self->items);
  g_free(self->filter);
  G_OBJECT_CLASS(ms_function_list_parent_class)->finalize(object);
}

static void ms_function_list_class_init(MsFunctionListClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_function_list_finalize;
}

static void ms_function_list_init(MsFunctionList *self) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  self->filter = g_strdup("");
  self->items = g_array_new(FALSE, FALSE, sizeof(Item));
  self->rows = g_object_new(MS_TYPE_ROW_LIST, NULL);
  ms_row_list_set_up(self->rows, &type, self, _("Functions"));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->rows));
}
