/* The card that says what the chosen function costs in the end. */
#include "window/ms-features.h"

#include "model/ms-gauge.h"
#include "resources/ms-resource-words.h"
#include "widgets/ms-card.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

typedef struct {
  MsGauge *gauge;
  MsCard *card;
  const MsFinalCosts *shown; /* Its arena is referenced. May be NULL. */
  bool is_waiting;
  bool shows_mix;
} ResourceCard;

static GtkWidget *new_row(const char *label, const char *value, bool is_alarming) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *figure = ms_paragraph_label_new(value, "figure");
  g_object_set(figure, "xalign", 1.0F, "justify", GTK_JUSTIFY_RIGHT, NULL);
  ms_widget_set_class(figure, "alarm", is_alarming);
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_LABEL, "label", label, "valign", GTK_ALIGN_START, NULL));
  gtk_box_append(GTK_BOX(row), figure);
  return row;
}

static void add_note(MsCard *card, const char *text) {
  if (!text)
    return;
  GtkWidget *note = ms_paragraph_label_new(text, "footnote");
  g_object_set(note, "xalign", 1.0F, "justify", GTK_JUSTIFY_RIGHT, NULL);
  ms_card_add_widget(card, note);
}

static void add_figure(MsCard *card, const MsFinalCosts *costs, MsFigure figure) {
  const MsResources *resources = &costs->resources;
  if (!ms_resources_has(resources, figure) ||
      (figure == MS_FIGURE_AGPRS && resources->figures[figure] == 0))
    return;
  g_autofree char *value = ms_resources_say(resources, figure);
  ms_card_add_widget(card, new_row(ms_figure_label(figure, costs->target), value, false));
  g_autofree char *cause = ms_resources_say_cause(resources, figure);
  add_note(card, cause);
}

/* A function that only saves registers for its caller is in no trouble, and a kernel has no caller.
 */
static bool spills_under_pressure(const MsFinalCosts *costs) {
  return costs->resources.figures[MS_FIGURE_SPILLS] > 0 &&
         (ms_resources_has(&costs->resources, MS_FIGURE_OCCUPANCY) ||
          (costs->remarks.count > 0 && costs->remarks.items[0].tells_of_spills));
}

static void add_spills(MsCard *card, const MsFinalCosts *costs) {
  const MsResources *resources = &costs->resources;
  if (!ms_resources_has(resources, MS_FIGURE_SPILLS) ||
      !ms_resources_has(resources, MS_FIGURE_RELOADS))
    return;
  g_autofree char *spills = ms_resources_say(resources, MS_FIGURE_SPILLS);
  g_autofree char *reloads = ms_resources_say(resources, MS_FIGURE_RELOADS);
  g_autofree char *both = g_strdup_printf("%s, %s", spills, reloads);
  ms_card_add_widget(card, new_row(_("Spills, reloads"), both, spills_under_pressure(costs)));
  add_note(card, ms_resources_unit(resources, MS_FIGURE_SPILLS, costs->target));
}

static void remember_mix(GtkExpander *expander, GParamSpec *pspec, ResourceCard *self) {
  self->shows_mix = gtk_expander_get_expanded(expander);
}

static void add_mix_row(GtkWidget *box, const char *label, uint32_t count) {
  g_autofree char *value = g_strdup_printf("%'u", count);
  if (count > 0)
    gtk_box_append(GTK_BOX(box), new_row(label, value, false));
}

static void add_mix(ResourceCard *self, const MsResources *resources) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
  gtk_widget_add_css_class(box, "mix");
  for (MsMixKind kind = 0; kind < MS_N_MIX_KINDS; kind++)
    add_mix_row(box, ms_mix_kind_name(kind), resources->mix[kind]);
  add_mix_row(box, ms_figure_name(MS_FIGURE_LOOP_INSTRUCTIONS),
              resources->figures[MS_FIGURE_LOOP_INSTRUCTIONS]);
  uint32_t count = resources->figures[MS_FIGURE_INSTRUCTIONS];
  g_autofree char *title = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u instruction", "%u instructions", count), count);
  GtkWidget *expander = g_object_new(GTK_TYPE_EXPANDER, "label", title, "child", box, "expanded",
                                     self->shows_mix, NULL);
  g_signal_connect(expander, "notify::expanded", G_CALLBACK(remember_mix), self);
  ms_card_add_widget(self->card, expander);
}

static void add_costs(ResourceCard *self, const MsFinalCosts *costs) {
  static const MsFigure registers[] = {MS_FIGURE_OCCUPANCY, MS_FIGURE_VGPRS, MS_FIGURE_AGPRS,
                                       MS_FIGURE_SGPRS, MS_FIGURE_REGISTERS};
  static const MsFigure sizes[] = {MS_FIGURE_SCRATCH, MS_FIGURE_LDS, MS_FIGURE_BYTES};
  ms_card_add_aside(self->card, costs->resources.is_reported ? _("from llc") : _("counted"));
  for (size_t i = 0; i < G_N_ELEMENTS(registers); i++)
    add_figure(self->card, costs, registers[i]);
  add_spills(self->card, costs);
  for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
    add_figure(self->card, costs, sizes[i]);
  add_mix(self, &costs->resources);
}

static void set_shown(ResourceCard *self, const MsFinalCosts *costs) {
  if (costs)
    ms_arena_ref(costs->arena);
  if (self->shown)
    ms_arena_unref(self->shown->arena);
  self->shown = costs;
}

static void update(ResourceCard *self) {
  bool applies = ms_gauge_is_of_compile(self->gauge);
  const MsFinalCosts *costs = applies ? ms_gauge_get_costs(self->gauge) : NULL;
  bool is_waiting = applies && ms_gauge_awaits_llc(self->gauge);
  if (costs == self->shown && is_waiting == self->is_waiting)
    return;
  set_shown(self, costs);
  self->is_waiting = is_waiting;
  if (!costs && !is_waiting) {
    ms_card_hide(self->card);
    return;
  }
  ms_card_begin(self->card, _("Resources"), MS_TONE_NEUTRAL);
  if (costs)
    add_costs(self, costs);
  else
    ms_card_add_text(self->card, _("Waiting for llc to compile the whole module…"));
  ms_card_add_button(self->card, _("Go to Peak"), "win.go-to-peak");
}

static void release(void *data) {
  set_shown(data, NULL);
  g_free(data);
}

void ms_resource_card_attach(MsWindow *window) {
  ResourceCard *self = g_new0(ResourceCard, 1);
  self->gauge = ms_gauge_of(ms_window_get_document(window));
  self->card = ms_card_new();
  gtk_widget_set_name(GTK_WIDGET(self->card), "resource-card");
  ms_window_add_card(window, GTK_WIDGET(self->card));
  ms_window_listen(window, self->gauge, "changed", G_CALLBACK(update), self);
  ms_window_listen(window, ms_window_get_display(window), "shown", G_CALLBACK(update), self);
  ms_window_keep(window, self, release);
}
