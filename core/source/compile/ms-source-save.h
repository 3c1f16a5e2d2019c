/* Has llc write a stage of a source as a .mir or .ll file, or as a test for lit. */
#pragma once

#include "source/ms-source.h"

typedef enum {
  MS_SAVE_BEFORE, /* The module as the pass found it. */
  MS_SAVE_AFTER,
  MS_SAVE_LIT_TEST, /* The one function before the pass, with a RUN line and CHECK lines. */
} MsSaveForm;

/* Owns its members. */
typedef struct {
  char *text;
  char *warning; /* Why llc cannot read the text back, or why a test falls short; or NULL. */
} MsSavedStage;

/* Whether the entry is of a pass that this source's llc ran, and has that form. */
bool ms_source_can_save(MsSource *source, size_t function, size_t entry, MsSaveForm form);
MsLanguage ms_source_saved_language(MsSource *source, size_t function, size_t entry,
                                    MsSaveForm form);
/* Blocks while llc runs. */
bool ms_source_save(MsSource *source, size_t function, size_t entry, MsSaveForm form,
                    MsSavedStage *saved, GCancellable *cancellable, GError **error);
void ms_saved_stage_clear(MsSavedStage *saved);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MsSavedStage, ms_saved_stage_clear)
