/* The speaker's side of a presentation: the slide's notes, the next slide and the time. */
#pragma once

#include "talk/ms-talk.h"

#include <adwaita.h>

#define MS_TYPE_SPEAKER_WINDOW (ms_speaker_window_get_type())
G_DECLARE_FINAL_TYPE(MsSpeakerWindow, ms_speaker_window, MS, SPEAKER_WINDOW, AdwWindow)

/* A place in a talk: a slide, and one of its stops. */
typedef struct {
  uint32_t slide;
  uint32_t stop;
} MsTalkPosition;

/* Its clock starts now. `keys` reminds the speaker of them. */
MsSpeakerWindow *ms_speaker_window_new(const char *keys);
void ms_speaker_window_show_position(MsSpeakerWindow *self, MsTalk *talk, MsTalkPosition position);
