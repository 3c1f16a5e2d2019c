/* The formats that need cairo and Pango. They are a module, loaded when one is asked for, because
 * loading those libraries takes longer than most runs of the command line. */
#pragma once

#include "scene/ms-scene.h"

#include <gio/gio.h>

#define MS_PAINT_MODULE_FILE "mirscope-paint.so"
#define MS_PAINT_MODULE_SYMBOL "ms_paint_module"

/* Gives page number `index`, which the module frees. */
typedef MsScene *(*MsPageSource)(uint32_t index, const void *data);

typedef struct {
  MsPageSource source;
  const void *data;
  uint32_t n_pages;
  double points_per_unit;
  const char *title;
  const char *font; /* The family for code, or NULL. */
} MsPdfOrder;

/* The caller owns each result. */
typedef struct {
  GBytes *(*png)(const MsScene *scene, double scale, const char *font, GError **error);
  GBytes *(*pdf)(const MsPdfOrder *order, GCancellable *cancellable, GError **error);
} MsPaintModule;
