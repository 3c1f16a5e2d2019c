/* The list of a document's functions, each with its number of blocks or a mark that it is broken.
 */
#pragma once

#include "model/ms-document.h"

#include <adwaita.h>

#define MS_TYPE_FUNCTION_LIST (ms_function_list_get_type())
G_DECLARE_FINAL_TYPE(MsFunctionList, ms_function_list, MS, FUNCTION_LIST, AdwBin)

/* The document must outlast the list. */
void ms_function_list_set_document(MsFunctionList *self, MsDocument *document);
void ms_function_list_set_filter(MsFunctionList *self, const char *filter);
/* How many pass the filter. */
size_t ms_function_list_count(MsFunctionList *self);
/* Chooses the next listed function, or the previous one; the first, if the chosen is not listed. */
void ms_function_list_move(MsFunctionList *self, bool backwards);
/* Chooses the first listed function, if there is one. */
void ms_function_list_choose_first(MsFunctionList *self);
