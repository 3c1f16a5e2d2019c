/* Says what a page of cairo's says in fewer operators. For each change of colour cairo begins a new
 * text object, with its matrix and font, and code changes colour at every other word. */
#pragma once

#include "export/pdf/ms-pdf-shapes.h"

/* Appends to `out`. `shapes` is NULL for a page that is to use no forms. Fails on an inline image,
 * whose bytes are no operators. */
bool ms_pdf_shorten_content(GString *out, const char *content, size_t length, MsPdfShapes *shapes);
