/* An export that runs on a thread. */
#pragma once

#include "export/ms-export.h"
#include "talk/ms-talk.h"

#include <gtk/gtk.h>

/* Owns nothing; the job copies it. */
typedef struct {
  const MsSlide *slides;
  uint32_t n_slides;
  MsTalk
      *annotations; /* A talk whose notes and highlights are to be added to the slides, or NULL. */
  MsExportOptions options;
  const char *path; /* Where to write the result, or NULL. */
} MsExportOrder;

/* Valid during the call that it is given to. */
typedef struct {
  const char *path;
  const GError *error; /* If it is set, the others are NULL. */
  const char *notice;  /* How it differs from what was asked for, or NULL. */
  GBytes *bytes;
  GdkTexture *texture; /* Of a PNG that was not written to a file. */
} MsExportResult;

typedef void (*MsExportDone)(void *owner, const MsExportResult *result);

/* `slot` is as for ms_job_start(). */
void ms_export_start(GCancellable **slot, const MsExportOrder *order, MsExportDone done,
                     void *owner);
