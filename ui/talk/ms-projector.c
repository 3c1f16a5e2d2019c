#include "talk/ms-projector.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "talk/ms-annotations.h"

enum {
  N_PANES = 2
};

/* Where a talk's annotations are in a stage. Owns its members. */
typedef struct {
  MsTalk *talk;
  MsStage *stage;
  char *source;
  MsElement *elements;
} Located;

typedef struct {
  MsProjector *projector;
  MsCanvas *canvas;
  Located located; /* Without `elements` while they are being found. */
  GCancellable *finding;
} Pane;

struct _MsProjector {
  GObject parent_instance;
  MsDraft *draft;
  MsDisplay *display;
  Pane panes[N_PANES];
  char *source;
  MsStage *slide_stage;
  MsFraming framing; /* Waits for the slide's layout. */
  unsigned aiming;   /* A tick callback of the first canvas, or 0. */
};

G_DEFINE_FINAL_TYPE(MsProjector, ms_projector, G_TYPE_OBJECT)

static void located_clear(Located *located) {
  g_clear_pointer(&located->talk, ms_talk_unref);
  g_clear_pointer(&located->stage, ms_stage_unref);
  g_clear_pointer(&located->source, g_free);
  g_clear_pointer(&located->elements, g_free);
}

static void located_free(void *data) {
  located_clear(data);
  g_free(data);
}

static void find_elements(void *data, GCancellable *cancellable) {
  Located *located = data;
  located->elements = ms_talk_find_annotations(located->talk, located->source, located->stage);
}

static void aim(MsProjector *self);

static void show_elements(void *owner, void *data) {
  Pane *pane = owner;
  pane->located.elements = g_steal_pointer(&((Located *)data)->elements);
  g_autoptr(MsArena) arena = ms_arena_new();
  MsViewOptions options = {0};
  ms_talk_show_annotations(pane->located.talk, pane->located.elements, arena, &options);
  ms_display_set_layer(pane->projector->display, "annotations", pane->located.stage,
                       options.n_notes + options.n_marks > 0 ? &options : NULL);
  aim(pane->projector);
}

static bool same_annotations(const MsTalk *a, const MsTalk *b) {
  if (a->n_annotations != b->n_annotations)
    return false;
  for (uint32_t i = 0; i < a->n_annotations; i++) {
    const MsAnchor *x = a->annotations[i].anchors;
    const MsAnchor *y = b->annotations[i].anchors;
    if (g_strcmp0(a->annotations[i].text, b->annotations[i].text) != 0 || x->stage != y->stage ||
        !ms_element_equal(x->element, y->element))
      return false;
  }
  return true;
}

static void annotate(MsProjector *self, Pane *pane, MsStage *stage) {
  static const MsJobType type = {find_elements, show_elements, located_free};
  MsTalk *talk = ms_draft_get_talk(self->draft);
  if (stage == pane->located.stage && (!stage || same_annotations(talk, pane->located.talk)))
    return;
  ms_job_cancel(&pane->finding);
  located_clear(&pane->located);
  if (!stage)
    return;
  pane->located = (Located){ms_talk_ref(talk), ms_stage_ref(stage)};
  if (talk->n_annotations == 0) {
    ms_display_set_layer(self->display, "annotations", stage, NULL);
    return;
  }
  Located wanted = {ms_talk_ref(talk), ms_stage_ref(stage),
                    g_strdup(ms_projector_get_source(self, stage))};
  ms_job_start(&pane->finding, &type, pane, g_memdup2(&wanted, sizeof wanted));
}

static void update_annotations(MsProjector *self) {
  const MsShow *show = ms_display_get_show(self->display);
  annotate(self, &self->panes[0], show->stage);
  annotate(self, &self->panes[1], show->compared);
}

uint32_t ms_projector_find_annotation(MsProjector *self, const MsStage *stage, MsElement element,
                                      bool note) {
  const Located *located = &self->panes[self->panes[0].located.stage != stage].located;
  for (uint32_t i = 0;
       located->stage == stage && located->elements && i < located->talk->n_annotations; i++) {
    MsElement found = located->elements[i];
    /* An instruction may have moved to another block in the course of the stage. */
    found.block = ms_element_has_instr(found) ? element.block : found.block;
    if ((located->talk->annotations[i].text != NULL) == note && ms_element_equal(found, element))
      return i;
  }
  return MS_NO_ID;
}

void ms_projector_set_source(MsProjector *self, const char *source) {
  g_free(self->source);
  self->source = g_strdup(source);
}

const char *ms_projector_get_source(MsProjector *self, const MsStage *stage) {
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  for (const MsSlide *slide = talk->slides; slide < talk->slides + talk->n_slides; slide++)
    if (slide->clip.graph.stage == stage || slide->clip.compared.stage == stage)
      return slide->source;
  for (const MsAnnotation *annotation = talk->annotations;
       annotation < talk->annotations + talk->n_annotations; annotation++)
    if (annotation->anchors->stage == stage)
      return annotation->anchors->source;
  return self->source;
}

static void show_alone(MsProjector *self, MsStage *stage, MsBlockSet blocks) {
  ms_display_set_layer(self->display, "alone", stage,
                       blocks.count ? &(MsViewOptions){.only = blocks} : NULL);
}

static void alone_changed(MsProjector *self, const MsBlockSet *blocks, MsStage *stage) {
  const MsShow *show = ms_display_get_show(self->display);
  if (show->stage != stage)
    return;
  show_alone(self, stage, *blocks);
  if (show->compared)
    show_alone(self, show->compared, *blocks);
}

static bool shows_slide(MsProjector *self) {
  return self->slide_stage && ms_display_get_show(self->display)->stage == self->slide_stage;
}

static gboolean aim_once_sized(GtkWidget *widget, GdkFrameClock *clock, void *data) {
  MsProjector *self = data;
  MsCanvas *canvas = MS_CANVAS(widget);
  double width = gtk_widget_get_width(widget);
  double height = gtk_widget_get_height(widget);
  if (width <= 0 || height <= 0)
    return G_SOURCE_CONTINUE;
  self->aiming = 0;
  if (!shows_slide(self) || !ms_canvas_is_ready(canvas))
    return G_SOURCE_REMOVE;
  MsRect viewport = ms_framing_viewport(ms_canvas_get_placement(canvas), self->framing);
  if (!ms_rect_is_empty(viewport))
    ms_canvas_set_camera(
        canvas,
        (MsCamera){ms_rect_center(viewport), MIN(width / viewport.width, height / viewport.height)},
        true);
  /* The annotations change the layout once more. */
  if (!self->panes[0].finding)
    self->framing = (MsFraming){0};
  return G_SOURCE_REMOVE;
}

/* A canvas that has only now come into sight has no size before the next frame. */
static void aim(MsProjector *self) {
  if (!self->aiming && !ms_rect_is_empty(self->framing.rect))
    self->aiming =
        gtk_widget_add_tick_callback(GTK_WIDGET(self->panes[0].canvas), aim_once_sized, self, NULL);
}

static void apply_options(MsProjector *self, MsCanvas *canvas, const MsClipGraph *graph) {
  const MsViewOptions *wanted = &graph->options;
  MsViewOptions overlay = {.n_marks = wanted->n_marks,
                           .n_gutter = wanted->n_gutter,
                           .marks = wanted->marks,
                           .gutter = wanted->gutter};
  ms_display_set_layer(self->display, "slide", graph->stage,
                       overlay.n_marks + overlay.n_gutter ? &overlay : NULL);
  show_alone(self, graph->stage, wanted->only);
  MsViewOptions options = *ms_canvas_get_options(canvas);
  if (options.unfolded.count + options.collapsed.count + wanted->unfolded.count +
          wanted->collapsed.count ==
      0)
    return;
  options.unfolded = wanted->unfolded;
  options.collapsed = wanted->collapsed;
  ms_canvas_set_options(canvas, &options);
}

void ms_projector_show(MsProjector *self, const MsSlide *slide, uint32_t step) {
  const MsClip *clip = &slide->clip;
  const MsViewOptions *options = &clip->graph.options;
  MsShow show = {.stage = clip->graph.stage,
                 .compared = clip->compared.stage,
                 .heading = clip->graph.heading,
                 .compared_heading = clip->compared.heading,
                 .difference = clip->difference};
  G_GNUC_UNUSED g_autoptr(MsStage) old = self->slide_stage;
  self->slide_stage = ms_stage_ref(show.stage);
  self->framing = (MsFraming){0};
  ms_display_show_guest(self->display, &show, (MsMode)clip->view, step);
  g_object_set(self->display, "show-routine", options->show_routine, "hide-flag-changes",
               options->hide_flag_changes, "changes-only", options->changes_only, "unfold-all",
               options->unfold_all, NULL);
  apply_options(self, self->panes[0].canvas, &clip->graph);
  if (show.compared)
    apply_options(self, self->panes[1].canvas, &clip->compared);
  ms_canvas_set_selection(self->panes[1].canvas, (MsElement){0});
  ms_canvas_resume(self->panes[0].canvas);
  self->framing = clip->framing;
  aim(self);
}

MsProjector *ms_projector_new(MsDraft *draft, MsDisplay *display, MsCanvas *first,
                              MsCanvas *second) {
  MsProjector *self = g_object_new(MS_TYPE_PROJECTOR, NULL);
  self->draft = draft;
  self->display = display;
  self->panes[0] = (Pane){self, first};
  self->panes[1] = (Pane){self, second};
  ms_listen(draft, "changed", update_annotations, self);
  ms_listen(draft, "alone", alone_changed, self);
  ms_listen(display, "shown", update_annotations, self);
  ms_listen(first, "ready", aim, self);
  return self;
}

static void ms_projector_finalize(GObject *object) {
  MsProjector *self = MS_PROJECTOR(object);
  if (self->aiming)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self->panes[0].canvas), self->aiming);
  for (Pane *pane = self->panes; pane < self->panes + N_PANES; pane++) {
    ms_job_cancel(&pane->finding);
    located_clear(&pane->located);
  }
  g_clear_pointer(&self->slide_stage, ms_stage_unref);
  g_free(self->source);
  G_OBJECT_CLASS(ms_projector_parent_class)->finalize(object);
}

static void ms_projector_class_init(MsProjectorClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_projector_finalize;
}

static void ms_projector_init(MsProjector *self) {
}
