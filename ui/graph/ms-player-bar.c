#include "graph/ms-player-bar.h"

#include "model/ms-signals.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

/* Below this width, the slider needs the room of the extra buttons. */
enum {
  ROOMY_WIDTH = 600
};

struct _MsPlayerBar {
  GtkBox parent_instance;
  MsDisplay *display;
  MsPlayer *player;
  GtkWidget *caption;
  GtkWidget *compared_caption;
  GtkWidget *play;
  GtkRange *scale;
  GtkWidget *counter;
  GtkWidget *extras;
  GtkMenuButton *options;
};

G_DEFINE_FINAL_TYPE(MsPlayerBar, ms_player_bar, GTK_TYPE_BOX)

static char *describe_size(const MsFunction *function) {
  uint32_t n_instrs = ms_function_count_instrs(function);
  g_autofree char *blocks =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u block", "%u blocks", function->n_blocks),
                      function->n_blocks);
  g_autofree char *instrs = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u instruction", "%u instructions", n_instrs), n_instrs);
  return g_strjoin(" · ", blocks, instrs, NULL);
}

static char *describe(const MsStage *stage, uint32_t step) {
  if (step < stage->n_steps)
    return g_strdup(stage->steps[step].sentence);
  if (stage->refusal)
    return g_strdup(stage->refusal);
  if (stage->n_steps == 0)
    return stage->pass && !ms_stage_changes(stage) ? g_strdup(_("The pass changed nothing."))
                                                   : describe_size(stage->after);
  if (stage->before->header->language == MS_LANGUAGE_MIR &&
      stage->after->header->language == MS_LANGUAGE_ASM)
    return g_strdup(_("This is what llc prints. Side by Side shows the MIR of each row."));
  return g_strdup(ms_stage_changes(stage)
                      ? _("This is all that changed. Play, or press →, to see it step by step.")
                      : _("Nothing changed. Play, or press →, to go through the steps."));
}

static void show_captions(MsPlayerBar *self) {
  const MsView *view = ms_display_get_view(self->display);
  uint32_t step = ms_player_get_step(self->player);
  g_autofree char *caption = view->primary.stage ? describe(view->primary.stage, step) : NULL;
  ms_label_show(self->caption, step == MS_NO_STEP && view->caption ? view->caption : caption);
  ms_widget_set_class(self->caption, "dim-label", step == MS_NO_STEP);

  MsPane panes[2];
  bool compares = ms_display_get_panes(self->display, panes) == 2 && view->compared.stage;
  g_autofree char *compared =
      compares && step != MS_NO_STEP ? describe(view->compared.stage, panes[1].moment.step) : NULL;
  ms_label_show(self->compared_caption, compared);
  /* A narrow window cuts a long sentence short. */
  ms_widget_set_tooltip(self->caption, step == MS_NO_STEP ? NULL : caption);
  ms_widget_set_tooltip(self->compared_caption, compared);
}

static void show_position(MsPlayerBar *self) {
  gtk_range_set_value(self->scale, ms_player_get_position(self->player));
}

static void update(MsPlayerBar *self) {
  uint32_t n_steps = ms_player_n_steps(self->player);
  uint32_t step = ms_player_get_step(self->player);
  g_autofree char *counter =
      step == MS_NO_STEP
          ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u step", "%u steps", n_steps), n_steps)
          : g_strdup_printf(_("%u of %u"), step + 1, n_steps);
  gtk_label_set_text(GTK_LABEL(self->counter), n_steps > 0 ? counter : "");
  show_captions(self);

  bool playing = ms_player_is_playing(self->player);
  gtk_button_set_icon_name(GTK_BUTTON(self->play), playing ? "media-playback-pause-symbolic"
                                                           : "media-playback-start-symbolic");
  ms_widget_set_name_for_readers(self->play, playing ? _("Pause") : _("Play"));

  gtk_range_set_range(self->scale, 0, MAX(n_steps, 1));
  gtk_widget_set_sensitive(GTK_WIDGET(self->scale), n_steps > 0);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                 counter, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 gtk_label_get_text(GTK_LABEL(self->caption)), -1);
  show_position(self);
}

static gboolean scrubbed(MsPlayerBar *self, GtkScrollType scroll, double value) {
  ms_player_scrub(self->player, value);
  return TRUE;
}

static gboolean show_extras(void *data) {
  MsPlayerBar *self = data;
  if (gtk_widget_get_mapped(data))
    gtk_widget_set_visible(self->extras, gtk_widget_get_width(data) >= ROOMY_WIDTH);
  return G_SOURCE_REMOVE;
}

/* Nothing may come or go while sizes are given out. */
static void resized(MsPlayerBar *self) {
  g_idle_add_full(G_PRIORITY_DEFAULT, show_extras, g_object_ref(self), g_object_unref);
}

void ms_player_bar_set_display(MsPlayerBar *self, MsDisplay *display, GMenuModel *options) {
  self->display = display;
  self->player = ms_display_get_player(display);
  ms_menu_button_set_lazy_model(self->options, options);
  ms_listen(self->player, "changed", update, self);
  ms_listen(self->player, "moved", show_position, self);
  ms_listen(display, "view-changed", show_captions, self);
  update(self);
}

static void ms_player_bar_class_init(MsPlayerBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/graph/ms-player-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPlayerBar, caption);
  gtk_widget_class_bind_template_child(widget_class, MsPlayerBar, compared_caption);
  gtk_widget_class_bind_template_child(widget_class, MsPlayerBar, play);
  gtk_widget_class_bind_template_child(widget_class, MsPlayerBar, scale);
  gtk_widget_class_bind_template_child(widget_class, MsPlayerBar, counter);
  gtk_widget_class_bind_template_child(widget_class, MsPlayerBar, options);
  gtk_widget_class_bind_template_child(widget_class, MsPlayerBar, extras);
  gtk_widget_class_bind_template_callback(widget_class, resized);
  gtk_widget_class_bind_template_callback(widget_class, scrubbed);
}

static void ms_player_bar_init(MsPlayerBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_range_set_increments(self->scale, 1, 1);
}
