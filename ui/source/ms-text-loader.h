/* Finds and reads the file that the source pane is to show, in a job, and again when it changes. */
#pragma once

#include "source/text/ms-text-finder.h"

typedef struct MsTextLoader MsTextLoader;

/* Owns nothing. All but the file may be NULL. */
typedef struct {
  const char *file;  /* As it was recorded. */
  MsSource *source;  /* What recorded it. */
  const char *input; /* The path of that. */
  const char *function;
  bool is_earlier; /* The source is from before an edit, so a text that was kept is preferred. */
} MsTextRequest;

/* Calls `loaded(owner)` whenever there is a new text or error. */
MsTextLoader *ms_text_loader_new(void (*loaded)(void *owner), void *owner);
void ms_text_loader_free(MsTextLoader *loader);

/* Does nothing if that is what was last asked for. */
void ms_text_loader_ask(MsTextLoader *loader, const MsTextRequest *request);
/* Drops the text, the sources and the files that were located. */
void ms_text_loader_reset(MsTextLoader *loader);
/* The user says where the file that was last asked for is. Others are then sought around it. */
void ms_text_loader_locate(MsTextLoader *loader, const char *path);

bool ms_text_loader_is_busy(const MsTextLoader *loader);
/* While it is busy these are of an earlier request, unless that was for another file. */
MsSourceText *ms_text_loader_get_text(const MsTextLoader *loader);
const GError *ms_text_loader_get_error(const MsTextLoader *loader);
/* Whether the text is a kept one, and no longer what the file holds. */
bool ms_text_loader_is_kept(const MsTextLoader *loader);
