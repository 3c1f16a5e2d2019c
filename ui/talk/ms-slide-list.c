#include "talk/ms-slide-list.h"

#include "export/ms-view-text.h"
#include "model/ms-signals.h"
#include "widgets/ms-row-list.h"
#include "widgets/ms-style.h"

#include <glib/gi18n-lib.h>

struct _MsSlideList {
  GtkBox parent_instance;
  GtkWidget *heading;
  MsRowList *rows;
  MsDraft *draft;
};

G_DEFINE_FINAL_TYPE(MsSlideList, ms_slide_list, GTK_TYPE_BOX)

static unsigned annotation_picked_signal;

char *ms_slide_describe(const MsSlide *slide) {
  const MsView *view = &slide->view;
  const MsStage *stage = view->primary.stage;
  uint32_t step = ms_view_step_at(view, 0);
  if (view->title && *view->title)
    return g_strdup(view->title);
  if (step != MS_NO_STEP && ms_view_n_stops(view) == 1)
    return g_strdup(stage->steps[step].title);
  return ms_stage_describe(stage);
}

static GtkWidget *create_row(void *owner) {
  return ms_line_label_new(NULL);
}

static char *describe_row(const MsTalk *talk, uint32_t position) {
  if (position < talk->n_slides) {
    g_autofree char *title = ms_slide_describe(&talk->slides[position]);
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
  ms_label_show(row, text);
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
  const char *name = talk->title ? talk->title : file ? file : _("Slides and Notes");
  g_autofree char *heading = g_strconcat(ms_draft_is_modified(self->draft) ? "• " : "", name, NULL);
  ms_label_show(self->heading, heading);
  ms_widget_set_tooltip(self->heading,
                        ms_draft_is_modified(self->draft) ? _("Not saved (Ctrl+S)") : name);
  uint32_t slide = ms_draft_get_slide(self->draft);
  ms_row_list_update(self->rows, talk->n_slides + talk->n_annotations,
                     slide == MS_NO_SLIDE ? MS_NO_ROW : slide);
}

GtkWidget *ms_slide_list_new(MsDraft *draft) {
  static const MsRowListType type = {create_row, fill_row, pick_row};
  MsSlideList *self = g_object_new(MS_TYPE_SLIDE_LIST, NULL);
  self->draft = g_object_ref(draft);
  ms_row_list_set_up(self->rows, &type, self, _("Slides and Notes"));
  ms_listen(draft, "changed", update, self);
  update(self);
  return GTK_WIDGET(self);
}

static void ms_slide_list_finalize(GObject *object) {
  g_object_unref(MS_SLIDE_LIST(object)->draft);
  G_OBJECT_CLASS(ms_slide_list_parent_class)->finalize(object);
}

static void ms_slide_list_class_init(MsSlideListClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = ms_slide_list_finalize;
  g_type_ensure(MS_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource(widget_class, MS_RESOURCES "/talk/ms-slide-list.ui");
  gtk_widget_class_bind_template_child(widget_class, MsSlideList, heading);
  gtk_widget_class_bind_template_child(widget_class, MsSlideList, rows);
  annotation_picked_signal =
      g_signal_new("annotation-picked", MS_TYPE_SLIDE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                   G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void ms_slide_list_init(MsSlideList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
