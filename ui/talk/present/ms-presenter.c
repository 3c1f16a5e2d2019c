#include "talk/present/ms-presenter.h"

#include "model/ms-player.h"
#include "model/ms-signals.h"
#include "talk/present/ms-speaker-window.h"
#include "talk/present/ms-spotlight.h"
#include "widgets/ms-style.h"
#include "widgets/ms-toast.h"

#include <glib/gi18n-lib.h>

enum {
  SLIDES_AHEAD = 3 /* These are composed before they are due. */
};

struct _MsPresenter {
  AdwWindow parent_instance;
  AdwToastOverlay *toasts;
  MsSpotlight *spotlight;
  MsSlideView *slide;

  MsDeck *deck;
  MsSpeakerWindow *speaker;
  MsTalkPosition position;
  AdwAnimation *step; /* Runs down to play the step after `position` backwards. */
  GtkApplication *application;
  unsigned inhibitor; /* Keeps the screen from going to sleep; 0 if the desktop cannot. */
};

G_DEFINE_FINAL_TYPE(MsPresenter, ms_presenter, ADW_TYPE_WINDOW)

static MsTalk *talk_of(MsPresenter *self) {
  return ms_deck_get_talk(self->deck);
}

static const MsView *view_of(MsPresenter *self, uint32_t slide) {
  return &talk_of(self)->slides[slide].view;
}

MsTalkPosition ms_presenter_get_position(MsPresenter *self) {
  return self->position;
}

static void show_time(double t, void *data) {
  MsPresenter *self = data;
  bool rewinds = adw_timed_animation_get_reverse(ADW_TIMED_ANIMATION(self->step));
  MsTalkPosition shown = {self->position.slide, self->position.stop + (rewinds && t > 0)};
  ms_slide_view_show(self->slide, shown, rewinds && t <= 0 ? 1 : t);
}

static void return_to_slide(MsPresenter *self) {
  ms_slide_view_stop_exploring(self->slide);
}

static bool animates(MsPresenter *self, uint32_t slide, uint32_t stop) {
  const MsComposedSlide *composed = ms_deck_get_slide(self->deck, slide);
  return composed && ms_composed_slide_animates(composed, stop);
}

static void go_to(MsPresenter *self, MsTalkPosition position) {
  MsTalkPosition from = self->position;
  bool advances = position.slide == from.slide && position.stop == from.stop + 1;
  bool rewinds = position.slide == from.slide && position.stop + 1 == from.stop;
  adw_animation_skip(self->step);
  self->position = position;
  ms_speaker_window_show_position(self->speaker, position);
  for (uint32_t ahead = SLIDES_AHEAD; ahead > 0; ahead--)
    if (position.slide + ahead < talk_of(self)->n_slides)
      ms_deck_get_slide(self->deck, position.slide + ahead);
  return_to_slide(self);
  adw_timed_animation_set_reverse(ADW_TIMED_ANIMATION(self->step), rewinds);
  if ((advances || rewinds) && animates(self, position.slide, MAX(position.stop, from.stop)))
    adw_animation_play(self->step);
  else
    ms_slide_view_show(self->slide, position, 1);
}

static MsTalkPosition end_of(MsPresenter *self, uint32_t slide) {
  return (MsTalkPosition){slide, ms_slide_count_stops(view_of(self, slide)) - 1};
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

static void fill_monitor(MsPresenter *self, GdkMonitor *monitor) {
  GdkRectangle screen = {0, 0, MS_SLIDE_WIDTH, MS_SLIDE_HEIGHT};
  if (monitor)
    gdk_monitor_get_geometry(monitor, &screen);
  gtk_window_set_default_size(GTK_WINDOW(self), screen.width, screen.height);
  if (monitor)
    gtk_window_fullscreen_on_monitor(GTK_WINDOW(self), monitor);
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

static void set_up_slide(MsPresenter *self, MsWindow *parent) {
  double speed = g_settings_get_double(ms_window_get_settings(parent), "animation-speed");
  self->step = adw_timed_animation_new(GTK_WIDGET(self->slide), 0, 1,
                                       (unsigned)(1000 * MS_STEP_SECONDS / speed),
                                       adw_callback_animation_target_new(show_time, self, NULL));
  adw_timed_animation_set_easing(ADW_TIMED_ANIMATION(self->step), ADW_LINEAR);
  ms_slide_view_set_deck(self->slide, self->deck);
  ms_slide_view_allow_exploring(self->slide);
}

GtkWindow *ms_presenter_open(MsWindow *parent, MsDeck *deck, MsTalkPosition position) {
  const char *keys = _("N: notes · B: blank · S: spotlight · R: back to the slide · Esc: end");
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(parent));
  MsPresenter *self = g_object_new(MS_TYPE_PRESENTER, "application", application, NULL);
  self->application = application;
  self->position = position;
  self->deck = g_object_ref(deck);
  self->speaker = g_object_ref(ms_speaker_window_new(deck, keys));
  set_up_slide(self, parent);
  listen_to_keys(self, GTK_WIDGET(self));
  listen_to_keys(self, GTK_WIDGET(self->speaker));
  ms_spotlight_track(self->spotlight, GTK_WIDGET(self));

  bool has_two_screens = false;
  g_autoptr(GdkMonitor) monitor = choose_monitor(parent, &has_two_screens);
  fill_monitor(self, monitor);
  go_to(self, position);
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
  adw_animation_skip(self->step);
  GTK_WIDGET_CLASS(ms_presenter_parent_class)->unrealize(widget);
}

static void ms_presenter_finalize(GObject *object) {
  MsPresenter *self = MS_PRESENTER(object);
  g_object_unref(self->speaker);
  g_object_unref(self->step);
  g_object_unref(self->deck);
  G_OBJECT_CLASS(ms_presenter_parent_class)->finalize(object);
}

static void ms_presenter_class_init(MsPresenterClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_presenter_finalize;
  widget_class->unrealize = ms_presenter_unrealize;
  g_type_ensure(MS_TYPE_SLIDE_VIEW);
  g_type_ensure(MS_TYPE_SPOTLIGHT);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/talk/present/ms-presenter.ui");
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, toasts);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, spotlight);
  gtk_widget_class_bind_template_child(widget_class, MsPresenter, slide);
}

static void ms_presenter_init(MsPresenter *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
