/* Makes a PDF of cairo's smaller, with the same pages: their operators are shortened, an outline
 * that many of them draw is there once, and the objects that each page brings are compressed
 * together. */
#pragma once

#include <glib.h>

/* The caller owns the result. It is `pdf` again unless that is PDF 1.5 with a plain table of its
 * objects, as cairo writes it. */
GBytes *ms_pdf_pack(GBytes *pdf);
