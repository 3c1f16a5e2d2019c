#include "talk/ms-presenter.h"

#include "base/ms-symbol.h"
#include "export/ms-export-dialog.h"
#include "export/ms-view-text.h"
#include "graph/ms-graph-view.h"
#include "model/ms-signals.h"
#include "talk/ms-presenter-style.h"
#include "talk/ms-projector.h"
#include "talk/ms-spotlight.h"
#include "widgets/ms-style.h"
#include "widgets/ms-toast.h"

#include <glib/gi18n-lib.h>

/* The graph grows with the screen, as the type does. */
#define HEIGHT_AT_ACTUAL_SIZE 540.0
#define SIDE_BY_SIDE_SHARE 0.8

struct _MsPresenter {
  AdwWindow parent_instance;
  AdwToastOverlay *toasts;
  MsSpotlight *spotlight;
  GtkWidget *title;
  GtkWidget *subject;
  GtkWidget *number;
  MsGraphView *graphs;
  GtkWidget *captions;
  GtkWidget *caption;
  GtkWidget *compared_caption;
  GtkProgressBar *progress;

  MsDraft *draft;
  MsDisplay *display;
  MsProjector *projector;
  GMenu *no_menu;
  GtkStyleProvider *style;
  MsSpeakerWindow *speaker;
  MsTalkPosition position;
  double reading_zoom;
  GtkApplication *application;
  unsigned inhibitor; /* Keeps the screen from going to sleep; 0 if the desktop cannot. */
};

G_DEFINE_FINAL_TYPE(MsPresenter, ms_presenter, ADW_TYPE_WINDOW)

static MsTalk *talk_of(MsPresenter *self) {
  return ms_draft_get_talk(self->draft);
}

static const MsView *view_of(MsPresenter *self, uint32_t slide) {
  return &talk_of(self)->slides[slide].view;
}

MsTalkPosition ms_presenter_get_position(MsPresenter *self) {
  return self->position;
}

static const char *caption_of(const MsPane *pane) {
  const MsStage *stage = pane->side->stage;
  if (pane->moment.step < stage->n_steps || pane->moment.mode == MS_VIEW_BEFORE)
    return ms_pane_sentence(pane);
  return stage->n_findings > 0 ? stage->findings->message : stage->refusal;
}

static void show_caption(GtkWidget *label, const MsPane *pane) {
  const char *text = caption_of(pane);
  ms_label_show(label, text ? text : " ");
  ms_widget_set_class(label, "wrong",
                      pane->side->stage->n_findings > 0 &&
                          text == pane->side->stage->findings->message);
}

static void show_captions(MsPresenter *self) {
  MsPane panes[2];
  uint32_t n_panes = ms_display_get_panes(self->display, panes);
  if (n_panes == 0)
    return;
  const MsPane *last = &panes[n_panes - 1];
  bool apart = panes[0].side != last->side && g_strcmp0(caption_of(panes), caption_of(last)) != 0;
  bool stepping = ms_view_n_stops(view_of(self, self->position.slide)) > 1;
  show_caption(self->caption, apart ? panes : last);
  show_caption(self->compared_caption, last);
  gtk_widget_set_visible(self->compared_caption, apart);
  gtk_widget_set_visible(self->captions, stepping || apart || caption_of(last));
  ms_widget_set_class(self->captions, "stepping", stepping);
}

/* Side by side, the headings say which revision is which. */
static char *describe_subject(const MsView *view) {
  const MsStage *stage = view->primary.stage;
  g_autofree char *name = ms_symbol_shorten(stage->after->name);
  if (view->mode == MS_VIEW_BEFORE)
    return g_steal_pointer(&name);
  return view->compared.stage ? g_strjoin(" · ", name, stage->pass, NULL)
                              : ms_stage_describe(stage);
}

static void show_place(MsPresenter *self) {
  const MsTalk *talk = talk_of(self);
  const MsView *view = view_of(self, self->position.slide);
  g_autofree char *subject = describe_subject(view);
  g_autofree char *number = g_strdup_printf("%u / %u", self->position.slide + 1, talk->n_slides);
  ms_label_show(self->title, view->title ? view->title : subject);
  ms_label_show(self->subject, view->title ? subject : NULL);
  ms_label_show(self->number, talk->n_slides > 1 ? number : NULL);
  double within = (self->position.stop + 1.0) / ms_view_n_stops(view);
  gtk_progress_bar_set_fraction(self->progress, (self->position.slide + within) / talk->n_slides);
  ms_speaker_window_show_position(self->speaker, talk_of(self), self->position);
}

static void return_to_slide(MsPresenter *self) {
  const MsSlide *slide = &talk_of(self)->slides[self->position.slide];
  double share = slide->view.mode == MS_VIEW_SIDE_BY_SIDE ? SIDE_BY_SIDE_SHARE : 1;
  for (uint32_t pane = 0; pane < 2; pane++)
    ms_canvas_set_reading_zoom(ms_graph_view_get_canvas(self->graphs, pane),
                               self->reading_zoom * share);
  ms_display_show_slide(self->display, &slide->view,
                        ms_view_step_at(&slide->view, self->position.stop));
  show_captions(self);
}

static void go_to(MsPresenter *self, MsTalkPosition position) {
  bool same_slide = position.slide == self->position.slide;
  self->position = position;
  if (same_slide)
    ms_player_go_to(ms_display_get_player(self->display),
                    ms_view_step_at(view_of(self, position.slide), position.stop));
  else
    return_to_slide(self);
  show_place(self);
}

static MsTalkPosition end_of(MsPresenter *self, uint32_t slide) {
  return (MsTalkPosition){slide, ms_view_n_stops(view_of(self, slide)) - 1};
}

static void go_forward(MsPresenter *self) {
  MsTalkPosition position = self->position;
  if (position.stop < end_of(self, position.slide).stop)
    go_to(self, (MsTalkPosition){position.slide, position.stop + 1});
  else if (position.slide + 1 < talk_of(self)->n_slides)
    go_to(self, (MsTalkPosition){position.slide + 1, 0});
}

static void go_back(MsPresenter *self) {
  MsTalkPosition position = self->position;
  if (position.stop > 0)
    go_to(self, (MsTalkPosition){position.slide, position.stop - 1});
  else if (position.slide > 0)
    go_to(self, end_of(self, position.slide - 1));
}

static void go_to_start(MsPresenter *self) {
  go_to(self, (MsTalkPosition){0, 0});
}

static void go_to_end(MsPresenter *self) {
  go_to(self, end_of(self, talk_of(self)->n_slides - 1));
}

static void toggle_light(MsPresenter *self, MsLight light) {
  ms_spotlight_set_light(
      self->spotlight, ms_spotlight_get_light(self->spotlight) == light ? MS_LIGHT_NORMAL : light);
}

static void toggle_blank(MsPresenter *self) {
  toggle_light(self, MS_LIGHT_BLANK);
}

static void toggle_spotlight(MsPresenter *self) {
  toggle_light(self, MS_LIGHT_ELEMENT);
}

static void toggle_notes(MsPresenter *self) {
  gtk_widget_set_visible(GTK_WIDGET(self->speaker),
                         !gtk_widget_get_visible(GTK_WIDGET(self->speaker)));
}

static void leave(MsPresenter *self) {
  gtk_window_close(GTK_WINDOW(self));
}

/* Clickers send Page Up and Page Down, and a full stop or B to blank the screen. */
static const struct {
  unsigned keys[5];
  void (*run)(MsPresenter *self);
} bindings[] = {
    {{GDK_KEY_Page_Down, GDK_KEY_Right, GDK_KEY_Down, GDK_KEY_space}, go_forward},
    {{GDK_KEY_Page_Up, GDK_KEY_Left, GDK_KEY_Up, GDK_KEY_BackSpace}, go_back},
    {{GDK_KEY_Home}, go_to_start},
    {{GDK_KEY_End}, go_to_end},
    {{GDK_KEY_b, GDK_KEY_period}, toggle_blank},
    {{GDK_KEY_s}, toggle_spotlight},
    {{GDK_KEY_r}, return_to_slide},
    {{GDK_KEY_n}, toggle_notes},
    {{GDK_KEY_Escape}, leave},
};

static gboolean key_pressed(MsPresenter *self, unsigned key, unsigned code, GdkModifierType state) {
  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK) ||
      (state & GDK_SHIFT_MASK && !gdk_keyval_to_unicode(key)))
    return FALSE;
  for (size_t i = 0; i < G_N_ELEMENTS(bindings); i++) {
    for (const unsigned *bound = bindings[i].keys; *bound; bound++) {
      if (*bound != gdk_keyval_to_lower(key))
        continue;
      /* The key that ends a blank screen does nothing else, so no step is missed. */
      bool blank = ms_spotlight_get_light(self->spotlight) == MS_LIGHT_BLANK;
      (blank && bindings[i].run != toggle_notes ? toggle_blank : bindings[i].run)(self);
      return TRUE;
    }
  }
  return FALSE;
}

static void listen_to_keys(MsPresenter *self, GtkWidget *window) {
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_name(keys, "presenter-keys");
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  ms_listen(keys, "key-pressed", key_pressed, self);
  gtk_widget_add_controller(window, keys);
}

static void scale_for(MsPresenter *self, GdkMonitor *monitor) {
  GdkRectangle screen = {0, 0, 1280, 720};
  if (monitor)
    gdk_monitor_get_geometry(monitor, &screen);
  gtk_window_set_default_size(GTK_WINDOW(self), screen.width, screen.height);
  self->style = ms_presenter_style_add(gtk_widget_get_display(GTK_WIDGET(self)), screen.height);
  self->reading_zoom = MAX(screen.height / HEIGHT_AT_ACTUAL_SIZE, 1);
}

/* The audience gets a monitor that the main window is not on, if there is one. */
static GdkMonitor *choose_monitor(MsWindow *parent, bool *is_another) {
  GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(parent));
  GListModel *monitors = gdk_display_get_monitors(display);
  GdkMonitor *own =
      gdk_display_get_monitor_at_surface(display, gtk_native_get_surface(GTK_NATIVE(parent)));
  *is_another = g_list_model_get_n_items(monitors) > 1;
  g_autoptr(GdkMonitor) first = g_list_model_get_item(monitors, 0);
  return *is_another && first == own ? g_list_model_get_item(monitors, 1) : g_steal_pointer(&first);
}

static void set_up_display(MsPresenter *self, MsWindow *parent, MsTalk *talk) {
  GSettings *settings = ms_window_get_settings(parent);
  gboolean animate = TRUE;
  g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-enable-animations", &animate, NULL);
  ms_draft_load(self->draft, talk, (MsTalkOrigin){0});
  ms_player_set_pace(ms_display_get_player(self->display),
                     g_settings_get_double(settings, "animation-speed"), animate);
  ms_graph_view_set_display(self->graphs, self->display, G_MENU_MODEL(self->no_menu));
  g_autofree char *font = ms_window_get_code_font(parent);
  for (uint32_t pane = 0; pane < 2; pane++)
    ms_canvas_set_font(ms_graph_view_get_canvas(self->graphs, pane), font);
  self->projector = ms_projector_new(self->draft, self->display, NULL);
  ms_listen(ms_display_get_player(self->display), "moved", show_captions, self);
}

GtkWindow *ms_presenter_open(MsWindow *parent, MsTalk *talk, MsTalkPosition position) {
  const char *keys = _("N: notes · B: blank · S: spotlight · R: back to the slide · Esc: end");
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(parent));
  MsPresenter *self = g_object_new(MS_TYPE_PRESENTER, "application", application, NULL);
  self->application = application;
  self->position = position;
  self->speaker = g_object_ref(ms_speaker_window_new(keys));
  set_up_display(self, parent, talk);
  listen_to_keys(self, GTK_WIDGET(self));
  listen_to_keys(self, GTK_WIDGET(self->speaker));
  ms_spotlight_track(self->spotlight, GTK_WIDGET(self));

  bool has_two_screens = false;
  g_autoptr(GdkMonitor) monitor = choose_monitor(parent, &has_two_screens);
  scale_for(self, monitor);
  if (monitor)
    gtk_window_fullscreen_on_monitor(GTK_WINDOW(self), monitor);
  return_to_slide(self);
  show_place(self);
  gtk_window_present(GTK_WINDOW(self));
  self->inhibitor = gtk_application_inhibit(application, GTK_WINDOW(self),
                                            GTK_APPLICATION_INHIBIT_IDLE, _("Presentation"));
  if (has_two_screens) {
    gtk_window_present(GTK_WINDOW(self->speaker));
  } else {
    ms_toast_show(self->toasts, keys);
  }
  return GTK_WINDOW(self);
}

/* GTK may dispose of a window long after it has closed. */
static void ms_presenter_unrealize(GtkWidget *widget) {
  MsPresenter *self = MS_PRESENTER(widget);
  if (self->inhibitor)
    gtk_application_uninhibit(self->application, self->inhibitor);
  gtk_window_destroy(GTK_WINDOW(self->speaker));
  g_clear_object(&self->projector);
  gtk_style_context_remove_provider_for_display(gtk_widget_get_display(widget), self->style);
  GTK_WIDGET_CLASS(ms_presenter_parent_class)->unrealize(widget);
}

static void ms_presenter_finalize(GObject *object) {
  MsPresenter *self = MS_PRESENTER(object);
  g_object_unref(self->speaker);
  g_object_unref(self->display);
  g_object_unref(self->draft);
  g_object_unref(self->no_menu);
  g_object_unref(self->style);
  G_OBJECT_CLASS(ms_presenter_parent_class)->finalize(object);
}

static void ms_presenter_class_init(MsPresenterClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_presenter_finalize;
  widget_class->unrealize = ms_presenter_unrealize;
  g_type_ensure(MS_TYPE_GRAPH_VIEW);
  g_type_ensure(MS_TYPE_SPOTLIGHT);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/talk/ms-presenter.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, toasts);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, spotlight);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, title);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, subject);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, number);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, graphs);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, captions);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, caption);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, compared_caption);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, progress);
}

static void ms_presenter_init(MsPresenter *self) {
  self->draft = ms_draft_new();
  self->display = ms_display_new();
  self->no_menu = g_menu_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}
