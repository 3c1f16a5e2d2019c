/* What the parts of the talk feature share in one window. The window owns it. */
#pragma once

#include "model/ms-file-watch.h"
#include "talk/ms-deck.h"
#include "talk/ms-projector.h"
#include "window/ms-window.h"

typedef struct {
  MsWindow *window;
  MsDraft *draft;
  MsDeck *deck;
  MsProjector *projector;
  GtkWidget *section; /* The slides below the passes, */
  GtkWidget *panel;   /* or in their place while the window has no file open. */
  GtkWidget *card;
  GtkWidget *desk;
  bool has_opened_talk;
  bool panel_shown;
  GtkWindow *presenter; /* NULL between presentations. */
  GCancellable *opening;
  GCancellable *saving;
  GCancellable *reloading;
  GCancellable *importing;
  MsFileWatch *watch; /* On the draft's file, or NULL. */
  bool close_when_saved;
} MsTalkFeature;

/* Under this key a window has its MsTalkFeature. */
#define MS_TALK_FEATURE_KEY "ms-talk-feature"

/* Each adds its commands to the window. */
void ms_talk_add_annotation_commands(MsTalkFeature *self);
void ms_talk_add_slide_commands(MsTalkFeature *self);
void ms_talk_add_content_commands(MsTalkFeature *self);
void ms_talk_add_file_commands(MsTalkFeature *self);

/* For a command's `enabled`. */
bool ms_talk_feature_has_graph(void *feature);
/* The window's present view. It points into the window and `arena`. */
MsSlide ms_talk_feature_capture(MsTalkFeature *self, MsArena *arena);
/* Where a new slide goes: after the one in hand, or else last. */
uint32_t ms_talk_feature_next_index(MsTalkFeature *self);
/* Makes it the slide in hand. With `show`, the window turns to it, ready for its title. */
void ms_talk_feature_insert_slide(MsTalkFeature *self, uint32_t index, const MsSlide *slide,
                                  bool show);
/* Turns to the slide in hand, if another stage is on screen. */
void ms_talk_feature_follow_slide(MsTalkFeature *self);
/* Shows the first slide, or for a file of notes alone the first note. */
void ms_talk_feature_show_start(MsTalkFeature *self);
/* Shows the stage that an annotation was put on, and selects its element. */
void ms_talk_feature_show_annotation(MsTalkFeature *self, uint32_t annotation);
