/* All that the script of an HTML page shows, as the JSON that data.js describes. */
#pragma once

#include "view/ms-page-sequence.h"

/* For the caller to free; NULL only if it is cancelled. With `dark`, the page has those colours for
 * a reader who prefers them. Blocks. */
GString *ms_html_data_new(const MsPageSequence *sequence, const MsPalette *dark,
                          GCancellable *cancellable, GError **error);
