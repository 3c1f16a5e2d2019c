#include "talk/edit/ms-slide-list.h"

#include "model/ms-signals.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

#define THUMBNAIL_KEY "ms-thumbnail"

enum {
  THUMBNAIL_WIDTH = 112,
  THUMBNAIL_HEIGHT = 63,
  ROW_SPACING = 8,
  TITLE_LINES = 3,
  LEAST_TITLE_CHARS = 5,
};

struct _MsSlideList {
  GtkBox parent_instance;
  GtkWidget *heading;
  MsRowList *rows;
  MsDraft *draft;
  MsDeck *deck;
  uint32_t dragged; /* The slide, while it is. */
};

G_DEFINE_FINAL_TYPE(MsSlideList, ms_slide_list, GTK_TYPE_BOX)

static unsigned annotation_picked_signal;

/* Only one that is in sight is asked for. Until it is ready, the row's last one stands in. */
static void draw_thumbnail(GtkDrawingArea *area, cairo_t *cr, int width, int height, void *owner) {
  MsSlideList *self = owner;
  uint32_t slide = ms_row_list_find(self->rows, GTK_WIDGET(area));
  cairo_surface_t *image = slide < ms_deck_get_talk(self->deck)->n_slides
                               ? ms_deck_get_thumbnail(self->deck, slide)
                               : NULL;
  if (image)
    g_object_set_data_full(G_OBJECT(area), THUMBNAIL_KEY, cairo_surface_reference(image),
                           (GDestroyNotify)cairo_surface_destroy);
  image = g_object_get_data(G_OBJECT(area), THUMBNAIL_KEY);
  if (!image)
    return;
  cairo_scale(cr, (double)width / cairo_image_surface_get_width(image),
              (double)height / cairo_image_surface_get_height(image));
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_paint(cr);
}

static uint32_t slide_under(MsSlideList *self, void *controller) {
  uint32_t row = ms_row_list_find(self->rows, gtk_event_controller_get_widget(controller));
  return row < ms_draft_get_talk(self->draft)->n_slides ? row : MS_NO_SLIDE;
}

/* What is dragged is the list itself, so that a slide cannot land in another window's. */
static GdkContentProvider *prepare_drag(MsSlideList *self, double x, double y,
                                        GtkDragSource *source) {
  self->dragged = slide_under(self, source);
  if (self->dragged == MS_NO_SLIDE)
    return NULL;
  GtkWidget *row = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(source));
  g_autoptr(GdkPaintable) icon = gtk_widget_paintable_new(gtk_widget_get_first_child(row));
  gtk_drag_source_set_icon(source, icon, 0, 0);
  return gdk_content_provider_new_typed(MS_TYPE_SLIDE_LIST, self);
}

static gboolean dropped(MsSlideList *self, const GValue *value, double x, double y,
                        GtkDropTarget *target) {
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  uint32_t to = slide_under(self, target);
  if (g_value_get_object(value) != self || to == MS_NO_SLIDE || self->dragged >= talk->n_slides ||
      to == self->dragged)
    return FALSE;
  ms_draft_change(self->draft, ms_talk_move_slide(talk, self->dragged, to), NULL);
  ms_draft_choose_slide(self->draft, to, true);
  return TRUE;
}

static void allow_dragging(MsSlideList *self, GtkWidget *row) {
  GtkDragSource *source = gtk_drag_source_new();
  GtkDropTarget *target = gtk_drop_target_new(MS_TYPE_SLIDE_LIST, GDK_ACTION_MOVE);
  gtk_drag_source_set_actions(source, GDK_ACTION_MOVE);
  ms_listen(source, "prepare", prepare_drag, self);
  ms_listen(target, "drop", dropped, self);
  gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(source));
  gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(target));
}

static GtkWidget *create_row(void *owner) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, ROW_SPACING);
  GtkWidget *thumbnail =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", THUMBNAIL_WIDTH, "content-height",
                   THUMBNAIL_HEIGHT, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *label = ms_line_label_new(NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(thumbnail), draw_thumbnail, owner, NULL);
  g_object_set(label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines", TITLE_LINES,
               "width-chars", LEAST_TITLE_CHARS, "hexpand", TRUE, NULL);
  gtk_widget_add_css_class(thumbnail, "slide-frame");
  gtk_widget_add_css_class(row, "slide-row");
  gtk_box_append(GTK_BOX(row), thumbnail);
  gtk_box_append(GTK_BOX(row), label);
  allow_dragging(owner, row);
  return row;
}

static char *describe_row(const MsTalk *talk, uint32_t position) {
  if (position < talk->n_slides) {
    g_autofree char *title = ms_slide_name(&talk->slides[position].view);
    return g_strdup_printf("%u. %s", position + 1, title);
  }
  const MsAnnotation *annotation = &talk->annotations[position - talk->n_slides];
  return annotation->text
             ? g_strdup_printf(_("Note: %s"), annotation->text)
             : g_strdup_printf(_("Highlight in %s"), annotation->anchors->stage->after->name);
}

static bool fill_row(void *owner, GtkWidget *row, uint32_t position) {
  const MsTalk *talk = ms_draft_get_talk(MS_SLIDE_LIST(owner)->draft);
  if (position >= talk->n_slides + talk->n_annotations)
    return false;
  g_autofree char *text = g_strdelimit(describe_row(talk, position), "\n", ' ');
  GtkWidget *thumbnail = gtk_widget_get_first_child(row);
  gtk_widget_set_visible(thumbnail, position < talk->n_slides);
  gtk_widget_queue_draw(thumbnail);
  ms_label_show(gtk_widget_get_last_child(row), text);
  /* A pass's name may break here, or else it would widen the sidebar. */
  gtk_label_set_attributes(GTK_LABEL(gtk_widget_get_last_child(row)), NULL);
  ms_widget_set_tooltip(row, text);
  ms_widget_set_class(row, "dim-label", position >= talk->n_slides);
  return true;
}

static void pick_row(void *owner, uint32_t position) {
  MsSlideList *self = owner;
  uint32_t n_slides = ms_draft_get_talk(self->draft)->n_slides;
  if (position < n_slides)
    ms_draft_choose_slide(self->draft, position, true);
  else
    g_signal_emit(self, annotation_picked_signal, 0, position - n_slides);
}

static void update(MsSlideList *self) {
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  const char *path = ms_draft_get_path(self->draft);
  g_autofree char *file = path ? g_filename_display_basename(path) : NULL;
  const char *name = talk->title ? talk->title : file ? file : _("Slides");
  g_autofree char *heading = g_strconcat(ms_draft_is_modified(self->draft) ? "• " : "", name, NULL);
  ms_label_show(self->heading, heading);
  ms_widget_set_tooltip(self->heading, ms_draft_is_modified(self->draft)
                                           ? _("Not saved (Ctrl+S)")
                                           : _("Rename the Talk (F2)"));
  uint32_t slide = ms_draft_get_slide(self->draft);
  ms_row_list_update(self->rows, talk->n_slides + talk->n_annotations,
                     slide == MS_NO_SLIDE ? MS_NO_ROW : slide);
}

GtkWidget *ms_slide_list_new(MsDraft *draft, MsDeck *deck) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  MsSlideList *self = g_object_new(MS_TYPE_SLIDE_LIST, NULL);
  self->draft = g_object_ref(draft);
  ms_row_list_set_up(self->rows, &type, self, _("Slides and Notes"));
  self->deck = g_object_ref(deck);
  ms_listen(draft, "changed", update, self);
  ms_listen(deck, "composed", update, self);
  update(self);
  return GTK_WIDGET(self);
}

static void ms_slide_list_finalize(GObject *object) {
  g_object_unref(MS_SLIDE_LIST(object)->draft);
  g_object_unref(MS_SLIDE_LIST(object)->deck);
  G_OBJECT_CLASS(ms_slide_list_parent_class)->finalize(object);
}

static void ms_slide_list_class_init(MsSlideListClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_slide_list_finalize;
  g_type_ensure(MS_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              MS_RESOURCES "/talk/edit/ms-slide-list.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSlideList, heading);
  gtk_widget_class_bind_template_child(widget_class, MsSlideList, rows);
  annotation_picked_signal =
      g_signal_new("annotation-picked", MS_TYPE_SLIDE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                   G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ms_slide_list_init(MsSlideList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
