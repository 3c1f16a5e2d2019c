#include "inspector/ms-step-list.h"

#include "diff/summary/ms-summary.h"
#include "model/ms-signals.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

/* A built-in pass lists its steps, under the names of its phases. A pass of llc lists the lines of
 * its summary, each of which opens into its instances. */
typedef enum {
  ITEM_PHASE,
  ITEM_STEP,
  ITEM_LINE,
  ITEM_INSTANCE,
} ItemKind;

typedef struct {
  ItemKind kind;
  uint32_t step;
  const MsSummaryLine *line;
  const MsInstance *instance;
} Item;

struct _MsStepList {
  AdwBin parent_instance;
  MsDisplay *display;
  MsPlayer *player;
  MsRowList *rows;
  MsStage *stage;
  MsSummary *summary; /* May be NULL. */
  GHashTable *open_lines;
  const MsInstance *picked;
  GArray *items; /* Of Item. */
};

G_DEFINE_FINAL_TYPE(MsStepList, ms_step_list, ADW_TYPE_BIN)

static void list_items(MsStepList *self);
static void update(MsStepList *self);

static void line_clicked(MsStepList *self, GtkWidget *button) {
  uint32_t position = ms_row_list_find(self->rows, button);
  if (position >= self->items->len)
    return;
  const MsSummaryLine *line = g_array_index(self->items, Item, position).line;
  if (!g_hash_table_remove(self->open_lines, line))
    g_hash_table_add(self->open_lines, (void *)line);
  list_items(self);
  update(self);
}

static GtkWidget *create_line_button(MsStepList *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *title = ms_paragraph_label_new(NULL, NULL);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_IMAGE, "pixel-size", 12, NULL));
  gtk_box_append(GTK_BOX(box), title);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "child", box, "hexpand", TRUE, "focus-on-click", FALSE,
                   "css-classes", (const char *const[]){"flat", "summary-line", NULL}, NULL);
  ms_listen(button, "clicked", line_clicked, self);
  return button;
}

static GtkWidget *create_row(void *owner) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *title = ms_line_label_new(NULL);
  gtk_widget_set_hexpand(title, TRUE);
  gtk_box_append(GTK_BOX(row), title);
  gtk_box_append(GTK_BOX(row), create_line_button(owner));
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

static void fill_line(MsStepList *self, GtkWidget *button, const MsSummaryLine *line) {
  GtkWidget *box = gtk_button_get_child(GTK_BUTTON(button));
  bool open = g_hash_table_contains(self->open_lines, line);
  bool is_current = false;
  for (uint32_t i = 0; i < line->n_instances && !is_current; i++)
    is_current = line->instances[i].step == ms_player_get_step(self->player);
  gtk_image_set_from_icon_name(GTK_IMAGE(gtk_widget_get_first_child(box)),
                               open ? "pan-down-symbolic" : "pan-end-symbolic");
  ms_label_show(gtk_widget_get_last_child(box), line->title);
  ms_widget_set_class(button, "current", is_current);
  gtk_accessible_update_state(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_STATE_EXPANDED, open, -1);
}

static char *title_of(MsStepList *self, const Item *item) {
  const MsStep *step = &self->stage->steps[item->step];
  if (item->kind == ITEM_INSTANCE)
    return ms_summary_describe(self->summary, item->instance);
  return item->kind == ITEM_LINE ? NULL
                                 : g_strdup(item->kind == ITEM_PHASE ? step->phase : step->title);
}

static bool is_pickable(const Item *item) {
  return item->kind == ITEM_STEP || item->kind == ITEM_INSTANCE;
}

static bool fill_row(void *owner, GtkWidget *row, uint32_t position) {
  MsStepList *self = owner;
  if (position >= self->items->len)
    return false;
  const Item *item = &g_array_index(self->items, Item, position);
  GtkWidget *label = gtk_widget_get_first_child(row);
  GtkWidget *button = gtk_widget_get_next_sibling(label);
  g_autofree char *title = title_of(self, item);
  ms_label_show(label, title);
  ms_widget_set_class(row, "phase", item->kind == ITEM_PHASE);
  ms_widget_set_class(row, "instance", item->kind == ITEM_INSTANCE);
  ms_widget_set_class(label, "dim-label",
                      is_pickable(item) && item->step > ms_player_get_step(self->player));
  ms_widget_set_tooltip(row, item->kind == ITEM_STEP       ? self->stage->steps[item->step].sentence
                             : item->kind == ITEM_INSTANCE ? title
                                                           : NULL);
  gtk_widget_set_visible(button, item->kind == ITEM_LINE);
  if (item->kind == ITEM_LINE)
    fill_line(self, button, item->line);
  if (is_pickable(item))
    fill_sign(self, gtk_widget_get_last_child(row), item->step);
  else
    ms_label_show(gtk_widget_get_last_child(row), NULL);
  return is_pickable(item);
}

static void pick_row(void *owner, uint32_t position) {
  MsStepList *self = owner;
  Item item = g_array_index(self->items, Item, position);
  if (!is_pickable(&item))
    return;
  self->picked = item.instance;
  ms_player_go_to(self->player, item.step);
  if (item.instance && ms_instance_instr(item.instance))
    ms_display_reveal(self->display,
                      ms_element_instr(item.instance->block, ms_instance_instr(item.instance)->id));
}

static void append(MsStepList *self, Item item) {
  g_array_append_val(self->items, item);
}

static void list_items(MsStepList *self) {
  g_array_set_size(self->items, 0);
  for (uint32_t i = 0; self->summary && i < self->summary->n_lines; i++) {
    const MsSummaryLine *line = &self->summary->lines[i];
    append(self, (Item){.kind = ITEM_LINE, .line = line});
    uint32_t count = g_hash_table_contains(self->open_lines, line) ? line->n_instances : 0;
    for (const MsInstance *instance = line->instances; instance < line->instances + count;
         instance++)
      append(self, (Item){.kind = ITEM_INSTANCE, .step = instance->step, .instance = instance});
  }
  const char *phase = NULL;
  for (uint32_t i = 0; self->stage && !self->summary && i < self->stage->n_steps; i++) {
    if (self->stage->steps[i].phase && g_strcmp0(self->stage->steps[i].phase, phase) != 0)
      append(self, (Item){.kind = ITEM_PHASE, .step = i});
    append(self, (Item){.kind = ITEM_STEP, .step = i});
    phase = self->stage->steps[i].phase;
  }
}

static void take_stage(MsStepList *self, MsStage *stage) {
  G_GNUC_UNUSED g_autoptr(MsStage) old = self->stage;
  self->stage = stage ? ms_stage_ref(stage) : NULL;
  g_clear_pointer(&self->summary, ms_summary_free);
  self->summary = stage ? ms_summary_new(stage) : NULL;
  self->picked = NULL;
  g_hash_table_remove_all(self->open_lines);
  list_items(self);
  ms_row_list_scroll_to_top(self->rows);
}

/* A step may have several instances, of which the one that was picked is the one meant. */
static uint32_t find_current(MsStepList *self) {
  uint32_t step = ms_player_get_step(self->player);
  uint32_t found = MS_NO_ROW;
  for (uint32_t i = 0; step != MS_NO_STEP && i < self->items->len; i++) {
    const Item *item = &g_array_index(self->items, Item, i);
    if (item->step == step && is_pickable(item) &&
        (found == MS_NO_ROW || item->instance == self->picked))
      found = i;
  }
  return found;
}

static void update(MsStepList *self) {
  MsStage *stage = ms_display_get_stage(self->display);
  if (stage != self->stage)
    take_stage(self, stage);
  ms_row_list_update(self->rows, self->items->len, find_current(self));
  gtk_widget_set_visible(GTK_WIDGET(self), self->items->len > 0);
}

void ms_step_list_set_display(MsStepList *self, MsDisplay *display) {
  self->display = display;
  self->player = ms_display_get_player(display);
  ms_listen(self->player, "changed", update, self);
  update(self);
}

int ms_step_list_measure(MsStepList *self, int width) {
  return ms_row_list_measure(self->rows, width);
}

static void ms_step_list_finalize(GObject *object) {
  MsStepList *self = MS_STEP_LIST(object);
  g_clear_pointer(&self->stage, ms_stage_unref);
  g_clear_pointer(&self->summary, ms_summary_free);
  g_hash_table_unref(self->open_lines);
  g_array_unref(self->items);
  G_OBJECT_CLASS(ms_step_list_parent_class)->finalize(object);
}

static void ms_step_list_class_init(MsStepListClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_step_list_finalize;
}

static void ms_step_list_init(MsStepList *self) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  self->items = g_array_new(FALSE, FALSE, sizeof(Item));
  self->open_lines = g_hash_table_new(NULL, NULL);
  self->rows = g_object_new(MS_TYPE_ROW_LIST, NULL);
  ms_row_list_set_up(self->rows, &type, self, _("Steps"));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->rows));
  gtk_widget_add_css_class(GTK_WIDGET(self), "steps");
}
