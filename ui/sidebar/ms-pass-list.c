#include "sidebar/ms-pass-list.h"

#include "model/ms-signals.h"
#include "sidebar/ms-filter.h"
#include "sidebar/ms-pass-row.h"
#include "sidebar/ms-revision-popover.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

typedef struct {
  size_t entry;      /* Of a fold or a heading, the first. */
  uint32_t n_folded; /* 0 for a row of one pass. */
  bool is_heading;
} Item;

struct _MsPassList {
  GtkBox parent_instance;
  MsDocument *document;
  MsNavigator *navigator;
  MsRowList *rows;
  MsRevisionPopover *revisions;
  GMenuModel *menu_model;
  GtkPopover *menu; /* Made when it is first needed. */
  char *filter;
  GArray *items;          /* Of Item. */
  GHashTable *open_folds; /* The first entry of each run that the user has opened. */
  uint32_t chosen_row;
};

G_DEFINE_FINAL_TYPE(MsPassList, ms_pass_list, GTK_TYPE_BOX)

static const Item *item_at(MsPassList *self, uint32_t position) {
  return position < self->items->len ? &g_array_index(self->items, Item, position) : NULL;
}

static bool is_open(MsPassList *self, size_t first) {
  return g_hash_table_contains(self->open_folds, GSIZE_TO_POINTER(first));
}

static bool is_pass(const Item *item) {
  return item && item->n_folded == 0 && !item->is_heading;
}

static MsLanguage language_of(MsPassList *self, size_t entry) {
  return ms_navigator_entry(self->navigator, entry)->about.language;
}

/* A timeline that is in one language throughout needs no headings. */
static void append_heading(MsPassList *self, size_t entry) {
  const MsTimeline *timeline = ms_navigator_get_timeline(self->navigator);
  const Item *last = item_at(self, self->items->len - 1);
  if (last ? language_of(self, last->entry) != language_of(self, entry)
           : language_of(self, 0) != language_of(self, timeline->n_source_entries - 1))
    g_array_append_vals(self->items, &(Item){.entry = entry, .is_heading = true}, 1);
}

static void append(MsPassList *self, size_t entry, uint32_t n_folded) {
  append_heading(self, entry);
  if (n_folded == 0 && entry == ms_navigator_get_chosen(self->navigator))
    self->chosen_row = self->items->len;
  Item item = {entry, n_folded};
  g_array_append_val(self->items, item);
}

static bool is_quiet(MsPassList *self, size_t index) {
  const MsEntry *entry = ms_navigator_entry(self->navigator, index);
  return entry && index > 0 && !entry->required && !ms_entry_is_eventful(entry);
}

static void append_run(MsPassList *self, size_t first, size_t end) {
  if (end - first > 1)
    append(self, first, end - first);
  for (size_t i = first; i < end && (end - first == 1 || is_open(self, first)); i++)
    append(self, i, 0);
}

/* The chosen pass is never folded away: it splits its run, unless that is open. */
static void list_folded(MsPassList *self) {
  size_t chosen = ms_navigator_get_chosen(self->navigator);
  for (size_t i = 0, end = 0; i < ms_navigator_n_entries(self->navigator); i = MAX(end, i + 1)) {
    end = i;
    while (is_quiet(self, end) && language_of(self, end) == language_of(self, i) &&
           (end != chosen || is_open(self, i)))
      end++;
    append_run(self, i, MAX(end, i + 1));
  }
}

static bool matches(MsPassList *self, size_t index) {
  const MsSourceEntry *about = &ms_navigator_entry(self->navigator, index)->about;
  return ms_filter_matches(self->filter, about->pass ? about->pass : _("Input")) ||
         ms_filter_matches(self->filter, about->title);
}

static void list_matches(MsPassList *self) {
  for (size_t i = 0; i < ms_navigator_n_entries(self->navigator); i++) {
    if (matches(self, i) || i == ms_navigator_get_chosen(self->navigator))
      append(self, i, 0);
  }
}

static void update(MsPassList *self) {
  g_array_set_size(self->items, 0);
  self->chosen_row = MS_NO_ROW;
  if (self->filter[0] != '\0')
    list_matches(self);
  else
    list_folded(self);
  ms_row_list_update(self->rows, self->items->len, self->chosen_row);
}

static void close_folds(MsPassList *self) {
  g_hash_table_remove_all(self->open_folds);
  update(self);
}

static void pick_row(void *owner, uint32_t position) {
  MsPassList *self = owner;
  const Item *item = item_at(self, position);
  if (is_pass(item))
    ms_navigator_choose(self->navigator, item->entry);
}

/* The chosen row, or the part of the list that is nearest to it. */
static GdkRectangle locate_chosen(MsPassList *self) {
  GtkWidget *list = GTK_WIDGET(self);
  GtkWidget *row = ms_row_list_get_selected_row(self->rows);
  graphene_rect_t bounds;
  int middle = 0;
  if (row && gtk_widget_compute_bounds(row, list, &bounds))
    middle = (int)(bounds.origin.y + bounds.size.height / 2);
  return (GdkRectangle){0, CLAMP(middle, 0, gtk_widget_get_height(list) - 1),
                        gtk_widget_get_width(list), 1};
}

/* Without a point, beside the chosen row. */
static void pop_up(MsPassList *self, GtkPopover *popover, const GdkRectangle *point) {
  GdkRectangle row = locate_chosen(self);
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || row.width == 0)
    return;
  gtk_popover_set_pointing_to(popover, point ? point : &row);
  gtk_popover_popup(popover);
}

static gboolean show_revisions_once_placed(GtkWidget *widget, GdkFrameClock *clock, void *data) {
  MsPassList *self = MS_PASS_LIST(widget);
  if (gtk_widget_get_mapped(widget) && gtk_widget_get_width(widget) == 0)
    return G_SOURCE_CONTINUE;
  if (ms_revision_popover_fill(self->revisions, self->navigator))
    pop_up(self, GTK_POPOVER(self->revisions), NULL);
  return G_SOURCE_REMOVE;
}

/* The sidebar may have been hidden until just now. */
void ms_pass_list_show_revisions(MsPassList *self) {
  if (show_revisions_once_placed(GTK_WIDGET(self), NULL, NULL) == G_SOURCE_CONTINUE)
    gtk_widget_add_tick_callback(GTK_WIDGET(self), show_revisions_once_placed, NULL, NULL);
}

static void revision_clicked(MsPassList *self, GtkWidget *row) {
  pick_row(self, ms_row_list_find(self->rows, row));
  ms_pass_list_show_revisions(self);
}

static void fold_clicked(MsPassList *self, GtkWidget *row) {
  const Item *item = item_at(self, ms_row_list_find(self->rows, row));
  if (item && !g_hash_table_remove(self->open_folds, GSIZE_TO_POINTER(item->entry)))
    g_hash_table_add(self->open_folds, GSIZE_TO_POINTER(item->entry));
  update(self);
}

static void show_menu(MsPassList *self, const GdkRectangle *point) {
  if (!self->menu)
    self->menu = ms_context_menu_new(GTK_BOX(self), self->menu_model);
  pop_up(self, self->menu, point);
}

static void right_clicked(MsPassList *self, int n_presses, double x, double y) {
  GtkWidget *target = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
  uint32_t position = ms_row_list_find(self->rows, target);
  const Item *item = item_at(self, position);
  if (!is_pass(item))
    return;
  pick_row(self, position);
  show_menu(self, &(GdkRectangle){(int)x, (int)y, 1, 1});
}

static gboolean menu_key_pressed(GtkWidget *widget, GVariant *arguments, void *data) {
  show_menu(MS_PASS_LIST(widget), NULL);
  return TRUE;
}

static GtkWidget *create_row(void *owner) {
  GtkWidget *row = g_object_new(MS_TYPE_PASS_ROW, NULL);
  ms_listen(row, "revision-clicked", revision_clicked, owner);
  ms_listen(row, "fold-clicked", fold_clicked, owner);
  return row;
}

static bool fill_row(void *owner, GtkWidget *row, uint32_t position) {
  MsPassList *self = owner;
  const Item *item = item_at(self, position);
  if (!item)
    return false;
  if (item->is_heading) {
    ms_pass_row_show_language(MS_PASS_ROW(row), language_of(self, item->entry));
    return false;
  }
  if (item->n_folded > 0) {
    ms_pass_row_show_fold(MS_PASS_ROW(row), item->n_folded, is_open(self, item->entry));
    return false;
  }
  bool chosen = position == self->chosen_row;
  const MsTimeline *timeline = ms_navigator_get_timeline(self->navigator);
  g_auto(MsPassChart) chart = ms_pass_chart_of(ms_gauge_of(self->document), timeline, item->entry);
  MsPassRowContent content = {
      .entry = ms_navigator_entry(self->navigator, item->entry),
      .verdict = ms_checker_get_verdict(ms_document_get_checker(self->document), item->entry),
      .compared = chosen ? ms_navigator_get_compared(self->navigator) : NULL,
      .chart = &chart,
      .allocated = ms_timeline_allocated_kind(timeline, item->entry),
      .chosen = chosen,
  };
  ms_pass_row_show_pass(MS_PASS_ROW(row), &content);
  return true;
}

void ms_pass_list_set_document(MsPassList *self, MsDocument *document, GMenuModel *menu) {
  self->document = document;
  self->navigator = ms_document_get_navigator(document);
  self->menu_model = menu;
  /* The gauge is made first, so that it hears of a new timeline before the list does. */
  ms_listen(ms_gauge_of(document), "changed", update, self);
  ms_listen(self->navigator, "changed", update, self);
  ms_listen(document, "function-chosen", close_folds, self);
  ms_listen(ms_document_get_checker(document), "changed", update, self);
}

void ms_pass_list_set_filter(MsPassList *self, const char *filter) {
  g_free(self->filter);
  self->filter = g_strdup(filter);
  update(self);
}

void ms_pass_list_move(MsPassList *self, bool backwards) {
  uint32_t position = self->chosen_row;
  do
    position = backwards ? position - 1 : position + 1;
  while (item_at(self, position) && !is_pass(item_at(self, position)));
  pick_row(self, position);
}

/* Of the first pass that matches, the run that did the work. */
void ms_pass_list_choose_first(MsPassList *self) {
  const MsSourceEntry *best = NULL;
  size_t chosen = 0;
  for (size_t i = 0; i < ms_navigator_n_entries(self->navigator); i++) {
    const MsSourceEntry *run = &ms_navigator_entry(self->navigator, i)->about;
    if (best ? g_strcmp0(run->pass, best->pass) == 0 && ms_source_entry_outranks(run, best)
             : matches(self, i)) {
      best = run;
      chosen = i;
    }
  }
  if (best)
    ms_navigator_choose(self->navigator, chosen);
}

static void ms_pass_list_finalize(GObject *object) {
  MsPassList *self = MS_PASS_LIST(object);
  g_hash_table_unref(self->open_folds);
  g_array_unref(self->items);
  g_free(self->filter);
  G_OBJECT_CLASS(ms_pass_list_parent_class)->finalize(object);
}

static void ms_pass_list_class_init(MsPassListClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_pass_list_finalize;
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Menu, 0, menu_key_pressed, NULL);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, menu_key_pressed, NULL);
}

static void ms_pass_list_init(MsPassList *self) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  self->filter = g_strdup("");
  self->items = g_array_new(FALSE, FALSE, sizeof(Item));
  self->open_folds = g_hash_table_new(NULL, NULL);
  self->chosen_row = MS_NO_ROW;
  self->rows = g_object_new(MS_TYPE_ROW_LIST, NULL);
  ms_row_list_set_up(self->rows, &type, self, _("Passes"));
  self->revisions = g_object_new(MS_TYPE_REVISION_POPOVER, NULL);

  gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->revisions));

  GtkGesture *click = gtk_gesture_click_new();
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
  ms_listen(click, "pressed", right_clicked, self);
  gtk_widget_add_controller(GTK_WIDGET(self->rows), GTK_EVENT_CONTROLLER(click));
}
