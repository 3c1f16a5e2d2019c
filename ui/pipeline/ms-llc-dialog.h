/* The dialog in which the user chooses an llc and its options, and sees the command they make. */
#pragma once

#include "window/ms-window.h"

#define MS_TYPE_LLC_DIALOG (ms_llc_dialog_get_type())
G_DECLARE_FINAL_TYPE(MsLlcDialog, ms_llc_dialog, MS, LLC_DIALOG, AdwWindow)

/* For what `window` has open, which Run opens anew with the choices. */
MsLlcDialog *ms_llc_dialog_new(MsWindow *window);
