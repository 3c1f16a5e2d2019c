/* Presents a talk in full screen. The main window stays as it was. */
#pragma once

#include "talk/ms-slide-view.h"
#include "window/ms-window.h"

#define MS_TYPE_PRESENTER (ms_presenter_get_type())
G_DECLARE_FINAL_TYPE(MsPresenter, ms_presenter, MS, PRESENTER, AdwWindow)

/* The deck's talk must have slides, and must not change. GTK owns the result. */
GtkWindow *ms_presenter_open(MsWindow *parent, MsDeck *deck, MsTalkPosition position);
MsTalkPosition ms_presenter_get_position(MsPresenter *self);
