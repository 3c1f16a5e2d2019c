/* Presents a talk in full screen. It has a display of its own, so the main window stays as it was.
 */
#pragma once

#include "talk/ms-speaker-window.h"
#include "window/ms-window.h"

#define MS_TYPE_PRESENTER (ms_presenter_get_type())
G_DECLARE_FINAL_TYPE(MsPresenter, ms_presenter, MS, PRESENTER, AdwWindow)

/* The talk must have slides. GTK owns the result. */
GtkWindow *ms_presenter_open(MsWindow *parent, MsTalk *talk, MsTalkPosition position);
MsTalkPosition ms_presenter_get_position(MsPresenter *self);
