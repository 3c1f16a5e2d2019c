/* What a slide has besides a graph, or in place of one. It is a value that owns nothing. */
#pragma once

#include "base/ms-arena.h"

typedef enum {
  MS_SLIDE_GRAPH, /* The only kind whose view has a stage. */
  MS_SLIDE_TITLE,
  MS_SLIDE_TEXT,
  MS_SLIDE_CODE,
  MS_SLIDE_PICTURE,
} MsSlideKind;

/* The names of the kinds in files, in their order; then NULL. */
extern const char *const ms_slide_kind_names[];

/* Lines of a program. Each string may be NULL. */
typedef struct {
  const char *text;
  const char *language; /* Chooses the colours: a file's extension, such as "cl" or "ll". */
  uint32_t first_line;  /* The number of the first line; 0 shows no numbers and counts from 1. */
  const char *steps;    /* The lines of each stop: "3-5; 8, 10-12". */
  bool reveals;         /* A line is hidden until its stop, and not merely pale outside it. */
} MsSlideCode;

/* All zeros is a graph with nothing beside it. */
typedef struct {
  MsSlideKind kind;
  /* Markdown: below a talk's title, all of a text slide, and on the others beside their subject. */
  const char *text;
  const char *caption; /* At the foot. Of a graph, in place of what its finished stage says. */
  MsSlideCode code;
  GBytes *picture; /* A PNG that ms_picture_measure() accepts, or NULL. */
} MsSlideContent;

/* A copy that `arena` keeps alive. */
MsSlideContent ms_slide_content_copy(MsArena *arena, const MsSlideContent *content);
