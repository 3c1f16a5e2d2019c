/* Stretches a finished drawing until each box has the room that it needs. Whatever was left of,
 * above or in line with anything else stays so, and a drawing whose boxes fit stays as it is. */
#pragma once

#include "layout/ms-layout.h"

/* `sizes` is by node. The routes' points must be the layout's own. */
void ms_layout_stretch(MsLayout *layout, const MsSize *sizes);
