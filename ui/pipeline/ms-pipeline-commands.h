/* The commands that put llc to work on what a window has open: run, verify, explain and save. */
#pragma once

#include "window/ms-window.h"

void ms_pipeline_attach(MsWindow *window);
