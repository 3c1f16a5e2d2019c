#include "inspector/ms-inspector.h"

#include "inspector/ms-step-list.h"
#include "model/ms-signals.h"
#include "widgets/ms-style.h"

/* The share of the height that the steps keep however many cards there are. */
#define STEPS_SHARE 0.3

enum {
  LEAST_WIDTH = 310,
  CARD_MARGINS = 20,
};

struct _MsInspector {
  GtkWidget parent_instance;
  MsDisplay *display;
  GtkWidget *steps;
  GtkWidget *scroller;
  GtkWidget *cards;
  GtkWidget *hint;
  GtkWidget *wanted; /* The card to scroll to once it has its place, or NULL. */
};

G_DEFINE_FINAL_TYPE(MsInspector, ms_inspector, GTK_TYPE_WIDGET)

static void update_hint(MsInspector *self) {
  bool empty = ms_display_get_stage(self->display) != NULL;
  for (GtkWidget *card = gtk_widget_get_next_sibling(self->hint); card;
       card = gtk_widget_get_next_sibling(card))
    empty &= !gtk_widget_get_visible(card);
  gtk_widget_set_visible(self->hint, empty);
}

static void scroll_to_selection(MsInspector *self) {
  if (!ms_display_get_selection(self->display).stage)
    return;
  for (GtkWidget *card = self->hint; card; card = gtk_widget_get_next_sibling(card))
    if (g_str_equal(gtk_widget_get_name(card), "selection-card"))
      ms_inspector_scroll_to(self, card);
}

/* What is wrong must not be hidden below what is merely measured. */
static void scroll_to_alarm(MsInspector *self, GParamSpec *pspec, GtkWidget *card) {
  if (gtk_widget_has_css_class(card, "alarming") && !self->wanted)
    ms_inspector_scroll_to(self, card);
}

void ms_inspector_set_display(MsInspector *self, MsDisplay *display) {
  self->display = display;
  ms_step_list_set_display(MS_STEP_LIST(self->steps), display);
  ms_listen(display, "shown", update_hint, self);
  ms_listen(display, "selection-changed", scroll_to_selection, self);
  update_hint(self);
}

void ms_inspector_add_card(MsInspector *self, GtkWidget *card) {
  gtk_box_append(GTK_BOX(self->cards), card);
  ms_listen(card, "notify::visible", update_hint, self);
  ms_listen(card, "notify::css-classes", scroll_to_alarm, self);
}

void ms_inspector_scroll_to(MsInspector *self, GtkWidget *card) {
  self->wanted = card;
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static gboolean scroll_to_wanted(GtkWidget *widget, GdkFrameClock *clock, void *card) {
  MsInspector *self = MS_INSPECTOR(widget);
  graphene_rect_t bounds;
  if (gtk_widget_compute_bounds(card, self->cards, &bounds))
    gtk_adjustment_clamp_page(
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)), bounds.origin.y,
        bounds.origin.y + bounds.size.height + CARD_MARGINS);
  return G_SOURCE_REMOVE;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : 0;
}

static GtkRequestedSize measure_height(GtkWidget *widget, int width) {
  GtkRequestedSize size = {0};
  int least_width = 0;
  gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure(widget, GTK_ORIENTATION_VERTICAL, MAX(width, least_width), &size.minimum_size,
                     &size.natural_size, NULL, NULL);
  return size;
}

/* A box would do, but a scrolled window does not tell how tall wrapped text is at its width. */
static void allocate(GtkWidget *widget, int width, int height, int baseline) {
  MsInspector *self = MS_INSPECTOR(widget);
  GtkRequestedSize steps = measure_height(self->steps, width);
  steps.natural_size =
      MAX(steps.minimum_size,
          MIN(steps.natural_size, ms_step_list_measure(MS_STEP_LIST(self->steps), width)));
  int room =
      MAX(height - measure_height(self->cards, width).natural_size, (int)(height * STEPS_SHARE));
  int split = CLAMP(room, steps.minimum_size, steps.natural_size);
  int rest = MAX(height - split, measure_height(self->scroller, width).minimum_size);
  gtk_widget_size_allocate(self->steps, &(GtkAllocation){0, 0, width, split}, -1);
  gtk_widget_size_allocate(self->scroller, &(GtkAllocation){0, split, width, rest}, -1);
  if (self->wanted)
    gtk_widget_add_tick_callback(widget, scroll_to_wanted, g_steal_pointer(&self->wanted), NULL);
}

static void ms_inspector_dispose(GObject *object) {
  gtk_widget_dispose_template(GTK_WIDGET(object), MS_TYPE_INSPECTOR);
  G_OBJECT_CLASS(ms_inspector_parent_class)->dispose(object);
}

static void ms_inspector_class_init(MsInspectorClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = ms_inspector_dispose;
  widget_class->measure = measure;
  widget_class->size_allocate = allocate;
  g_type_ensure(MS_TYPE_STEP_LIST);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/inspector/ms-inspector.ui");
  gtk_widget_class_bind_template_child(widget_class, MsInspector, steps);
  gtk_widget_class_bind_template_child(widget_class, MsInspector, scroller);
  gtk_widget_class_bind_template_child(widget_class, MsInspector, cards);
  gtk_widget_class_bind_template_child(widget_class, MsInspector, hint);
}

static void ms_inspector_init(MsInspector *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
