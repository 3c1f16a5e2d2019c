/* The steps of the stage on screen, under their phases. Those still to come are dimmed. */
#pragma once

#include "model/ms-display.h"

#include <adwaita.h>

#define MS_TYPE_STEP_LIST (ms_step_list_get_type())
G_DECLARE_FINAL_TYPE(MsStepList, ms_step_list, MS, STEP_LIST, AdwBin)

/* The display must outlast the list. */
void ms_step_list_set_display(MsStepList *self, MsDisplay *display);
/* As ms_row_list_measure(). */
int ms_step_list_measure(MsStepList *self, int width);
