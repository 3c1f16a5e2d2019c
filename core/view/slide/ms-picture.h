/* A picture on a slide. It is a PNG, which only a painter decodes. */
#pragma once

#include "layout/ms-geometry.h"

#include <glib.h>

/* Gives its size in pixels. Fails if it is no whole PNG, or is past a limit. */
bool ms_picture_measure(GBytes *png, MsSize *size, GError **error);
