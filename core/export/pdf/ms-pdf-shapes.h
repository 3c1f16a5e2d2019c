/* The outlines that a PDF's pages draw, each measured from its first point. One that is drawn often
 * enough becomes a form, which takes its colours and its pen from the page. */
#pragma once

#include "scene/ms-shape.h"

#include <glib.h>

#define MS_PDF_SHAPE_NAME "/o%x" /* With its number. */

typedef struct {
  char *operators;
  MsRect bounds;
  uint32_t n_uses;
  uint32_t number; /* From 1, if it is a form. */
} MsPdfShape;

/* Owns its shapes. */
typedef struct {
  GHashTable *by_operators;
  GPtrArray *forms; /* In the order of their numbers. */
  bool is_counted;  /* The owner sets this once it has gone through every page. */
} MsPdfShapes;

MsPdfShapes ms_pdf_shapes_init(void);
void ms_pdf_shapes_clear(MsPdfShapes *shapes);

/* Counts a use; or, once all are counted, gives the number of its form. 0 is none. */
uint32_t ms_pdf_shapes_use(MsPdfShapes *shapes, const char *operators, MsRect bounds);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsPdfShapes, ms_pdf_shapes_clear)
