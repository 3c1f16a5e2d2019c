/* A talk: slides, and the notes and highlights that the user has made. Either may be absent.
 *
 * A talk is immutable and reference-counted, and keeps its stages alive. Each change gives a new
 * talk, so undoing is keeping the old one, and a thread can save or export one that is in use. */
#pragma once

#include "view/ms-view.h"

typedef struct {
  const char *source; /* The name of the file that the stage came from, without its folder. */
  /* Its notes are those that belong to this slide alone. ms_talk_view() adds the talk's. */
  MsView view;
  uint32_t serial; /* Slides that share one look alike. A talk gives a new one in place of 0. */
} MsSlide;

typedef struct {
  const char *source;
  MsStage *stage;
  MsElement element; /* No element says that this reading of the file does not have it. */
} MsAnchor;

/* A note or a highlight. It follows its instruction into other stages of the same function. */
typedef struct {
  const char *text;   /* NULL for a highlight. */
  uint32_t n_anchors; /* One at least. A saved annotation has one for each stage in the file that
                         has it. */
  const MsAnchor *anchors;
} MsAnnotation;

typedef struct {
  MsArena *arena;
  const char *title; /* May be NULL. */
  uint32_t n_slides;
  uint32_t n_annotations;
  const MsSlide *slides;
  const MsAnnotation *annotations;
  uint32_t annotations_serial; /* As a slide's, for all the annotations together. */
} MsTalk;

/* Copies all that `contents` points to; its arena means nothing. NULL gives an empty talk. */
MsTalk *ms_talk_new(const MsTalk *contents);
MsTalk *ms_talk_ref(MsTalk *talk);
void ms_talk_unref(MsTalk *talk);

/* Each gives a new talk. A splice takes out `n_removed` at `index`, and puts in the one given
 * unless that is NULL. */
MsTalk *ms_talk_splice_slides(const MsTalk *talk, uint32_t index, uint32_t n_removed,
                              const MsSlide *slide);
MsTalk *ms_talk_splice_annotations(const MsTalk *talk, uint32_t index, uint32_t n_removed,
                                   const MsAnnotation *annotation);
MsTalk *ms_talk_move_slide(const MsTalk *talk, uint32_t from, uint32_t to);
/* `title` may be NULL. */
MsTalk *ms_talk_retitle(const MsTalk *talk, const char *title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsTalk, ms_talk_unref)
