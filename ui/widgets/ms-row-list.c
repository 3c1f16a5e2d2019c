#include "widgets/ms-row-list.h"

#include "model/ms-signals.h"
#include "widgets/ms-row-model.h"
#include "widgets/ms-style.h"

/* A list view makes widgets for some 200 rows however few are in sight, which is more than fits in
 * a frame. So a list grows to that length a few rows at a time. */
enum {
  LIST_PADDING = 10, /* Above and below the rows, in style.css. */
  ROWS_WITH_WIDGETS = 210,
  ROWS_PER_TURN = 24,
};

struct _MsRowList {
  AdwBin parent_instance;
  GtkWidget *view;
  MsRowModel *model;
  GPtrArray *bound; /* Of GtkListItem, not owned. */
  const MsRowListType *type;
  void *owner;
  uint32_t count;
  uint32_t selected;
  bool must_scroll;
  uint32_t lookahead; /* How many rows after the selected one to bring into sight. */
  double page_size;
  unsigned idle;
};

G_DEFINE_FINAL_TYPE(MsRowList, ms_row_list, ADW_TYPE_BIN)

static void fill_item(MsRowList *self, GtkListItem *item) {
  GtkWidget *row = gtk_list_item_get_child(item);
  bool pickable = self->type->fill(self->owner, row, gtk_list_item_get_position(item));
  gtk_list_item_set_selectable(item, pickable);
  gtk_list_item_set_activatable(item, pickable);
  if (gtk_widget_get_parent(row))
    ms_widget_set_class(gtk_widget_get_parent(row), "inert", !pickable);
}

static void set_up_item(MsRowList *self, GtkListItem *item) {
  gtk_list_item_set_child(item, self->type->create(self->owner));
}

static void bind_item(MsRowList *self, GtkListItem *item) {
  g_ptr_array_add(self->bound, item);
  fill_item(self, item);
}

static void unbind_item(MsRowList *self, GtkListItem *item) {
  g_ptr_array_remove_fast(self->bound, item);
}

static void pick(MsRowList *self, unsigned position) {
  if (position < self->count)
    self->type->pick(self->owner, position);
}

static uint32_t count_listed(MsRowList *self) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->model));
}

static void grow(MsRowList *self) {
  uint32_t more = count_listed(self) + ROWS_PER_TURN;
  ms_row_model_resize(self->model,
                      more >= ROWS_WITH_WIDGETS ? self->count : MIN(more, self->count));
}

static void scroll_to(MsRowList *self, uint32_t position) {
  gtk_widget_activate_action(self->view, "list.scroll-to-item", "u", position);
}

/* The arrow keys go on from the row that has the focus, and a screen reader reads that one. */
static void move_focus(MsRowList *self) {
  GtkWidget *row = ms_row_list_get_selected_row(self);
  GtkWidget *focus = gtk_widget_get_focus_child(self->view);
  if (row && focus && gtk_widget_is_focus(focus) && !gtk_widget_has_css_class(focus, "inert"))
    gtk_widget_grab_focus(gtk_widget_get_parent(row));
}

/* Runs after a frame, when the rows have their sizes. */
static gboolean catch_up(void *data) {
  MsRowList *self = data;
  if (self->must_scroll && self->selected < count_listed(self)) {
    self->must_scroll = false;
    scroll_to(self, MIN(self->selected + self->lookahead, count_listed(self) - 1));
    move_focus(self);
  }
  if (count_listed(self) < self->count) {
    grow(self);
    return G_SOURCE_CONTINUE;
  }
  self->idle = 0;
  return G_SOURCE_REMOVE;
}

static void schedule(MsRowList *self) {
  if (!self->idle)
    self->idle = g_idle_add(catch_up, self);
}

static void adjustment_changed(MsRowList *self, GtkAdjustment *adjustment) {
  double before = self->page_size;
  self->page_size = gtk_adjustment_get_page_size(adjustment);
  if (self->page_size < before || before == 0) {
    self->must_scroll = true;
    schedule(self);
  }
}

void ms_row_list_update(MsRowList *self, uint32_t count, uint32_t selected) {
  if (selected != self->selected) {
    self->must_scroll = true;
    self->lookahead = selected > self->selected;
  }
  self->count = count;
  self->selected = selected;
  ms_row_model_resize(self->model, MIN(count, MAX(count_listed(self), ROWS_PER_TURN)));
  ms_row_model_select(self->model, selected);
  for (unsigned i = 0; i < self->bound->len; i++)
    fill_item(self, self->bound->pdata[i]);
  schedule(self);
}

void ms_row_list_scroll_to_top(MsRowList *self) {
  if (count_listed(self) > 0)
    scroll_to(self, 0);
  self->must_scroll = true;
}

uint32_t ms_row_list_find(MsRowList *self, GtkWidget *widget) {
  for (unsigned i = 0; widget && i < self->bound->len; i++) {
    GtkWidget *frame = gtk_widget_get_parent(gtk_list_item_get_child(self->bound->pdata[i]));
    if (widget == frame || gtk_widget_is_ancestor(widget, frame))
      return gtk_list_item_get_position(self->bound->pdata[i]);
  }
  return MS_NO_ROW;
}

GtkWidget *ms_row_list_get_selected_row(MsRowList *self) {
  for (unsigned i = 0; i < self->bound->len; i++) {
    if (gtk_list_item_get_position(self->bound->pdata[i]) == self->selected)
      return gtk_list_item_get_child(self->bound->pdata[i]);
  }
  return NULL;
}

/* The list view would measure its rows at their least width, where text wraps at every word. */
int ms_row_list_measure(MsRowList *self, int width) {
  if (self->bound->len != self->count)
    return G_MAXINT;
  int total = LIST_PADDING;
  for (unsigned i = 0; i < self->bound->len; i++) {
    GtkWidget *row = gtk_widget_get_parent(gtk_list_item_get_child(self->bound->pdata[i]));
    int least_width, height;
    if (!row)
      return G_MAXINT;
    gtk_widget_measure(row, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
    gtk_widget_measure(row, GTK_ORIENTATION_VERTICAL, MAX(width, least_width), NULL, &height, NULL,
                       NULL);
    total += height;
  }
  return total;
}

void ms_row_list_set_up(MsRowList *self, const MsRowListType *type, void *owner, const char *name) {
  self->type = type;
  self->owner = owner;
  ms_widget_set_name_for_readers(self->view, name);
}

static void ms_row_list_dispose(GObject *object) {
  MsRowList *self = MS_ROW_LIST(object);
  g_ptr_array_set_size(self->bound, 0);
  G_OBJECT_CLASS(ms_row_list_parent_class)->dispose(object);
  g_clear_handle_id(&self->idle, g_source_remove);
}

static void ms_row_list_finalize(GObject *object) {
  MsRowList *self = MS_ROW_LIST(object);
  g_object_unref(self->model);
  g_ptr_array_unref(self->bound);
  G_OBJECT_CLASS(ms_row_list_parent_class)->finalize(object);
}

static void ms_row_list_class_init(MsRowListClass *klass) {
  G_OBJECT_CLASS(klass)->dispose = ms_row_list_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_row_list_finalize;
}

static void ms_row_list_init(MsRowList *self) {
  self->bound = g_ptr_array_new();
  self->selected = MS_NO_ROW;
  self->model = ms_row_model_new();
  ms_listen(self->model, "picked", pick, self);

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  ms_listen(factory, "setup", set_up_item, self);
  ms_listen(factory, "bind", bind_item, self);
  ms_listen(factory, "unbind", unbind_item, self);
  self->view = gtk_list_view_new(g_object_ref(GTK_SELECTION_MODEL(self->model)), factory);
  gtk_widget_add_css_class(self->view, "navigation-sidebar");
  ms_listen(self->view, "activate", pick, self);

  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                   GTK_POLICY_NEVER, "propagate-natural-height", TRUE, NULL);
  ms_listen(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)), "changed",
            adjustment_changed, self);
  adw_bin_set_child(ADW_BIN(self), scroller);
}
