#include "talk/ms-annotations.h"

#include "diff/ms-text-diff.h"
#include "scene/query/ms-carry-over.h"

/* Finds annotations in one stage. */
typedef struct {
  const char *source;
  MsStage *stage;
  GHashTable *carriers; /* By the stage that they start from. */
} Finder;

static Finder finder_new(const char *source, MsStage *stage) {
  return (Finder){source, stage,
                  g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ms_carrier_free)};
}

static void finder_clear(Finder *finder) {
  g_hash_table_unref(finder->carriers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)

static MsElement carry(Finder *finder, const MsAnchor *anchor) {
  if (!g_hash_table_contains(finder->carriers, anchor->stage))
    g_hash_table_insert(finder->carriers, anchor->stage,
                        ms_carrier_new(anchor->stage, finder->stage));
  return ms_carry_element(g_hash_table_lookup(finder->carriers, anchor->stage), anchor->element);
}

static bool is_same_function(const MsAnchor *anchor, const char *source, const MsStage *stage) {
  return !ms_is_read_anew(anchor->stage, stage) ||
         (g_strcmp0(anchor->source, source) == 0 &&
          g_str_equal(anchor->stage->before->name, stage->before->name));
}

/* The anchor that settles where the annotation is in `stage` with no diff, or NULL. */
static const MsAnchor *find_sure_anchor(const MsAnnotation *annotation, const MsStage *stage) {
  const MsAnchor *shared = NULL;
  const MsAnchor *absent = NULL;
  for (uint32_t i = annotation->n_anchors; i-- > 0;) {
    const MsAnchor *anchor = &annotation->anchors[i];
    if (anchor->stage == stage)
      return anchor;
    if (anchor->element.kind && ms_element_is_shared(anchor->element, anchor->stage, stage))
      shared = anchor;
    else if (!anchor->element.kind && !ms_is_read_anew(anchor->stage, stage))
      absent = anchor;
  }
  return shared ? shared : absent;
}

static MsElement find(Finder *finder, const MsAnnotation *annotation) {
  const MsAnchor *sure = find_sure_anchor(annotation, finder->stage);
  if (sure)
    return carry(finder, sure);
  MsElement element = {0};
  for (uint32_t i = 0; i < annotation->n_anchors && !element.kind; i++)
    if (is_same_function(&annotation->anchors[i], finder->source, finder->stage))
      element = carry(finder, &annotation->anchors[i]);
  return element;
}

MsElement *ms_talk_find_annotations(const MsTalk *talk, const char *source, MsStage *stage) {
  MsElement *elements = g_new0(MsElement, talk->n_annotations + 1);
  g_auto(Finder) finder = finder_new(source, stage);
  for (uint32_t i = 0; i < talk->n_annotations; i++)
    elements[i] = find(&finder, &talk->annotations[i]);
  return elements;
}

/* The run of `like`'s pass that is most like it, among llc's or the built-in ones; or NULL. */
static MsStage *find_run(const MsTimeline *timeline, const MsStage *like, bool built_in) {
  MsStage *best = NULL;
  uint32_t least = UINT32_MAX;
  size_t end = built_in ? timeline->n_entries : timeline->n_source_entries;
  for (size_t i = built_in ? timeline->n_source_entries : 0; i < end && least > 0; i++) {
    g_autoptr(MsStage) run = g_strcmp0(timeline->entries[i].about.pass, like->pass) == 0
                                 ? ms_timeline_stage(timeline, i, MS_DETAIL_EDITS, NULL)
                                 : NULL;
    if (!run)
      continue;
    g_autoptr(MsStage) inputs = ms_stage_of_diff(like->before, run->before, NULL, MS_DETAIL_EDITS);
    g_autoptr(MsStage) results = ms_stage_of_diff(like->after, run->after, NULL, MS_DETAIL_EDITS);
    uint32_t distance =
        ms_counts_size(inputs->counts, true) + ms_counts_size(results->counts, true);
    if (distance < least) {
      least = distance;
      g_clear_pointer(&best, ms_stage_unref);
      best = g_steal_pointer(&run);
    }
  }
  return best;
}

typedef struct {
  const char *source;
  const MsTimeline *timeline;
  MsStage *stage;
  MsArena *arena;
  uint32_t count;
  MsAnnotation *annotations;
} Anchoring;

static bool is_adrift(const Anchoring *work, const MsAnnotation *annotation) {
  return is_same_function(annotation->anchors, work->source, work->stage) &&
         !find_sure_anchor(annotation, work->stage);
}

/* Anchors on a run of `like`'s pass what was made on `like`, or with `all` whatever is adrift. */
static void anchor_on_run(Anchoring *work, const MsStage *like, bool built_in, bool all) {
  g_autoptr(MsStage) run = find_run(work->timeline, like, built_in);
  if (!run)
    return;
  ms_arena_borrow(work->arena, run->arena);
  g_auto(Finder) finder = finder_new(work->source, run);
  for (MsAnnotation *annotation = work->annotations; annotation < work->annotations + work->count;
       annotation++) {
    if (!(all || annotation->anchors->stage == like) || !is_adrift(work, annotation))
      continue;
    MsAnchor anchor = {work->source, run, find(&finder, annotation)};
    /* llc's own form of the pass, which is tried next, may yet have it. */
    if (!anchor.element.kind && (built_in || all))
      continue;
    MsAnchor *anchors = ms_arena_new0(work->arena, MsAnchor, annotation->n_anchors + 1);
    memcpy(anchors, annotation->anchors, annotation->n_anchors * sizeof anchor);
    anchors[annotation->n_anchors++] = anchor;
    annotation->anchors = anchors;
  }
}

MsTalk *ms_talk_anchor_in(const MsTalk *talk, const char *source, const MsTimeline *timeline,
                          MsStage *stage) {
  g_autoptr(MsArena) arena = ms_arena_new();
  g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
  MsTalk anchored = *talk;
  Anchoring work = {.source = source,
                    .timeline = timeline,
                    .stage = stage,
                    .arena = arena,
                    .count = talk->n_annotations,
                    .annotations = ms_arena_memdup(arena, talk->annotations,
                                                   talk->n_annotations * sizeof(MsAnnotation))};
  for (uint32_t i = 0; i < work.count; i++) {
    MsStage *home = work.annotations[i].anchors->stage;
    if (!is_adrift(&work, &work.annotations[i]) || !g_hash_table_add(tried, home))
      continue;
    anchor_on_run(&work, home, true, false);
    anchor_on_run(&work, home, false, false);
  }
  /* What llc made in the pass that a built-in one stands in for is found by way of llc's own. */
  if (stage->revision && g_hash_table_size(tried) > 0)
    anchor_on_run(&work, stage, false, true);
  anchored.annotations = work.annotations;
  return ms_talk_new(&anchored);
}

static MsMark highlight(MsElement element) {
  static const MsMarkKind kinds[] = {[MS_ELEMENT_BLOCK] = MS_MARK_BLOCK,
                                     [MS_ELEMENT_INSTR] = MS_MARK_ROW,
                                     [MS_ELEMENT_OPERAND] = MS_MARK_OPERAND,
                                     [MS_ELEMENT_EDGE] = MS_MARK_EDGE};
  return (MsMark){.kind = kinds[element.kind],
                  .tone = MS_TONE_ORANGE,
                  .slot = MS_HIGHLIGHT_SLOT,
                  .block = element.block,
                  .to = element.to,
                  .instr = element.instr,
                  .operand = element.operand};
}

void ms_talk_show_annotations(const MsTalk *talk, const MsElement *elements, MsArena *arena,
                              MsViewOptions *options) {
  MsNote *notes = ms_arena_new0(arena, MsNote, options->n_notes + talk->n_annotations);
  MsMark *marks = ms_arena_new0(arena, MsMark, options->n_marks + talk->n_annotations);
  for (uint32_t i = 0; i < options->n_notes; i++)
    notes[i] = options->notes[i];
  for (uint32_t i = 0; i < options->n_marks; i++)
    marks[i] = options->marks[i];
  for (uint32_t i = 0; i < talk->n_annotations; i++) {
    if (elements[i].kind == MS_ELEMENT_NONE)
      continue;
    if (talk->annotations[i].text)
      notes[options->n_notes++] = (MsNote){elements[i], talk->annotations[i].text};
    else
      marks[options->n_marks++] = highlight(elements[i]);
  }
  options->notes = notes;
  options->marks = marks;
}

static void annotate(const MsTalk *talk, const char *source, MsViewSide *graph, MsArena *arena) {
  if (!graph->stage)
    return;
  g_autofree MsElement *elements = ms_talk_find_annotations(talk, source, graph->stage);
  ms_talk_show_annotations(talk, elements, arena, &graph->options);
}

MsView ms_talk_view(const MsTalk *talk, const MsSlide *slide, MsArena *arena) {
  MsView view = slide->view;
  annotate(talk, slide->source, &view.primary, arena);
  annotate(talk, slide->source, &view.compared, arena);
  return view;
}
