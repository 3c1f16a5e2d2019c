#include "talk/ms-projector.h"

#include "model/ms-job.h"
#include "model/ms-signals.h"
#include "talk/ms-annotations.h"

/* Where a talk's annotations are in a stage. Owns its members. */
typedef struct {
  MsTalk *talk;
  MsStage *stage;
  char *source;
  MsTimeline *timeline; /* Or NULL. */
  MsElement *elements;
} Located;

typedef struct {
  MsProjector *projector;
  Located located;  /* Without `elements` while they are being found. */
  size_t n_entries; /* Of the timeline then. While llc runs, an annotation's pass may be yet to
                       come. */
  GCancellable *finding;
} Pane;

struct _MsProjector {
  GObject parent_instance;
  MsDraft *draft;
  MsDisplay *display;
  MsNavigator *navigator;
  Pane panes[MS_MOST_PANES];
  char *source;
};

G_DEFINE_FINAL_TYPE(MsProjector, ms_projector, G_TYPE_OBJECT)

static void located_clear(Located *located) {
  g_clear_pointer(&located->talk, ms_talk_unref);
  g_clear_pointer(&located->stage, ms_stage_unref);
  g_clear_pointer(&located->source, g_free);
  g_clear_pointer(&located->timeline, ms_timeline_unref);
  g_clear_pointer(&located->elements, g_free);
}

static void located_free(void *data) {
  located_clear(data);
  g_free(data);
}

static void find_elements(void *data, GCancellable *cancellable) {
  Located *located = data;
  if (located->timeline) {
    g_autoptr(MsTalk) plain = located->talk;
    located->talk = ms_talk_anchor_in(plain, located->source, located->timeline, located->stage);
  }
  located->elements = ms_talk_find_annotations(located->talk, located->source, located->stage);
}

static void show_elements(void *owner, void *data) {
  Pane *pane = owner;
  Located *found = data;
  ms_talk_unref(pane->located.talk);
  pane->located.talk = g_steal_pointer(&found->talk);
  pane->located.elements = g_steal_pointer(&found->elements);
  g_autoptr(MsArena) arena = ms_arena_new();
  MsViewOptions options = {0};
  ms_talk_show_annotations(pane->located.talk, pane->located.elements, arena, &options);
  ms_display_set_layer(pane->projector->display, "annotations", pane->located.stage, &options);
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
  MsTimeline *timeline = self->navigator ? ms_navigator_get_timeline(self->navigator) : NULL;
  size_t n_entries = timeline && talk->n_annotations > 0 ? timeline->n_entries : 0;
  if (stage == pane->located.stage && n_entries == pane->n_entries &&
      (!stage || same_annotations(talk, pane->located.talk)))
    return;
  pane->n_entries = n_entries;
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
  /* The stage may be a slide of another file or function. */
  if (timeline && g_strcmp0(wanted.source, self->source) == 0 &&
      g_str_equal(ms_source_function_name(timeline->source, timeline->function),
                  stage->before->name))
    wanted.timeline = ms_timeline_ref(timeline);
  ms_job_start(&pane->finding, &type, pane, g_memdup2(&wanted, sizeof wanted));
}

static void update_annotations(MsProjector *self) {
  const MsView *view = ms_display_get_view(self->display);
  annotate(self, &self->panes[0], view->primary.stage);
  annotate(self, &self->panes[1], view->compared.stage);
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

MsTalk *ms_projector_anchor_talk(MsProjector *self) {
  MsTalk anchored = *ms_draft_get_talk(self->draft);
  const MsTalk *shown = self->panes[0].located.talk;
  if (shown && same_annotations(shown, &anchored))
    anchored.annotations = shown->annotations;
  return ms_talk_new(&anchored);
}

void ms_projector_set_source(MsProjector *self, const char *source) {
  g_free(self->source);
  self->source = g_strdup(source);
}

const char *ms_projector_get_source(MsProjector *self, const MsStage *stage) {
  const MsTalk *talk = ms_draft_get_talk(self->draft);
  for (const MsSlide *slide = talk->slides; slide < talk->slides + talk->n_slides; slide++)
    if (slide->view.primary.stage == stage || slide->view.compared.stage == stage)
      return slide->source;
  for (const MsAnnotation *annotation = talk->annotations;
       annotation < talk->annotations + talk->n_annotations; annotation++)
    if (annotation->anchors->stage == stage)
      return annotation->anchors->source;
  return self->source;
}

static void alone_changed(MsProjector *self, const MsBlockSet *blocks, MsStage *stage) {
  if (ms_display_get_stage(self->display) == stage)
    ms_display_show_alone(self->display, *blocks);
}

MsProjector *ms_projector_new(MsDraft *draft, MsDisplay *display, MsNavigator *navigator) {
  MsProjector *self = g_object_new(MS_TYPE_PROJECTOR, NULL);
  self->draft = draft;
  self->display = display;
  self->navigator = navigator;
  self->panes[0].projector = self->panes[1].projector = self;
  ms_listen(draft, "changed", update_annotations, self);
  ms_listen(draft, "alone", alone_changed, self);
  ms_listen(display, "shown", update_annotations, self);
  if (navigator)
    ms_listen(navigator, "changed", update_annotations, self);
  return self;
}

static void ms_projector_finalize(GObject *object) {
  MsProjector *self = MS_PROJECTOR(object);
  for (Pane *pane = self->panes; pane < self->panes + MS_MOST_PANES; pane++) {
    ms_job_cancel(&pane->finding);
    located_clear(&pane->located);
  }
  g_free(self->source);
  G_OBJECT_CLASS(ms_projector_parent_class)->finalize(object);
}

static void ms_projector_class_init(MsProjectorClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = ms_projector_finalize;
}

static void ms_projector_init(MsProjector *self) {
}
