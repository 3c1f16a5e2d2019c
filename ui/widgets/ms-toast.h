/* Short messages that come and go over a window. */
#pragma once

#include <adwaita.h>

/* Shows any bytes as plain text, after the toasts that are waiting. */
void ms_toast_show(AdwToastOverlay *overlay, const char *text);
