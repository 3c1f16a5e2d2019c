#include "talk/ms-talk.h"

static uint32_t serial_or_new(uint32_t serial) {
  static int last;
  return serial ? serial : (uint32_t)g_atomic_int_add(&last, 1) + 1;
}

static MsSlide copy_slide(MsArena *arena, const MsSlide *slide) {
  MsView view = slide->view;
  view.banner = view.caption = NULL;
  if (!view.primary.stage)
    view.first_step = view.last_step = MS_NO_STEP;
  return (MsSlide){.source = ms_arena_strdup(arena, slide->source),
                   .view = ms_view_copy(arena, &view),
                   .serial = serial_or_new(slide->serial)};
}

static MsAnnotation copy_annotation(MsArena *arena, const MsAnnotation *annotation) {
  MsAnchor *anchors =
      ms_arena_memdup(arena, annotation->anchors, annotation->n_anchors * sizeof *anchors);
  for (uint32_t i = 0; i < annotation->n_anchors; i++) {
    anchors[i].source = ms_arena_strdup(arena, anchors[i].source);
    ms_arena_borrow(arena, anchors[i].stage->arena);
  }
  return (MsAnnotation){ms_arena_strdup(arena, annotation->text), annotation->n_anchors, anchors};
}

MsTalk *ms_talk_new(const MsTalk *contents) {
  MsTalk from = contents ? *contents : (MsTalk){0};
  MsArena *arena = ms_arena_new();
  MsSlide *slides = ms_arena_new0(arena, MsSlide, from.n_slides);
  MsAnnotation *annotations = ms_arena_new0(arena, MsAnnotation, from.n_annotations);
  for (uint32_t i = 0; i < from.n_slides; i++)
    slides[i] = copy_slide(arena, &from.slides[i]);
  for (uint32_t i = 0; i < from.n_annotations; i++)
    annotations[i] = copy_annotation(arena, &from.annotations[i]);
  MsTalk talk = {.arena = arena,
                 .title = ms_arena_strdup(arena, from.title),
                 .n_slides = from.n_slides,
                 .n_annotations = from.n_annotations,
                 .slides = slides,
                 .annotations = annotations,
                 .annotations_serial = serial_or_new(from.annotations_serial)};
  return ms_arena_memdup(arena, &talk, sizeof talk);
}

MsTalk *ms_talk_ref(MsTalk *talk) {
  ms_arena_ref(talk->arena);
  return talk;
}

void ms_talk_unref(MsTalk *talk) {
  ms_arena_unref(talk->arena);
}

static GArray *splice(const void *items, uint32_t count, size_t size, uint32_t index,
                      uint32_t n_removed, const void *added) {
  g_assert(index + n_removed <= count);
  GArray *array = g_array_append_vals(g_array_new(FALSE, FALSE, (guint)size), items, count);
  if (n_removed > 0)
    g_array_remove_range(array, index, n_removed);
  return added ? g_array_insert_vals(array, index, added, 1) : array;
}

static MsTalk *splice_slides(const MsTalk *talk, uint32_t index, uint32_t n_removed,
                             const MsSlide *slide) {
  g_autoptr(GArray) slides =
      splice(talk->slides, talk->n_slides, sizeof *slide, index, n_removed, slide);
  MsTalk changed = *talk;
  changed.n_slides = slides->len;
  changed.slides = (const void *)slides->data;
  return ms_talk_new(&changed);
}

MsTalk *ms_talk_splice_slides(const MsTalk *talk, uint32_t index, uint32_t n_removed,
                              const MsSlide *slide) {
  return splice_slides(talk, index, n_removed,
                       slide ? &(MsSlide){.source = slide->source, .view = slide->view} : NULL);
}

MsTalk *ms_talk_splice_annotations(const MsTalk *talk, uint32_t index, uint32_t n_removed,
                                   const MsAnnotation *annotation) {
  g_autoptr(GArray) annotations = splice(talk->annotations, talk->n_annotations, sizeof *annotation,
                                         index, n_removed, annotation);
  MsTalk changed = *talk;
  changed.annotations_serial = 0;
  changed.n_annotations = annotations->len;
  changed.annotations = (const void *)annotations->data;
  return ms_talk_new(&changed);
}

MsTalk *ms_talk_move_slide(const MsTalk *talk, uint32_t from, uint32_t to) {
  g_autoptr(MsTalk) without = ms_talk_splice_slides(talk, from, 1, NULL);
  return splice_slides(without, to, 0, &talk->slides[from]);
}

MsTalk *ms_talk_retitle(const MsTalk *talk, const char *title) {
  MsTalk changed = *talk;
  changed.title = title;
  return ms_talk_new(&changed);
}
