/* Declares the function with which each feature attaches to a window. The list comes from
 * `ui_features` in the meson.build files. */
#pragma once

#include "ms-feature-list.h"
#include "window/ms-window.h"

#define MS_DECLARE_FEATURE(attach) void attach(MsWindow *window);
MS_FOR_EACH_FEATURE(MS_DECLARE_FEATURE)
