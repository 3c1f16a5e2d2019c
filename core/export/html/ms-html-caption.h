/* The words around a graph in an HTML page. They are text of the page, and not of the picture, so
 * that they keep their size and wrap to any width. Each adds to the list of `pieces`. */
#pragma once

#include "export/html/ms-html-pieces.h"
#include "view/ms-page-sequence.h"

void ms_html_add_title(MsHtmlPieces *pieces, const MsStop *stop);
/* The step's sentence, facts and lanes, or what the finished stage did; and the findings. */
void ms_html_add_caption(MsHtmlPieces *pieces, const MsStop *stop, MsTheme theme);
/* `keys` are MsLegendKeys. */
void ms_html_add_legend(MsHtmlPieces *pieces, uint32_t keys, MsTheme theme);
