/* What must hold in every picture. */
#pragma once

#include "ms-samples.h"

/* Fails the test unless the layout is a sound picture of the sample. */
void ms_check_layout(const MsSample *sample, const MsLayout *layout);

/* The line from point `i` of a route to the next. */
MsRect ms_line_of(const MsRoute *route, uint32_t i);
