#include "sidebar/ms-pass-row.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
  BAR_WIDTH = 28, /* As `.gauge` in style.css. */
  LEAST_BAR_WIDTH = 2,
  LARGE_COUNT = 50,
  LONG_WORD = 16, /* Letters that do not fit beside a bar and its counts. */
};

struct _MsPassRow {
  GtkBox parent_instance;
  GtkWidget *language;
  GtkWidget *head;
  GtkWidget *name;
  GtkWidget *remarks;
  GtkWidget *note;
  GtkWidget *added;
  GtkWidget *removed;
  GtkWidget *changed;
  GtkWidget *verdict;
  GtkWidget *gauge;
  GtkWidget *bar;
  GtkWidget *foot;
  GtkWidget *revision;
  GtkWidget *revision_name;
  GtkWidget *status;
  GtkWidget *fold;
  GtkWidget *fold_label;
  GtkWidget *fold_arrow;
};

G_DEFINE_FINAL_TYPE(MsPassRow, ms_pass_row, GTK_TYPE_BOX)

static unsigned revision_signal;
static unsigned fold_signal;

static void show_count(GtkWidget *label, const char *sign, uint32_t count, const char *tooltip) {
  ms_widget_set_tooltip(label, tooltip);
  g_autofree char *text = count > 0 ? g_strdup_printf("%s%u", sign, count) : NULL;
  ms_label_show(label, text);
}

/* Beside a bar, large counts would leave the name no room. The greatest then stands for them all,
 * and its tooltip has the rest. */
static void show_counts(MsPassRow *self, MsChangeCounts counts, bool is_crowded) {
  uint32_t changed = counts.changed + counts.moved - counts.flags_only;
  if (changed + counts.added + counts.removed == 0)
    changed = ms_counts_size(counts, true);
  uint32_t greatest = MAX(changed, MAX(counts.added, counts.removed));
  uint32_t least = is_crowded && greatest >= LARGE_COUNT ? greatest : 0;
  g_autofree char *all =
      least > 0 ? g_strdup_printf("+%u −%u ~%u", counts.added, counts.removed, changed) : NULL;
  show_count(self->added, "+", counts.added >= least ? counts.added : 0, all);
  show_count(self->removed, "−", counts.removed >= least ? counts.removed : 0, all);
  show_count(self->changed, "~", changed >= least ? changed : 0, all);
}

/* The words are both the tooltip and what a screen reader says. NULL hides the widget. */
static void show_sign(GtkWidget *widget, const char *words) {
  gtk_widget_set_visible(widget, words != NULL);
  if (!words)
    return;
  ms_widget_set_tooltip(widget, words);
  ms_widget_set_name_for_readers(widget, words);
}

static void show_chart(MsPassRow *self, const MsPassChart *chart) {
  show_sign(self->remarks, chart->remarks);
  ms_label_show(self->note, chart->note);
  ms_widget_set_tooltip(self->note, chart->note_details);
  ms_widget_set_class(self->note, "tone-bad", chart->is_alarming);
  ms_widget_set_class(self->note, "dim-label", !chart->is_alarming);
  show_sign(self->gauge, chart->bar_text);
  gtk_widget_set_size_request(self->bar, MAX((int)(chart->bar * BAR_WIDTH), LEAST_BAR_WIDTH), -1);
  ms_widget_set_class(self->bar, "high", chart->stands_out);
}

static const char *describe_failure(MsFailureKind kind) {
  switch (kind) {
  case MS_FAILURE_REJECTED:
    return _("fails the verifier");
  case MS_FAILURE_CUT_SHORT:
    return _("dump cut short");
  case MS_FAILURE_UNREADABLE:
    return _("dump unreadable");
  default:
    return _("llc stopped here");
  }
}

/* The most pressing thing to say about the pass, or NULL. */
static char *describe_status(const MsEntry *entry, const MsVerdict *verdict, bool *alarming) {
  uint32_t n_findings = ms_entry_n_findings(entry);
  *alarming = true;
  if (entry->about.failure)
    return g_strdup(describe_failure(entry->about.failure_kind));
  if (n_findings > 0)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u finding", "%u findings", n_findings),
                           n_findings);
  if (verdict && verdict->kind == MS_VERDICT_WRONG)
    return g_strdup(_("wrong"));
  *alarming = false;
  if (entry->stage && entry->stage->refusal)
    return g_strdup(_("does not apply"));
  if (entry->n_declined > 0)
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u declined", "%u declined", entry->n_declined),
        entry->n_declined);
  return NULL;
}

/* A wrong one is said in words, on the second line. */
static void show_verdict(MsPassRow *self, const MsVerdict *verdict) {
  gtk_widget_set_visible(self->verdict, verdict && ms_verdict_applies(verdict) &&
                                            verdict->kind != MS_VERDICT_WRONG);
  if (!verdict)
    return;
  bool ok = verdict->kind == MS_VERDICT_OK;
  const char *icon = ok ? "object-select-symbolic" : "dialog-question-symbolic";
  if (g_strcmp0(icon, gtk_image_get_icon_name(GTK_IMAGE(self->verdict))) != 0)
    gtk_image_set_from_icon_name(GTK_IMAGE(self->verdict), icon);
  ms_widget_set_class(self->verdict, "tone-good", ok);
  ms_widget_set_class(self->verdict, "dim-label", !ok);
  ms_widget_set_name_for_readers(self->verdict, ok ? _("No difference found") : _("Undecided"));
  ms_widget_set_tooltip(self->verdict, verdict->summary);
}

static void show_revision(MsPassRow *self, const MsRevision *revision, const MsRevision *compared) {
  gtk_widget_set_visible(self->revision, revision != NULL);
  if (!revision)
    return;
  g_autofree char *text = compared ? g_strdup_printf(_("%s vs %s"), revision->name, compared->name)
                                   : g_strdup_printf(_("revision %s"), revision->name);
  ms_label_show(self->revision_name, text);
}

/* Not a style: GTK 4.8 keeps a label's first font if that changes before the first frame. */
static void set_bold(GtkLabel *label, bool bold) {
  if (bold == (gtk_label_get_attributes(label) != NULL))
    return;
  g_autoptr(PangoAttrList) attributes =
      bold ? pango_attr_list_from_string("0 -1 weight bold") : NULL;
  gtk_label_set_attributes(label, attributes);
}

/* A name wraps at its hyphens. If a word would have to be cut, the signs go under it instead. */
static void make_room_for(MsPassRow *self, const char *name, bool is_crowded) {
  size_t longest = 0;
  for (; *name; name += strspn(name, "- ")) {
    size_t length = strcspn(name, "- ");
    longest = MAX(longest, length);
    name += length;
  }
  gtk_orientable_set_orientation(GTK_ORIENTABLE(self->head), is_crowded && longest >= LONG_WORD
                                                                 ? GTK_ORIENTATION_VERTICAL
                                                                 : GTK_ORIENTATION_HORIZONTAL);
}

void ms_pass_row_show_pass(MsPassRow *self, const MsPassRowContent *content) {
  const MsEntry *entry = content->entry;
  const char *pass = entry->about.pass ? entry->about.pass : _("Input");
  g_autofree char *name =
      content->allocated ? g_strdup_printf("%s (%s)", pass, content->allocated) : NULL;
  ms_label_show(self->name, name ? name : pass);
  set_bold(GTK_LABEL(self->name), content->chosen);
  bool quiet = entry->about.pass && !content->chosen && !ms_entry_is_eventful(entry);
  ms_widget_set_class(self->name, "dim-label", quiet);
  ms_widget_set_tooltip(self->head, entry->about.title);
  bool is_crowded = content->chart->bar_text != NULL;
  make_room_for(self, pass, is_crowded);
  show_counts(self, content->chart->note ? (MsChangeCounts){0} : entry->about.counts, is_crowded);
  show_chart(self, content->chart);
  show_verdict(self, content->verdict);
  show_revision(self, entry->choice.revision, content->compared);

  bool alarming = false;
  g_autofree char *status = describe_status(entry, content->verdict, &alarming);
  ms_label_show(self->status, status);
  ms_widget_set_class(self->status, "alarm", alarming);
  ms_widget_set_class(self->status, "dim-label", !alarming);

  gtk_widget_set_visible(self->language, FALSE);
  gtk_widget_set_visible(self->head, TRUE);
  gtk_widget_set_visible(
      self->foot, status || (entry->choice.pass &&
                             (!quiet || entry->choice.revision != entry->choice.pass->revisions)));
  gtk_widget_set_visible(self->fold, FALSE);
}

void ms_pass_row_show_fold(MsPassRow *self, uint32_t n_passes, bool open) {
  g_autofree char *text = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u pass changed no code",
                                                      "%u passes changed no code", n_passes),
                                          n_passes);
  ms_label_show(self->fold_label, text);
  const char *icon = open ? "pan-down-symbolic" : "pan-end-symbolic";
  if (g_strcmp0(icon, gtk_image_get_icon_name(GTK_IMAGE(self->fold_arrow))) != 0)
    gtk_image_set_from_icon_name(GTK_IMAGE(self->fold_arrow), icon);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->fold), GTK_ACCESSIBLE_STATE_EXPANDED, open, -1);
  gtk_widget_set_visible(self->head, FALSE);
  gtk_widget_set_visible(self->foot, FALSE);
  gtk_widget_set_visible(self->language, FALSE);
  gtk_widget_set_visible(self->fold, TRUE);
}

void ms_pass_row_show_language(MsPassRow *self, MsLanguage language) {
  static const char *const names[] = {[MS_LANGUAGE_IR] = N_("LLVM IR"),
                                      [MS_LANGUAGE_MIR] = N_("Machine IR"),
                                      [MS_LANGUAGE_ASM] = N_("Assembly")};
  ms_label_show(self->language, _(names[language]));
  gtk_widget_set_visible(self->head, FALSE);
  gtk_widget_set_visible(self->foot, FALSE);
  gtk_widget_set_visible(self->fold, FALSE);
}

static void revision_clicked(MsPassRow *self) {
  g_signal_emit(self, revision_signal, 0);
}

static void fold_clicked(MsPassRow *self) {
  g_signal_emit(self, fold_signal, 0);
}

static void ms_pass_row_class_init(MsPassRowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  revision_signal = ms_signal_new(klass, "revision-clicked");
  fold_signal = ms_signal_new(klass, "fold-clicked");
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/sidebar/ms-pass-row.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, head);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, language);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, remarks);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, note);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, gauge);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, bar);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, name);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, added);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, removed);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, changed);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, verdict);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, foot);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, revision);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, revision_name);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, status);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, fold);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, fold_label);
  gtk_widget_class_bind_template_child(widget_class, MsPassRow, fold_arrow);
  gtk_widget_class_bind_template_callback(widget_class, revision_clicked);
  gtk_widget_class_bind_template_callback(widget_class, fold_clicked);
}

static void ms_pass_row_init(MsPassRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
