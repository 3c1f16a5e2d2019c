#include "talk/present/ms-spotlight.h"

#include "model/ms-signals.h"

#define RADIUS_PER_HEIGHT 0.14F

struct _MsSpotlight {
  GtkWidget parent_instance;
  MsLight light;
  graphene_point_t pointer;
};

G_DEFINE_FINAL_TYPE(MsSpotlight, ms_spotlight, GTK_TYPE_WIDGET)

MsLight ms_spotlight_get_light(MsSpotlight *self) {
  return self->light;
}

void ms_spotlight_set_light(MsSpotlight *self, MsLight light) {
  self->light = light;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void pointer_moved(MsSpotlight *self, double x, double y) {
  self->pointer = GRAPHENE_POINT_INIT((float)x, (float)y);
  if (self->light == MS_LIGHT_ELEMENT)
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void ms_spotlight_track(MsSpotlight *self, GtkWidget *widget) {
  GtkEventController *motion = gtk_event_controller_motion_new();
  gtk_event_controller_set_propagation_phase(motion, GTK_PHASE_CAPTURE);
  ms_listen(motion, "enter", pointer_moved, self);
  ms_listen(motion, "motion", pointer_moved, self);
  gtk_widget_add_controller(widget, motion);
}

static void ms_spotlight_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
  static const GskColorStop stops[] = {{0.92F, {0, 0, 0, 0}}, {1, {0, 0, 0, 0.6F}}};
  const MsSpotlight *self = MS_SPOTLIGHT(widget);
  graphene_rect_t area = GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                            (float)gtk_widget_get_height(widget));
  float radius = MAX(area.size.height * RADIUS_PER_HEIGHT, 1);
  if (self->light == MS_LIGHT_BLANK)
    gtk_snapshot_append_color(snapshot, &(GdkRGBA){0, 0, 0, 1}, &area);
  else if (self->light == MS_LIGHT_ELEMENT)
    gtk_snapshot_append_radial_gradient(snapshot, &area, &self->pointer, radius, radius, 0, 1,
                                        stops, G_N_ELEMENTS(stops));
}

static void ms_spotlight_class_init(MsSpotlightClass *klass) {
  GTK_WIDGET_CLASS(klass)->snapshot = ms_spotlight_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void ms_spotlight_init(MsSpotlight *self) {
}
