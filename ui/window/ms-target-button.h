/* The button that names the target of the function on screen, and lets the user state another. */
#pragma once

#include "model/ms-document.h"

#include <adwaita.h>

#define MS_TYPE_TARGET_BUTTON (ms_target_button_get_type())
G_DECLARE_FINAL_TYPE(MsTargetButton, ms_target_button, MS, TARGET_BUTTON, AdwBin)

/* The document must outlast the button. */
void ms_target_button_set_document(MsTargetButton *self, MsDocument *document);
