#include "review/ms-review-overview.h"

#include "model/ms-signals.h"
#include "review/ms-review-columns.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

enum {
  MOST_TITLE_LINES = 3
};

struct _MsReviewOverview {
  GtkBox parent_instance;
  GtkStack *pages;
  MsRowList *groups; /* After those, a row that leads to the exceptions. */
  MsRowList *totals;
  MsReviewState *state;
  bool is_filling;
};

G_DEFINE_FINAL_TYPE(MsReviewOverview, ms_review_overview, GTK_TYPE_BOX)

static const MsChurnGroup *group_at(MsReviewOverview *self, uint32_t position) {
  const MsChurnGroups *groups = ms_review_state_get_digest(self->state)->groups;
  return position < groups->n_groups ? &groups->groups[position] : NULL;
}

static const MsTargetTotal *total_at(MsReviewOverview *self, uint32_t position) {
  const MsDigest *digest = ms_review_state_get_digest(self->state);
  return position < digest->n_totals ? &digest->totals[position] : NULL;
}

static GtkWidget *new_words(void) {
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                true, "margin-top", 4, "margin-bottom", 4, NULL);
  for (int line = 0; line < 2; line++) {
    GtkWidget *label = ms_paragraph_label_new(NULL, "caption");
    gtk_widget_set_visible(label, true);
    g_object_set(label, "lines", MOST_TITLE_LINES, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    ms_widget_set_class(label, "dim-label", line > 0);
    gtk_box_append(GTK_BOX(box), label);
  }
  return box;
}

/* Groups. */

static void group_toggled(MsReviewOverview *self, GtkCheckButton *check) {
  const MsChurnGroup *group =
      self->is_filling ? NULL : group_at(self, ms_row_list_find(self->groups, GTK_WIDGET(check)));
  g_autofree char *key = group ? ms_group_key(group) : NULL;
  if (key)
    ms_review_state_mark(self->state, key, NULL,
                         (MsReviewMark){.is_seen = gtk_check_button_get_active(check), .note = ""});
}

static GtkWidget *create_group(void *owner) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  ms_widget_set_name_for_readers(check, _("Seen"));
  ms_listen(check, "toggled", group_toggled, owner);
  gtk_box_append(GTK_BOX(row), check);
  gtk_box_append(GTK_BOX(row), new_words());
  return row;
}

static void show_title(GtkWidget *label, const char *title) {
  g_autofree char *valid = g_utf8_make_valid(title, -1);
  g_auto(GStrv) parts = g_strsplit(valid, "`", -1);
  g_autoptr(GString) markup = g_string_new(NULL);
  for (size_t i = 0; parts[i]; i++) {
    g_autofree char *part = g_markup_printf_escaped(i % 2 ? "<b>%s</b>" : "%s", parts[i]);
    g_string_append(markup, part);
  }
  if (!g_str_equal(gtk_label_get_label(GTK_LABEL(label)), markup->str))
    gtk_label_set_markup(GTK_LABEL(label), markup->str);
}

static char *describe_exceptions(const MsDigest *digest) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < digest->n_rows; i++)
    count += ms_digest_row_needs_reading(&digest->rows[i]);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u row has more to read", "%u rows have more to read", count),
      count);
}

static bool fill_group(void *owner, GtkWidget *row, uint32_t position) {
  MsReviewOverview *self = owner;
  const MsChurnGroup *group = group_at(self, position);
  const MsReviewMarks *marks = ms_review_state_get_marks(self->state);
  GtkWidget *check = gtk_widget_get_first_child(row);
  GtkWidget *title = gtk_widget_get_first_child(gtk_widget_get_last_child(row));
  g_autofree char *key = group ? ms_group_key(group) : NULL;
  g_autofree char *counts = group ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u × in %u file",
                                                                "%u × in %u files", group->n_files),
                                                    group->n_instances, group->n_files)
                                  : describe_exceptions(ms_review_state_get_digest(self->state));
  show_title(title, group ? group->instances->site->title : _("Then the exceptions"));
  ms_label_show(gtk_widget_get_next_sibling(title), counts);
  self->is_filling = true;
  gtk_check_button_set_active(GTK_CHECK_BUTTON(check),
                              key && ms_review_marks_get(marks, key).is_seen);
  self->is_filling = false;
  gtk_widget_set_visible(check, group != NULL);
  gtk_widget_set_sensitive(check, marks != NULL);
  return true;
}

static void pick_group(void *owner, uint32_t position) {
  MsReviewOverview *self = owner;
  ms_review_state_choose_group(self->state, group_at(self, position));
  if (group_at(self, position))
    return;
  ms_review_state_set(self->state, MS_SETTING_KINDS, MS_KIND_TO_READ);
  ms_review_state_choose(self->state, 0);
}

/* Totals. */

static GtkWidget *create_total(void *owner) {
  return new_words();
}

static bool fill_total(void *owner, GtkWidget *row, uint32_t position) {
  const MsTargetTotal *total = total_at(owner, position);
  if (!total)
    return false;
  g_autofree char *balances = ms_describe_balances(total->n_balances);
  g_autofree char *target = g_strdelimit(g_strdup(total->cost.target), "`", '\'');
  g_autofree char *title = g_strdup_printf("`%s`\n%s", target, balances);
  g_autoptr(GString) figures = g_string_new(NULL);
  for (MsFigure figure = 0; figure < MS_N_FIGURES; figure++) {
    g_autofree char *delta = ms_cost_format_delta(&total->cost, figure);
    if (*delta)
      g_string_append_printf(figures, "%s%s\u00a0%s", figures->len ? ", " : "",
                             ms_figure_short_name(figure), delta);
  }
  show_title(gtk_widget_get_first_child(row), g_strchomp(title));
  ms_label_show(gtk_widget_get_last_child(row), figures->str);
  return true;
}

/* Choosing it again lists all targets. */
static void pick_total(void *owner, uint32_t position) {
  MsReviewOverview *self = owner;
  const char *target = total_at(self, position)->cost.target;
  bool is_again = g_str_equal(target, ms_review_state_get(self->state, MS_SETTING_TARGET));
  ms_review_state_set(self->state, MS_SETTING_TARGET, is_again ? "" : target);
}

static void update(MsReviewOverview *self) {
  const MsDigest *digest = ms_review_state_get_digest(self->state);
  const MsChurnGroup *group = ms_review_state_get_group(self->state);
  bool lists_exceptions =
      g_str_equal(ms_review_state_get(self->state, MS_SETTING_KINDS), MS_KIND_TO_READ);
  ms_row_list_update(self->groups, digest->groups->n_groups + (digest->n_rows > 0),
                     group              ? (uint32_t)(group - digest->groups->groups)
                     : lists_exceptions ? digest->groups->n_groups
                                        : MS_NO_ROW);
  uint32_t chosen = MS_NO_ROW;
  for (uint32_t i = 0; i < digest->n_totals; i++)
    if (g_str_equal(digest->totals[i].cost.target,
                    ms_review_state_get(self->state, MS_SETTING_TARGET)))
      chosen = i;
  ms_row_list_update(self->totals, digest->n_totals, chosen);
}

GtkWidget *ms_review_overview_new(MsReviewState *state) {
  static const MsRowListType groups = {create_group, fill_group, pick_group};
  static const MsRowListType totals = {create_total, fill_total, pick_total};
  MsReviewOverview *self =
      g_object_new(MS_TYPE_REVIEW_OVERVIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->state = g_object_ref(state);
  ms_row_list_set_up(self->groups, &groups, self, _("Rewrites to read once"));
  ms_row_list_set_up(self->totals, &totals, self, _("Totals by target"));
  ms_listen(state, "listed", update, self);
  ms_listen(state, "marked", update, self);
  return GTK_WIDGET(self);
}

static void ms_review_overview_finalize(GObject *object) {
  g_object_unref(MS_REVIEW_OVERVIEW(object)->state);
  G_OBJECT_CLASS(ms_review_overview_parent_class)->finalize(object);
}

static void ms_review_overview_class_init(MsReviewOverviewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_review_overview_finalize;
}

static void ms_review_overview_init(MsReviewOverview *self) {
  self->groups = g_object_new(MS_TYPE_ROW_LIST, "name", "review-groups", NULL);
  self->totals = g_object_new(MS_TYPE_ROW_LIST, NULL);
  self->pages = g_object_new(GTK_TYPE_STACK, "vexpand", true, NULL);
  gtk_stack_add_titled(self->pages, GTK_WIDGET(self->groups), NULL, _("Rewrites"));
  gtk_stack_add_titled(self->pages, GTK_WIDGET(self->totals), NULL, _("Totals"));
  GtkWidget *switcher = g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", self->pages, NULL);
  gtk_widget_add_css_class(switcher, "review-pages");
  gtk_box_append(GTK_BOX(self), switcher);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->pages));
}
