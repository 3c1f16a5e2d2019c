/* What the parts of the talk feature share in one window. The window owns it. */
#pragma once

#include "model/ms-file-watch.h"
#include "talk/ms-projector.h"
#include "window/ms-window.h"

typedef struct {
  MsWindow *window;
  MsDraft *draft;
  MsProjector *projector;
  GtkWidget *section; /* The slides below the passes, */
  GtkWidget *panel;   /* or in their place while the window has no file open. */
  GtkWidget *card;
  bool has_opened_talk;
  bool panel_shown;
  GtkWindow *presenter; /* NULL between presentations. */
  GCancellable *opening;
  GCancellable *saving;
  GCancellable *reloading;
  MsFileWatch *watch; /* On the draft's file, or NULL. */
  bool close_when_saved;
} MsTalkFeature;

/* Under this key a window has its MsTalkFeature. */
#define MS_TALK_FEATURE_KEY "ms-talk-feature"

/* Each adds its commands to the window. */
void ms_talk_add_annotation_commands(MsTalkFeature *self);
void ms_talk_add_slide_commands(MsTalkFeature *self);
void ms_talk_add_file_commands(MsTalkFeature *self);

/* For a command's `enabled`. */
bool ms_talk_feature_has_graph(void *feature);
/* The window's present view. It points into the window and `arena`. */
MsSlide ms_talk_feature_capture(MsTalkFeature *self, MsArena *arena);
/* Shows the first slide, or for a file of notes alone the first note. */
void ms_talk_feature_show_start(MsTalkFeature *self);
/* Shows the stage that an annotation was put on, and selects its element. */
void ms_talk_feature_show_annotation(MsTalkFeature *self, uint32_t annotation);
