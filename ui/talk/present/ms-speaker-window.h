/* The speaker's side of a presentation: the slide and its notes, the next, and the time. */
#pragma once

#include "talk/ms-slide-view.h"

#include <adwaita.h>

#define MS_TYPE_SPEAKER_WINDOW (ms_speaker_window_get_type())
G_DECLARE_FINAL_TYPE(MsSpeakerWindow, ms_speaker_window, MS, SPEAKER_WINDOW, AdwWindow)

/* Its clock starts now. `keys` reminds the speaker of them. */
MsSpeakerWindow *ms_speaker_window_new(MsDeck *deck, const char *keys);
void ms_speaker_window_show_position(MsSpeakerWindow *self, MsTalkPosition position);
