#include "review/ms-review-table.h"

#include "model/ms-signals.h"
#include "review/ms-review-columns.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  COLUMN_SPACING = 6,
  CHECK_WIDTH = 26,
};

/* A menu whose items stand for the values of a setting. */
typedef struct {
  GtkDropDown *menu;
  GPtrArray *values;
} Filter;

struct _MsReviewTable {
  AdwBin parent_instance;
  GtkDropDown *kind;
  GtkDropDown *target;
  GtkEditable *search;
  GtkCheckButton *hides_seen;
  GtkWidget *group;
  GtkLabel *count;
  GtkBox *headings;
  MsRowList *list;
  GtkWidget *empty;
  GtkWidget *marks;
  GtkCheckButton *seen;
  GtkEditable *note;
  GtkWidget *outdated;
  MsReviewState *state;
  Filter filters[2]; /* By setting: the kind, and the target. */
  uint32_t columns;
  bool is_filling; /* So a control's signal is not the user's doing. */
};

G_DEFINE_FINAL_TYPE(MsReviewTable, ms_review_table, ADW_TYPE_BIN)

static const MsDigestRow *row_at(MsReviewTable *self, uint32_t position) {
  const GPtrArray *listed = ms_review_state_get_listed(self->state);
  return position < listed->len ? listed->pdata[position] : NULL;
}

static MsReviewMark mark_of(MsReviewTable *self, const MsDigestRow *row) {
  return ms_review_marks_get(row ? ms_review_state_get_marks(self->state) : NULL,
                             row ? row->row->key : "");
}

static void set_seen(MsReviewTable *self, const MsDigestRow *row, GtkCheckButton *check) {
  MsReviewMark mark = mark_of(self, row);
  mark.is_seen = gtk_check_button_get_active(check);
  if (row && !self->is_filling)
    ms_review_state_mark(self->state, row->row->key, row->row, mark);
}

/* Rows. */

static void row_toggled(MsReviewTable *self, GtkCheckButton *check) {
  if (!self->is_filling)
    set_seen(self, row_at(self, ms_row_list_find(self->list, GTK_WIDGET(check))), check);
}

static gboolean tell_of_row(MsReviewTable *self, int x, int y, gboolean by_key, GtkTooltip *tooltip,
                            GtkWidget *cells) {
  const MsDigestRow *listed = row_at(self, ms_row_list_find(self->list, cells));
  if (!listed)
    return false;
  const MsReviewRow *row = listed->row;
  g_autofree char *targets = ms_review_row_targets(row);
  g_autofree char *text =
      g_strdup_printf("%.300s\n%.300s\n%.300s", row->function ?: "", row->file, targets);
  g_autofree char *valid = g_utf8_make_valid(g_strstrip(text), -1);
  gtk_tooltip_set_text(tooltip, valid);
  return true;
}

static GtkWidget *create_row(void *owner) {
  GtkWidget *cells =
      g_object_new(GTK_TYPE_BOX, "spacing", COLUMN_SPACING, "has-tooltip", true, NULL);
  GtkWidget *check =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "width-request", CHECK_WIDTH, "focusable", false, NULL);
  ms_widget_set_name_for_readers(check, _("Seen"));
  ms_listen(check, "toggled", row_toggled, owner);
  ms_listen(cells, "query-tooltip", tell_of_row, owner);
  gtk_box_append(GTK_BOX(cells), check);
  return cells;
}

static void make_cells(MsReviewTable *self, GtkWidget *cells) {
  GtkWidget *check = gtk_widget_get_first_child(cells);
  while (gtk_widget_get_next_sibling(check))
    gtk_box_remove(GTK_BOX(cells), gtk_widget_get_next_sibling(check));
  for (MsReviewColumn column = 0; column < MS_N_COLUMNS; column++) {
    if (!(self->columns >> column & 1))
      continue;
    gtk_box_append(GTK_BOX(cells), ms_column_label_new(column));
    ms_column_size(column, gtk_widget_get_last_child(cells));
  }
  g_object_set_data(G_OBJECT(cells), "columns", GUINT_TO_POINTER(self->columns));
}

static bool fill_row(void *owner, GtkWidget *cells, uint32_t position) {
  MsReviewTable *self = owner;
  const MsDigestRow *row = row_at(self, position);
  if (!row)
    return false;
  if (GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(cells), "columns")) != self->columns)
    make_cells(self, cells);
  MsReviewMark mark = mark_of(self, row);
  GtkWidget *cell = gtk_widget_get_first_child(cells);
  bool was_filling = self->is_filling;
  self->is_filling = true;
  gtk_check_button_set_active(GTK_CHECK_BUTTON(cell), mark.is_seen);
  self->is_filling = was_filling;
  gtk_widget_set_sensitive(cell, ms_review_state_get_marks(self->state) != NULL);
  for (MsReviewColumn column = 0; column < MS_N_COLUMNS; column++)
    if (self->columns >> column & 1)
      ms_column_fill(column, cell = gtk_widget_get_next_sibling(cell), row,
                     ms_review_state_get(self->state, MS_SETTING_TARGET), mark);
  return true;
}

static void pick_row(void *owner, uint32_t position) {
  ms_review_state_choose(((MsReviewTable *)owner)->state, position);
}

/* Headings. */

static MsReviewColumn column_of(GtkWidget *button) {
  return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "column"));
}

/* The worst first, then the best first, and then the usual order again. */
static void sort_by(MsReviewTable *self, GtkWidget *button) {
  const char *key = ms_column_sort_key(column_of(button));
  bool is_again = g_str_equal(key, ms_review_state_get(self->state, MS_SETTING_SORT));
  bool was_reversed = *ms_review_state_get(self->state, MS_SETTING_REVERSED);
  ms_review_state_set(self->state, MS_SETTING_REVERSED, is_again && !was_reversed ? "true" : "");
  ms_review_state_set(self->state, MS_SETTING_SORT, is_again && was_reversed ? "" : key);
  ms_review_state_choose(self->state, 0);
}

static void choose_columns(MsReviewTable *self) {
  uint32_t columns = ms_columns_for(ms_review_state_get_digest(self->state),
                                    ms_review_state_get_listed(self->state));
  if (columns == self->columns)
    return;
  self->columns = columns;
  ms_box_empty(self->headings);
  for (MsReviewColumn column = 0; column < MS_N_COLUMNS; column++) {
    if (!(self->columns >> column & 1))
      continue;
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", ms_column_label_new(column),
                                     "has-frame", false, "tooltip-text", ms_column_meaning(column),
                                     "sensitive", ms_column_sort_key(column) != NULL, NULL);
    g_object_set_data(G_OBJECT(button), "column", GUINT_TO_POINTER(column));
    ms_column_size(column, button);
    ms_listen(button, "clicked", sort_by, self);
    gtk_box_append(self->headings, button);
  }
}

static void label_headings(MsReviewTable *self) {
  const char *arrow = *ms_review_state_get(self->state, MS_SETTING_REVERSED) ? "▴" : "▾";
  for (GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->headings)); button;
       button = gtk_widget_get_next_sibling(button)) {
    bool sorts = g_strcmp0(ms_column_sort_key(column_of(button)),
                           ms_review_state_get(self->state, MS_SETTING_SORT)) == 0;
    g_autofree char *text =
        g_strconcat(sorts ? arrow : "", ms_column_heading(column_of(button)), NULL);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), text);
    ms_widget_set_class(button, "accent", sorts);
  }
}

/* Filters. */

static void offer(const Filter *filter, const char *value, const char *name, uint32_t count) {
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *label = g_strdup_printf(*value ? "%s (%u)" : "%s", valid, count);
  g_ptr_array_add(filter->values, g_strdup(value));
  gtk_string_list_append(GTK_STRING_LIST(gtk_drop_down_get_model(filter->menu)), label);
}

static void offer_kind(MsReviewTable *self, const char *kind, const char *name) {
  const MsDigest *digest = ms_review_state_get_digest(self->state);
  uint32_t count = 0;
  for (uint32_t i = 0; i < digest->n_rows; i++)
    count += ms_digest_row_has_kind(&digest->rows[i], kind);
  if (count > 0 || g_str_equal(kind, ms_review_state_get(self->state, MS_SETTING_KINDS)))
    offer(&self->filters[MS_SETTING_KINDS], kind, name, count);
}

static void take_digest(MsReviewTable *self) {
  const MsDigest *digest = ms_review_state_get_digest(self->state);
  const char *const all[] = {_("All Kinds"), _("All Targets")};
  self->is_filling = true;
  for (size_t i = 0; i < G_N_ELEMENTS(self->filters); i++) {
    gtk_string_list_splice(GTK_STRING_LIST(gtk_drop_down_get_model(self->filters[i].menu)), 0,
                           self->filters[i].values->len, NULL);
    g_ptr_array_set_size(self->filters[i].values, 0);
    offer(&self->filters[i], "", all[i], 0);
  }
  offer_kind(self, MS_KIND_TO_READ, _("Exceptions to Read"));
  offer_kind(self, MS_KIND_REGRESSED, _("Regressions"));
  for (size_t i = 0; i < MS_N_CHURN_KINDS; i++)
    offer_kind(self, ms_churn_kind_word(ms_kinds_by_weight[i]),
               ms_kind_name(ms_kinds_by_weight[i]));
  offer_kind(self, MS_KIND_TEXT, _("text"));
  for (const MsTargetTotal *total = digest->totals; total < digest->totals + digest->n_totals;
       total++)
    offer(&self->filters[MS_SETTING_TARGET], total->cost.target, total->cost.target, total->n_rows);
  self->is_filling = false;
  gtk_widget_set_visible(GTK_WIDGET(self->target), digest->n_totals > 1);
}

static void filter_chosen(MsReviewTable *self, GParamSpec *property, GtkDropDown *menu) {
  MsReviewSetting setting = menu == self->kind ? MS_SETTING_KINDS : MS_SETTING_TARGET;
  const GPtrArray *values = self->filters[setting].values;
  if (self->state && !self->is_filling && gtk_drop_down_get_selected(menu) < values->len)
    ms_review_state_set(self->state, setting, values->pdata[gtk_drop_down_get_selected(menu)]);
}

static void search_changed(MsReviewTable *self) {
  if (!self->is_filling)
    ms_review_state_set(self->state, MS_SETTING_WORDS, gtk_editable_get_text(self->search));
}

static void hiding_toggled(MsReviewTable *self) {
  if (!self->is_filling)
    ms_review_state_set(self->state, MS_SETTING_HIDES_SEEN,
                        gtk_check_button_get_active(self->hides_seen) ? "true" : "");
}

static void leave_group(MsReviewTable *self) {
  ms_review_state_choose_group(self->state, NULL);
}

static void show_text(GtkEditable *editable, const char *text) {
  if (!g_str_equal(gtk_editable_get_text(editable), text))
    gtk_editable_set_text(editable, text);
}

static void show_filters(MsReviewTable *self) {
  for (MsReviewSetting setting = 0; setting < G_N_ELEMENTS(self->filters); setting++) {
    unsigned index = 0;
    g_ptr_array_find_with_equal_func(self->filters[setting].values,
                                     ms_review_state_get(self->state, setting), g_str_equal,
                                     &index);
    gtk_drop_down_set_selected(self->filters[setting].menu, index);
  }
  show_text(self->search, ms_review_state_get(self->state, MS_SETTING_WORDS));
  gtk_check_button_set_active(self->hides_seen,
                              *ms_review_state_get(self->state, MS_SETTING_HIDES_SEEN));
  gtk_widget_set_visible(self->group, ms_review_state_get_group(self->state) != NULL);
}

/* The chosen row's mark. */

static void seen_toggled(MsReviewTable *self) {
  set_seen(self, ms_review_state_get_chosen(self->state), self->seen);
}

static void note_changed(MsReviewTable *self) {
  const MsDigestRow *row = ms_review_state_get_chosen(self->state);
  MsReviewMark mark = {.is_seen = mark_of(self, row).is_seen,
                       .note = gtk_editable_get_text(self->note)};
  if (row && !self->is_filling)
    ms_review_state_mark(self->state, row->row->key, row->row, mark);
}

/* The keys that move through the rows are letters, which the entry would take. */
static void leave_note(MsReviewTable *self) {
  GtkWidget *row = ms_row_list_get_selected_row(self->list);
  gtk_widget_grab_focus(row ? gtk_widget_get_parent(row) : GTK_WIDGET(self->seen));
}

void ms_review_table_edit_note(MsReviewTable *self) {
  gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->note));
}

static void show_count(MsReviewTable *self) {
  const GPtrArray *listed = ms_review_state_get_listed(self->state);
  uint32_t n_seen = 0;
  for (uint32_t i = 0; i < listed->len; i++)
    n_seen += mark_of(self, listed->pdata[i]).is_seen;
  g_autofree char *text = g_strdup_printf(_("%u of %u seen"), n_seen, listed->len);
  gtk_label_set_text(self->count, text);
  gtk_widget_set_visible(self->empty, listed->len == 0 && !ms_review_state_is_running(self->state));
}

static void update(MsReviewTable *self) {
  const MsDigestRow *chosen = ms_review_state_get_chosen(self->state);
  MsReviewMark mark = mark_of(self, chosen);
  self->is_filling = true;
  show_filters(self);
  gtk_check_button_set_active(self->seen, mark.is_seen);
  show_text(self->note, mark.note);
  self->is_filling = false;
  gtk_widget_set_visible(self->outdated, mark.is_outdated);
  gtk_widget_set_sensitive(self->marks, chosen && ms_review_state_get_marks(self->state));
  choose_columns(self);
  label_headings(self);
  show_count(self);
  ms_row_list_update(self->list, ms_review_state_get_listed(self->state)->len,
                     ms_review_state_get_position(self->state));
}

MsReviewTable *ms_review_table_new(MsReviewState *state) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  MsReviewTable *self = g_object_new(MS_TYPE_REVIEW_TABLE, NULL);
  self->state = g_object_ref(state);
  ms_row_list_set_up(self->list, &type, self, _("Changed functions"));
  ms_listen(state, "digested", take_digest, self);
  ms_listen(state, "listed", update, self);
  ms_listen(state, "marked", update, self);
  take_digest(self);
  update(self);
  return self;
}

/* Its controls tell of changes as they are taken apart. */
static void ms_review_table_dispose(GObject *object) {
  MS_REVIEW_TABLE(object)->is_filling = true;
  G_OBJECT_CLASS(ms_review_table_parent_class)->dispose(object);
}

static void ms_review_table_finalize(GObject *object) {
  MsReviewTable *self = MS_REVIEW_TABLE(object);
  for (size_t i = 0; i < G_N_ELEMENTS(self->filters); i++)
    g_ptr_array_unref(self->filters[i].values);
  g_object_unref(self->state);
  G_OBJECT_CLASS(ms_review_table_parent_class)->finalize(object);
}

static void ms_review_table_class_init(MsReviewTableClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_review_table_dispose;
  G_OBJECT_CLASS(klass)->finalize = ms_review_table_finalize;
  g_type_ensure(MS_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/review/ms-review-table.ui");
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, kind);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, target);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, search);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, hides_seen);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, group);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, count);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, headings);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, list);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, empty);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, marks);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, seen);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, note);
  gtk_widget_class_bind_template_child(widget_class, MsReviewTable, outdated);
  gtk_widget_class_bind_template_callback(widget_class, filter_chosen);
  gtk_widget_class_bind_template_callback(widget_class, search_changed);
  gtk_widget_class_bind_template_callback(widget_class, hiding_toggled);
  gtk_widget_class_bind_template_callback(widget_class, leave_group);
  gtk_widget_class_bind_template_callback(widget_class, seen_toggled);
  gtk_widget_class_bind_template_callback(widget_class, note_changed);
  gtk_widget_class_bind_template_callback(widget_class, leave_note);
}

static void ms_review_table_init(MsReviewTable *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->filters[MS_SETTING_KINDS] = (Filter){self->kind, g_ptr_array_new_with_free_func(g_free)};
  self->filters[MS_SETTING_TARGET] = (Filter){self->target, g_ptr_array_new_with_free_func(g_free)};
}
