#include "inspector/ms-step-list.h"

#include "model/ms-signals.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

/* A step has a row, and another above that if it opens a phase. */
typedef struct {
  uint32_t step;
  bool is_heading;
} Item;

struct _MsStepList {
  AdwBin parent_instance;
  MsDisplay *display;
  MsPlayer *player;
  MsRowList *rows;
  MsStage *stage;
  GArray *items; /* Of Item. */
};

G_DEFINE_FINAL_TYPE(MsStepList, ms_step_list, ADW_TYPE_BIN)

static GtkWidget *create_row(void *owner) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *title = ms_line_label_new(NULL);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_box_append(GTK_BOX(row), title);
  gtk_box_append(GTK_BOX(row), gtk_label_new(NULL));
  return row;
}

static bool has_finding(const MsStage *stage, uint32_t step) {
  for (uint32_t i = 0; i < stage->n_findings; i++) {
    if (stage->findings[i].step == step)
      return true;
  }
  return false;
}

static void fill_sign(MsStepList *self, GtkWidget *label, uint32_t index) {
  const MsStep *step = &self->stage->steps[index];
  bool wrong = has_finding(self->stage, index);
  const char *sign = NULL;
  const char *meaning = NULL;
  if (wrong) {
    sign = "!";
    meaning = _("This step leads to a finding");
  } else if (step->differs_from || index == ms_display_first_difference(self->display)) {
    sign = "≠";
    meaning = _("It goes another way in a comparison");
  } else if (step->kind == MS_STEP_DECLINE) {
    sign = "×";
    meaning = _("The pass declines");
  }
  ms_label_show(label, sign);
  ms_widget_set_tooltip(label, meaning);
  ms_widget_set_class(label, "alarm", wrong);
  ms_widget_set_class(label, "tone-orange", !wrong);
}

static bool fill_row(void *owner, GtkWidget *row, uint32_t position) {
  MsStepList *self = owner;
  if (position >= self->items->len)
    return false;
  Item item = g_array_index(self->items, Item, position);
  const MsStep *step = &self->stage->steps[item.step];
  GtkWidget *title = gtk_widget_get_first_child(row);
  ms_widget_set_class(row, "phase", item.is_heading);
  ms_widget_set_class(title, "dim-label",
                      !item.is_heading && item.step > ms_player_get_step(self->player));
  if (item.is_heading) {
    ms_label_show(title, step->phase);
    ms_label_show(gtk_widget_get_last_child(row), NULL);
  } else {
    ms_label_show(title, step->title ? step->title : step->sentence);
    fill_sign(self, gtk_widget_get_last_child(row), item.step);
  }
  ms_widget_set_tooltip(row, item.is_heading ? NULL : step->sentence);
  return !item.is_heading;
}

static void pick_row(void *owner, uint32_t position) {
  MsStepList *self = owner;
  Item item = g_array_index(self->items, Item, position);
  if (!item.is_heading)
    ms_player_go_to(self->player, item.step);
}

static void list_steps(MsStepList *self, MsStage *stage) {
  G_GNUC_UNUSED g_autoptr(MsStage) old = self->stage;
  self->stage = stage ? ms_stage_ref(stage) : NULL;
  g_array_set_size(self->items, 0);
  const char *phase = NULL;
  for (uint32_t i = 0; stage && i < stage->n_steps; i++) {
    const Item items[] = {{i, true}, {i, false}};
    bool opens = stage->steps[i].phase && g_strcmp0(stage->steps[i].phase, phase) != 0;
    g_array_append_vals(self->items, opens ? items : items + 1, opens ? 2 : 1);
    phase = stage->steps[i].phase;
  }
}

static int compare_items(const void *a, const void *b) {
  const Item *first = a;
  const Item *second = b;
  if (first->step != second->step)
    return first->step < second->step ? -1 : 1;
  return second->is_heading - first->is_heading;
}

static void update(MsStepList *self) {
  MsStage *stage = ms_display_get_stage(self->display);
  if (stage != self->stage) {
    list_steps(self, stage);
    ms_row_list_scroll_to_top(self->rows);
  }
  Item current = {ms_player_get_step(self->player)};
  unsigned position = 0;
  bool found = g_array_binary_search(self->items, &current, compare_items, &position);
  ms_row_list_update(self->rows, self->items->len, found ? position : MS_NO_ROW);
  gtk_widget_set_visible(GTK_WIDGET(self), self->items->len > 0);
}

void ms_step_list_set_display(MsStepList *self, MsDisplay *display) {
  self->display = display;
  self->player = ms_display_get_player(display);
  ms_listen(self->player, "changed", update, self);
  update(self);
}

static void ms_step_list_finalize(GObject *object) {
  MsStepList *self = MS_STEP_LIST(object);
  g_clear_pointer(&self->stage, ms_stage_unref);
  g_array_unref(self->items);
  G_OBJECT_CLASS(ms_step_list_parent_class)->finalize(object);
}

static void ms_step_list_class_init(MsStepListClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_step_list_finalize;
}

static void ms_step_list_init(MsStepList *self) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  self->items = g_array_new(FALSE, FALSE, sizeof(Item));
  self->rows = g_object_new(MS_TYPE_ROW_LIST, NULL);
  ms_row_list_set_up(self->rows, &type, self, _("Steps"));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->rows));
  gtk_widget_add_css_class(GTK_WIDGET(self), "steps");
}
