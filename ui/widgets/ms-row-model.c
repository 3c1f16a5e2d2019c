#include "widgets/ms-row-model.h"

struct _MsRowModel {
  GObject parent_instance;
  unsigned count;
  unsigned selected;
};

static void list_model_init(GListModelInterface *interface);
static void selection_model_init(GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(MsRowModel, ms_row_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static unsigned picked_signal;

MsRowModel *ms_row_model_new(void) {
  return g_object_new(MS_TYPE_ROW_MODEL, NULL);
}

void ms_row_model_resize(MsRowModel *self, unsigned count) {
  unsigned before = self->count;
  unsigned kept = MIN(before, count);
  self->count = count;
  if (count != before)
    g_list_model_items_changed(G_LIST_MODEL(self), kept, before - kept, count - kept);
}

void ms_row_model_select(MsRowModel *self, unsigned position) {
  unsigned changed[] = {self->selected, position};
  self->selected = position;
  for (size_t i = 0; changed[0] != changed[1] && i < G_N_ELEMENTS(changed); i++) {
    if (changed[i] < self->count)
      gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), changed[i], 1);
  }
}

static GType get_item_type(GListModel *model) {
  return G_TYPE_OBJECT;
}

static unsigned get_n_items(GListModel *model) {
  return MS_ROW_MODEL(model)->count;
}

static void *get_item(GListModel *model, unsigned position) {
  return position < MS_ROW_MODEL(model)->count ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static gboolean is_selected(GtkSelectionModel *model, unsigned position) {
  return position == MS_ROW_MODEL(model)->selected;
}

static gboolean select_item(GtkSelectionModel *model, unsigned position, gboolean unselect_rest) {
  g_signal_emit(model, picked_signal, 0, position);
  return TRUE;
}

static void selection_model_init(GtkSelectionModelInterface *interface) {
  interface->is_selected = is_selected;
  interface->select_item = select_item;
}

static void ms_row_model_class_init(MsRowModelClass *klass) {
  picked_signal = g_signal_new("picked", MS_TYPE_ROW_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ms_row_model_init(MsRowModel *self) {
  self->selected = GTK_INVALID_LIST_POSITION;
}
